"""What the GM sees of Battle, and what is kept out of sight."""

import pytest

from battlesheet.workbook.sheets.battle import FIRST_SCREEN
from tests.workbook.books import SKIRMISH, Game, built_sample, typed

pytestmark = pytest.mark.slow


def test_the_column_holds_each_id_that_begins_another_so_that_typing_is_not_completed(tmp_path):
    game = Game(tmp_path, SKIRMISH.replace("count: 24, split: 2", "count: 20, split: 10"))
    target = typed(game.path).cell("Battle", "A", "Target")
    column = [
        cell for cell in target.parent[target.column_letter] if target.parent.row_dimensions[cell.row].hidden
    ]
    assert {"G", "G1"} <= {cell.value for cell in column}
    assert game.build().warnings == ()


def test_the_working_of_a_blow_is_in_view(game):
    sheets = typed(game.path)
    for header in ("Phit", "Pcrit", "Expected damage"):
        assert "Attacks!" in (formula := sheets["Battle", "A", header]) and len(formula) < 120
    assert "Ties_hit" in sheets["Attacks", ("A", "longbow", 1), "Phit"]


@pytest.mark.parametrize("rules", ["pf1", "5e", "pf2e"])
def test_a_plain_battle_shows_40_columns_at_most_and_nothing_of_the_ground(rules, tmp_path):
    group = "{{name: {0}s, side: {0}, count: 9, hp: 9, ac: 14, attacks: axe +4/-1 (1d8)}}"
    roster = f"rules: {rules}\ngroups: [{group.format('Orc')}, {group.format('Guard')}]"
    sheets = typed(Game(tmp_path, roster).path)
    widths = sheets.book["Battle"].column_dimensions
    shown = [name for name, cell in sheets.headers("Battle").items() if not widths[cell.column_letter].hidden]
    assert len(shown) <= 40 and not {"Distance", "Stance", "Front", "Making"} & set(shown)
    block = list(sheets.headers("Rounds"))
    assert block[block.index("Incoming") : block.index("R1")] == ["Incoming", "Foe", "Count", "HP"]


@pytest.mark.full_size
@pytest.mark.parametrize("sample", ["war-of-five-armies", "finale-pf1"])
def test_the_first_screen_fits_1366_pixels(sample, tmp_path):
    sheets = typed(built_sample(sample, tmp_path))
    page, headers = sheets.book["Battle"], sheets.headers("Battle")
    zoom, first = page.sheet_view.zoomScale / 100, [each for each in FIRST_SCREEN if each in headers]
    width = sum(7 * page.column_dimensions[headers[each].column_letter].width + 5 for each in first)
    twentieth = [row for key, row in sheets.rows("Battle").items() if not key.startswith("Spare")][19]
    height = sum(page.row_dimensions[row].height or 15 for row in range(1, twentieth + 1)) * 4 / 3
    assert list(headers)[: len(first)] == first
    assert (width * zoom < 1290, height * zoom < 550) == (True, True)
