"""What Excel and Google Sheets require of a file. A test can run neither, so their limits are checked."""

import re
from functools import cache
from itertools import accumulate
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import pytest
from openpyxl.formula import Tokenizer

import battlesheet
from battlesheet.api.loading import read_workbook
from battlesheet.model import ENERGY_TYPES, PHYSICAL_TYPES
from battlesheet.workbook.inputs import inputs_on
from battlesheet.workbook.inputs.cell_types import Number, ResistanceCell
from battlesheet.workbook.read.pages import SavedBook
from battlesheet.workbook.read.sheet_xml import MAIN
from battlesheet.workbook.sheets.settings import NAMES
from tests.workbook.books import SAMPLES, Game, built_sample, errors, typed, write_battle
from tests.workbook.chance import Chance

pytestmark = [pytest.mark.slow, pytest.mark.full_size]
EXCEL_2007 = (
    "ABS AND CHOOSE COLUMN COUNT COUNTA COUNTIF COUNTIFS FIND IF IFERROR INDEX INT ISBLANK ISERROR ISNUMBER "
    "LEFT LOWER MATCH MAX MEDIAN MID MIN MOD NOT OR ROUND ROUNDUP ROW SUBSTITUTE SUM SUMIF SUMIFS SUMPRODUCT "
    "LEN POWER REPT SQRT TRIM VALUE"
)
# Their dropdowns have names beside the ids, and an id alone may be typed. Status tells of one that is wrong.
NAME_A_GROUP = ("Target", "Second target", "Like", "Who", "Attacker")
_DIGITS = str.maketrans("", "", "0123456789")
_ADDRESS = re.compile(r'("[^"]*")|\$?\b[A-Z]{1,3}\$?\d+\b(?!\()')
AWKWARD = [
    "*",
    "∗",
    "¦1",
    "=1+1",
    "#N/A",
    "Orc*",
    ">5",
    "3",
    "no",
    'a "b", c',
    "&P <i>{0}",
    "🐉",
    "אבג",
    "+1",
    "@x",
]


def _awkward_roster():
    lines = (
        f"  - {{id: '{name}', name: '{name}', side: '{name}', commander: '{name}', count: 5, hp: 9, ac: 12, "
        f"attacks: axe +3 (1d8), target: ['{AWKWARD[n - 1]}'], notes: '{name}{'n' * 10_000}'}}\n"
        for n, name in enumerate(AWKWARD)
    )
    return f"rules: classic\nrounds: 2\ntitle: '=A1 &D {'&' * 150}'\ngroups:\n" + "".join(lines)


def _roster_with_every_column():
    types, extras = ", ".join(PHYSICAL_TYPES + ENERGY_TYPES), " ".join(f"plus 1d6 {t}" for t in ENERGY_TYPES)
    return f"""
rules: dnd5e
rounds: 100
groups:
  - name: Everything
    side: Us
    hp: 9
    ac: 12
    resist: {types}
    vulnerable: {types}
    immune: criticals, death, mind-affecting
    fortification: 25%
    concealment: 20%
    regeneration: 3
    saves: Str +1, Dex +1, Con +1, Int +1, Wis +1, Cha +1
    feats: offensive, defensive, movement, cleave, evasion
    attacks:
      - sword +5 (1d8+2 {extras} plus 2d6 sneak plus 1d6 vs orc)
      - blast (2d6 fire {extras}, area, Dex DC 14 half, 3/day)
  - {{name: Foes, side: Them, hp: 9, ac: 12}}
"""


ROSTERS = {"awkward": _awkward_roster, "every column": _roster_with_every_column}


