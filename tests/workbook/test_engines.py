"""Every sample, and some random battles, with edits, in three spreadsheet programs.

The fourth is formualizer, which works out the formulas in all the other tests.
"""

import os

import pytest

import battlesheet
from battlesheet.api.loading import load_roster, read_played
from battlesheet.workbook.read.pages import DateOrError
from battlesheet.workbook.verify.checking import verify_played
from tests.workbook.books import SAMPLES, editing, errors, few_blank_rows, write_battle
from tests.workbook.chance import Chance
from tests.workbook.engines import ENGINES

pytestmark = [pytest.mark.slow, pytest.mark.full_size]
SEEDS = range(1000, 1000 + int(os.environ.get("BATTLESHEET_SEEDS", "60")) // 5)
FULL_SIZE = "goblin-ambush"  # the others have fewer rounds and blank rows, which only repeat a formula


@pytest.fixture(scope="module")
def workbooks(tmp_path_factory):
    """The samples, then random battles with awkward ids and mistyped inputs. Each as it reads back."""
    folder, paths = tmp_path_factory.mktemp("engines"), []
    for seed, sample in enumerate(SAMPLES):
        path = folder / f"{sample.stem}.xlsx"
        if sample.stem == FULL_SIZE:
            battlesheet.build(sample, path)
        else:
            with few_blank_rows():
                battlesheet.build(sample, path, settings={"rounds": "4", "spares": "1"})
        battle = load_roster(sample).battle
        with editing(path) as sheets:
            Chance(seed).edit(sheets, battle, edits=8 * len(battle.groups))
        paths.append(path)
    for seed in SEEDS:
        chance = Chance(seed)
        battle = chance.battle()
        with few_blank_rows():
            paths.append(write_battle(battle, folder / f"{seed}.xlsx"))
        with editing(paths[-1]) as sheets:
            chance.edit(sheets, battle, junk=0.25, edits=40)
    assert FULL_SIZE in (path.stem for path in paths)
    return {path: read_played(path) for path in paths}


@pytest.mark.parametrize("engine", ENGINES)
def test_samples_and_random_battles_with_edits(engine, workbooks):
    faults = []
    for (path, played), values in zip(workbooks.items(), ENGINES[engine](list(workbooks)), strict=True):
        verification = verify_played(played, values)
        assert verification.checked > 40
        faults += errors(verification)
        for page in values.values():
            faults += (
                f"{path.name}: {page.address(r, c)}" for r, c, v in page.cells() if isinstance(v, DateOrError)
            )
    assert faults == []
