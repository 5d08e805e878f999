"""Rosters, bestiaries and played workbooks, read from their paths."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from battlesheet.api import disk
from battlesheet.api.bestiary_files import bestiary_files
from battlesheet.bestiary.built_in import set_named
from battlesheet.model import limits
from battlesheet.model.problems import BattlesheetError, Problem
from battlesheet.sources.files import NamedBytes

if TYPE_CHECKING:
    from battlesheet.model import Battle
    from battlesheet.roster.loading import Roster
    from battlesheet.roster.memory import Memory
    from battlesheet.workbook.read.played import Played

_SPREADSHEETS = (".xlsx", ".xlsm")
File = Path | str
Settings = Mapping[str, str | int] | None  # the roster's top-level keys: {"rules": "pf1"}


def load_roster(
    path: File, options: Mapping[str, str | int] = MappingProxyType({}), memory: Memory | None = None
) -> Roster:
    from battlesheet.roster.keys import SETTING_KEYS
    from battlesheet.roster.loading import read_roster

    roster = Path(path)
    given = {
        name: "\n".join(_from_roster(roster, line) for line in text.splitlines())
        if SETTING_KEYS.find(name) is SETTING_KEYS["bestiary"]
        else text
        for name, text in zip(options, map(str, options.values()), strict=True)
    }
    file = disk.read_file(roster, _roster_limit(roster), "a roster")
    return read_roster(file, given, memory, lambda name: bestiary_files(roster.parent / name))


def _roster_limit(roster: Path) -> int:
    return limits.WORKBOOK_BYTES if roster.suffix.lower() in _SPREADSHEETS else limits.ROSTER_BYTES


def _from_roster(roster: Path, name: str) -> str:
    """An option is remembered, so it must not depend on the folder in which it was typed."""
    if set_named(name):
        return name
    file, folder = Path(name).absolute(), roster.absolute().parent
    return (file.relative_to(folder) if file.is_relative_to(folder) else file).as_posix()


def read_played(path: File) -> Played:
    from battlesheet.workbook.read.pages import SavedBook
    from battlesheet.workbook.read.played import Played

    return Played(SavedBook(read_workbook(Path(path))))


def read_workbook(path: Path) -> NamedBytes:
    return disk.read_file(path, limits.WORKBOOK_BYTES, "a workbook")


def load_battle(source: Path, settings: Settings) -> tuple[Battle, tuple[Problem, ...]]:
    """From a roster or a played workbook, with the warnings."""
    if not is_battle(source):
        roster = load_roster(source, settings or {})
        return roster.battle, roster.warnings
    if settings:
        raise disk.refusal(
            source, "a workbook has its own settings; to change them, give the option to build"
        )

    from battlesheet.workbook.read.misplaced import overtyped_results

    played = read_played(source)
    battle, warnings = played.battle(strict=False)
    return battle, warnings + overtyped_results(played)


def is_battle(path: Path) -> bool:
    """As against an .xlsx roster. Whoever reads the file next says why it cannot be read."""
    if path.suffix.lower() not in _SPREADSHEETS or not path.is_file():
        return False

    from battlesheet.workbook.read.pages import SavedBook
    from battlesheet.workbook.read.record_sheet import is_battle as is_built

    try:
        return is_built(SavedBook(read_workbook(path)))
    except BattlesheetError:
        return False


def refuse_battle(roster: Path) -> None:
    if is_battle(roster):
        raise disk.refusal(roster, "this is a battle's workbook; name its roster, or make one with export")