@pytest.fixture(
    scope="module", params=[*SAMPLES, *ROSTERS, 3, 20, 81], ids=lambda p: getattr(p, "stem", str(p))
)
def path(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("excel")
    if request.param in ROSTERS:
        return Game(folder, ROSTERS[request.param]()).path
    if isinstance(request.param, int):
        return write_battle(Chance(request.param).battle(), folder / "battle.xlsx")
    return built_sample(request.param.stem, folder)


def check_formula(formula):
    assert len(formula) <= 8192
    _check_shape(_ADDRESS.sub(lambda found: found[1] or "A", formula))


@cache
def _check_shape(formula):
    """With no addresses in it, a formula is checked once for all the cells and workbooks that have it."""
    tokens = Tokenizer(formula).items
    functions = {t.value[:-1] for t in tokens if t.type == "FUNC" and t.subtype == "OPEN"}
    assert functions <= set(EXCEL_2007.split())
    assert max(accumulate({"OPEN": 1, "CLOSE": -1}.get(t.subtype, 0) for t in tokens)) <= 64
    assert all(len(t.value) <= 257 for t in tokens if t.subtype == "TEXT")
    assert not any(t.type == "ARRAY" for t in tokens)
    assert not re.search(r"SUMPRODUCT\([^)]*(IF|IFERROR|INDEX)\(", formula)


@pytest.mark.parametrize(
    "bad", ["=XLOOKUP(1,A:A,B:B)", "=SUM({1,2})", f'="{"x" * 256}"', "=SUMPRODUCT(IF(A:A,1))"]
)
def test_the_check_can_fail(bad):
    with pytest.raises(AssertionError):
        check_formula(bad)


def test_workbook_keeps_to_excels_rules(path):
    sheets = typed(path)
    book, saved = sheets.book, SavedBook(read_workbook(path))
    assert (book.active.title, sorted(book.defined_names)) == ("Battle", sorted(NAMES.values()))
    for sheet in book:
        root = fromstring(saved.xml(sheet.title))
        formulas = sorted((f"={each.text}" for each in root.iter(f"{MAIN}f")), key=len)
        # Of those that differ only in row numbers, the longest stands for all.
        for formula in {
            (*each.split('"')[1::2], each.translate(_DIGITS)): each for each in formulas
        }.values():
            check_formula(formula)
        assert all(len(each.text or "") <= 32_767 for each in root.iter(f"{MAIN}t"))
        assert sheet.protection.sheet and not sheet.protection.password and not sheet.merged_cells.ranges
        assert len(str(sheet.oddFooter)) <= 255
        validated = [
            cell for rule in sheet.data_validations.dataValidation for r in rule.sqref for cell in r.cells
        ]
        assert len(validated) == len(set(validated))
        for rule in sheet.data_validations.dataValidation:
            assert (
                rule.showErrorMessage
                or rule.type != "list"
                or rule.promptTitle in (*NAME_A_GROUP, "Share", "Effect")
            )
            assert not (rule.type == "custom" and rule.allow_blank)
            assert max(len(rule.promptTitle), len(rule.errorTitle)) <= 32
            assert max(len(rule.prompt), len(rule.error), len(rule.formula1 or "")) <= 255
            check_formula(f"={rule.formula1 or 1}")
        for formula in (
            f for cells in sheet.conditional_formatting for rule in cells.rules for f in rule.formula
        ):
            assert "!" not in formula
            check_formula(f"={formula}")
    with ZipFile(path) as archive:
        assert not any(
            re.search(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]", archive.read(n)) for n in archive.namelist()
        )

    for name in ("Battle", "Rounds", "Effects", "Blasts", "Groups", "Attacks"):
        headers = sheets.headers(name)
        assert next(iter(headers.values())).row <= 12
        for header, declared in inputs_on(name).items():
            below = (
                book[name][headers[header].column_letter][headers[header].row :] if header in headers else ()
            )
            for cell in (cell for cell in below if not cell.protection.locked):
                assert cell.data_type != "f" and cell.fill.fgColor.rgb.endswith("FFF8DC")
                assert isinstance(declared.kind, Number | ResistanceCell) or cell.number_format == "@"


def test_users_text_stays_text_and_still_works_as_ids_and_targets(tmp_path):
    game = Game(tmp_path, _awkward_roster())
    assert game.build().warnings == ()
    assert errors(battlesheet.verify(game.path)) == []
    groups = battlesheet.status(game.path).groups
    assert [(group.id, group.target) for group in groups] == [
        (n, AWKWARD[i - 1]) for i, n in enumerate(AWKWARD)
    ]
    assert all(group.incoming == 13 for group in groups)  # 5 x (0.55 + 0.05 x 0.55) x 4.5
    sheet = typed(game.path).book["Battle"]
    assert {
        sheet["A1"].data_type,
        *(cell.data_type for row in sheet["A12:B56"] for cell in row if row[0].value in AWKWARD),
    } == {"s"}


def test_a_name_that_looks_like_the_formats_escape_stays_as_it_is(game):
    game.rewrite("id: N, name: Gnomes", "id: _x0041_, name: _x0041_")
    assert game.build().warnings == ()
    assert game.standing()["_x0041_"] == 10
