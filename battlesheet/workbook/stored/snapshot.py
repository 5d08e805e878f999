"""What a workbook keeps for its next build, on the hidden sheet Record."""

import base64
import json
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from cattrs.preconf.json import make_converter

from battlesheet.model import Battle, Group, limits
from battlesheet.roster.memory import Memory
from battlesheet.workbook.grid.tables import Sheet, Table, numbered
from battlesheet.workbook.grid.values import Raw
from battlesheet.workbook.inputs.changes import Address
from battlesheet.workbook.stored import structs
from battlesheet.workbook.stored.converting import from_struct, to_struct
from battlesheet.workbook.stored.layouts import Layout
from battlesheet.workbook.stored.migrations import FORMAT_VERSION, migrate

RECORD = "Record"
LABEL = "battlesheet format"
_CHUNK = 8_000  # characters in a cell
# It keeps a program from taking a chunk that starts with + for a formula.
_PREFIX = "data:"
_JSON = make_converter(
    omit_if_default=True,
    forbid_extra_keys=True,
    detailed_validation=False,
    unstruct_collection_overrides={frozenset: sorted},
)


class DamagedError(ValueError):
    """The stored text is not a snapshot of the version that it claims."""


@dataclass(frozen=True)
class Retired:
    """A group that the roster has dropped, and its entries."""

    group: Group
    entries: tuple[tuple[Address, Raw], ...]


@dataclass(frozen=True)
class Snapshot:
    base: Battle
    memory: Memory
    layouts: Mapping[str, Layout]
    retired: tuple[Retired, ...] = ()
    unlocked: bool = False
    uncounted: Mapping[str, int] = field(default_factory=dict)  # losses past a Count of 0, by folded id


def encode_snapshot(snapshot: Snapshot) -> str:
    text = _JSON.dumps(to_struct(snapshot, structs.Snapshot), sort_keys=True, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode())).decode()


def snapshot_sheet(snapshot: Snapshot) -> Sheet:
    text = encode_snapshot(snapshot)
    chunks = [_PREFIX + text[start : start + _CHUNK] for start in range(0, len(text), _CHUNK)]
    sheet = Sheet(RECORD, hidden=True)
    columns: list[list[Raw]] = [[LABEL, *chunks], [FORMAT_VERSION]]
    for number, values in enumerate(columns, 1):
        Table(sheet, numbered(len(values)), headed=False).labels("", values).number = number
    return sheet


def decode_snapshot(version: int, chunks: Iterable[str]) -> Snapshot:
    text = "".join(chunk.removeprefix(_PREFIX) for chunk in chunks)
    try:
        stored = json.loads(zlib.decompressobj().decompress(base64.b64decode(text), limits.UNPACKED_BYTES))
        migrate(stored, version)
        return from_struct(_JSON.structure(stored, structs.Snapshot), Snapshot)
    except Exception as error:  # JSON of the wrong shape can raise almost anything
        raise DamagedError from error
