"""Blanks, text, negatives and huge numbers in every input in turn."""

from contextlib import contextmanager

import formualizer
import pytest

from battlesheet.workbook.inputs import NOTES, inputs_on
from battlesheet.workbook.inputs.cell_types import AnyMark, Text, UnusableError
from battlesheet.workbook.read.evaluation import evaluated
from tests.workbook.books import Game, typed

pytestmark = pytest.mark.slow
# A Foe or an attack that is gone may still stand in a past round.
SILENT = ("Second target", "R1 foe", "R2 foe", "R1 used", "R2 used")
EVERY_INPUT = """\
rules: dnd35
retarget: manual
rounds: 2
spares: 1
groups:
  - id: A
    name: Everything
    side: Us
    count: 8
    hp: 30
    ac: 17, touch 12
    dr: 3/magic
    resist: fire 5
    vulnerable: cold
    immune: criticals, death effects, mind-affecting
    fortification: 25%
    concealment: 20%
    regeneration: 2
    speed: 30
    feats: offensive, defensive, movement, cleave, evasion
    attacks:
      - sword +9/+4 (1d8+3 plus 1d6 cold)
      - blast (2d6 fire, area, Ref DC 14 half, 3/day)
      - cannon (10-60, 40%)
      - charm (confuses, Will DC 12)
    target: B
  - {id: B, name: Foes, side: Them, count: 9, hp: 12, ac: 14, attacks: axe +5 (1d8+2), target: A}
  - {id: C, name: Others, side: Us, count: 7, hp: 9, ac: 13, dr: 2, attacks: axe +4 (1d8), target: D}
  - {id: D, name: Their foes, side: Them, count: 6, hp: 8, ac: 15, attacks: axe +3 (1d6), target: C}
"""


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    path = Game(tmp_path_factory.mktemp("mistyped"), EVERY_INPUT).path
    sheets = typed(path)
    return sheets, list(sheets.inputs()), evaluated(path.read_bytes())


@contextmanager
def _typed_over(book, cell, junk):
    def put(value):
        if junk != cell.value:  # even the same value would have all that reads it worked out again
            book.set_value(cell.parent.title, cell.row, cell.column, value)

    put(junk)
    try:
        book.evaluate_all()
        yield
    finally:
        put(cell.value)


def _is_usable(declared, junk):
    try:
        declared.kind.read(junk)
    except UnusableError:
        return False
    return not (junk is None and declared.header == "Count")


@pytest.mark.parametrize("junk", [None, "lots", -5, 1e15, 1e300])
@pytest.mark.parametrize("sheet", ["Battle", "Rounds", "Groups", "Attacks", "Settings"])
def test_status_explains_and_no_other_group_goes_wrong(loaded, sheet, junk):
    sheets, inputs, book = loaded
    rows, status = sheets.rows("Battle"), sheets.headers("Battle")["Status"].column

    def values(name):
        page = sheets.page(name)
        return book.sheet(name).get_values(
            formualizer.RangeAddress(name, 1, 1, page.max_row, page.max_column)
        )

    def bystanders():
        battle = values("Battle")
        return [battle[rows[key] - 1] for key in "CD"]

    book.evaluate_all()
    before, tried = bystanders(), 0
    for cell in (each for each in inputs if each.parent.title == sheet):
        first = cell.parent.cell(cell.row, 1).value
        if sheet != "Settings" and (first != "A" or cell.row < rows["A"] - 3):
            continue
        header = (
            first
            if sheet == "Settings"
            else cell.parent.cell(sheets.headers(sheet)["Group"].row, cell.column).value
        )
        declared = inputs_on(sheet)[header]
        with _typed_over(book, cell, junk):
            said, after = book.get_value("Battle", rows["A"], status), bystanders()
            for name in ("Battle", "Rounds", "Groups", "Attacks", "Matchups", "Overview", "Settings"):
                assert not any(isinstance(value, dict) for row in values(name) for value in row), header
        if isinstance(declared.kind, Text) and declared is not NOTES and junk and header not in SILENT:
            assert "not found" in said or "ick an attack" in said, header
        elif not isinstance(declared.kind, Text | AnyMark):
            named = f"Check {sheet if sheet in ('Rounds', 'Attacks') else header}."
            assert (named in said) is not _is_usable(declared, junk), header
        assert sheet == "Settings" or after == before, header
        tried += 1
    assert tried >= 4
