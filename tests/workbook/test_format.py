"""The stored format: its keys, its versions, and what a workbook of each version must still say."""

import json
import re
import shutil
from dataclasses import MISSING, asdict, dataclass, fields, is_dataclass
from pathlib import Path

import pytest
from openpyxl.formula.translate import Translator

import battlesheet
from battlesheet.api.loading import read_played
from battlesheet.model import Dice
from battlesheet.workbook.stored import attack_structs, structs
from battlesheet.workbook.stored.converting import Struct, from_struct, to_struct
from battlesheet.workbook.stored.migrations import FORMAT_VERSION, MIGRATIONS
from tests.workbook.books import editing, write_battle
from tests.workbook.chance import Chance

pytestmark = pytest.mark.full_size
FIXTURES = Path(__file__).with_name("fixtures")
# By version and id, the figures that a later release has put right.
CORRECTED = {
    1: {"T": {"group_damage": 29}, "N": {"incoming": 61}},  # Cleave adds nothing to a full attack
    2: {"Spare1": {"group_damage": 21}, "T": {"incoming": 21}},  # a detachment keeps its Haste
}


def copied(version, folder):
    """Its roster and its workbook."""
    return [Path(shutil.copy(FIXTURES / f"played-v{version}{end}", folder)) for end in (".yaml", ".xlsx")]


def stored_keys():
    """Every key of the format, with its type and its default."""

    def described(kind, default):
        name = kind.__name__ if isinstance(kind, type) else re.sub(r"(\w+\.)+(?=\w)", "", str(kind))
        return name if default is MISSING else f"{name} = {default!r}"

    def keys(struct):
        if not is_dataclass(struct):
            return [f"{name}: {described(kind, MISSING)}" for name, kind in struct.__annotations__.items()]
        defaults = (
            (f, f.default if f.default_factory is MISSING else f.default_factory()) for f in fields(struct)
        )
        return sorted(f"{field.name}: {described(field.type, default)}" for field, default in defaults)

    return {struct.__name__: keys(struct) for struct in (*Struct.__subclasses__(), structs.Address)}


def test_no_stored_key_changes_within_a_format():
    """If this fails, keep the key. Or else add a migration, and a file of keys for the new version."""
    assert stored_keys() == json.loads((FIXTURES / f"keys-v{FORMAT_VERSION}.json").read_text("utf-8"))


def test_every_earlier_version_has_a_migration_and_every_version_a_fixture():
    assert sorted(MIGRATIONS) == list(range(1, FORMAT_VERSION))
    assert all((FIXTURES / f"played-v{n}.xlsx").exists() for n in range(1, FORMAT_VERSION + 1))


def test_a_field_renamed_in_the_model_is_an_error_and_not_a_lost_value():
    @dataclass
    class Renamed:
        number: int = 0
        sides: int = 0

    assert from_struct(to_struct(Dice(2, 6), attack_structs.Dice), Dice) == Dice(2, 6)
    with pytest.raises(TypeError, match="count"):
        from_struct(attack_structs.Dice(count=2, sides=6), Renamed)
    with pytest.raises(TypeError, match="count"):
        to_struct(Renamed(2, 6), attack_structs.Dice)


@pytest.mark.parametrize("seed", [3, 20, 81])
def test_a_battle_is_stored_whole(seed, tmp_path):
    battle = Chance(seed).battle()
    stored, _ = read_played(write_battle(battle, tmp_path / "b.xlsx")).battle(strict=True)
    assert [asdict(g.defences) for g in stored.groups] == [asdict(g.defences) for g in battle.groups]
    assert [(g.attacks, g.feats, g.morale) for g in stored.groups] == [
        (g.attacks, g.feats, g.morale) for g in battle.groups
    ]
    assert stored.settings == battle.settings


@pytest.mark.parametrize(
    ("version", "said"), [(FORMAT_VERSION + 1, "newer format"), (0, "damaged"), (1, "damaged")]
)
def test_a_version_that_cannot_be_read_is_refused(game, version, said):
    with editing(game.path) as sheets:
        sheets.book["Record"]["B1"] = version
    with pytest.raises(battlesheet.BattlesheetError, match=said):
        battlesheet.status(game.path)


@pytest.mark.slow
@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_played_workbook_of_each_version_says_what_it_said(version, tmp_path):
    """The .json file has the battle as that version's own `status` gave it."""
    roster, path = copied(version, tmp_path)
    said = json.loads((FIXTURES / f"played-v{version}.json").read_text("utf-8"))
    then = {id: group | CORRECTED.get(version, {}).get(id, {}) for id, group in said.items()}

    def now():
        groups = map(asdict, battlesheet.status(path).groups)
        return {group["id"]: {key: group[key] for key in then[group["id"]]} for group in groups}

    assert now() == then
    if version < FORMAT_VERSION:
        with pytest.raises(battlesheet.BattlesheetError, match="build it first"):
            battlesheet.verify(path)
    assert battlesheet.build(roster, path).report.conflicts == ()
    assert now() == then
    assert (read_played(path).version, battlesheet.verify(path).problems) == (FORMAT_VERSION, ())


def test_format_1_keeps_the_defences_that_were_renamed():
    trolls = next(g for g in read_played(FIXTURES / "played-v1.xlsx").snapshot.base.groups if g.id == "T")
    assert {name: (each.amount, each.immune) for name, each in trolls.defences.resistances.items()} == {
        "cold": (5, False),
        "acid": (None, True),
    }


@pytest.mark.slow
def test_incoming_pasted_as_a_formula_in_format_1_is_named(tmp_path):
    roster, path = copied(1, tmp_path)
    with editing(path) as sheets:
        source, pasted = (sheets.cell("Rounds", "G2", header) for header in ("Incoming", "R4"))
        pasted.value = Translator(source.value, source.coordinate).translate_formula(pasted.coordinate)
        sheets["Rounds", "N", "R4 other"] = "=Battle!C8"  # a link that the GM means
    [said] = [str(each) for each in battlesheet.status(path).warnings if "of Incoming" in each.message]
    assert f"Rounds!{pasted.coordinate}: G2: warning: R4 holds the formula of Incoming" in said
    with pytest.raises(battlesheet.BattlesheetError, match="paste as values"):
        battlesheet.build(roster, path)
