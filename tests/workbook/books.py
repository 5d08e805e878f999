"""Building workbooks, and using them as a GM would: by sheet, id and header."""

from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from openpyxl import Workbook

import battlesheet
from battlesheet.api.loading import read_workbook
from battlesheet.roster.memory import Memory
from battlesheet.workbook.building import workbook_bytes
from battlesheet.workbook.inputs import INPUT_SHEETS, NUMBERED, blank_rows
from battlesheet.workbook.inputs.blank_rows import with_blank_rows
from battlesheet.workbook.read.evaluation import Evaluator
from battlesheet.workbook.read.pages import DateOrError, SavedBook
from battlesheet.workbook.sheets.compose import compose
from battlesheet.workbook.working import effect_runs
from battlesheet.workbook.write.xlsx import empty_book
from tests import ROOT
from tests.workbook.cell_xml import XmlBook

SAMPLES = sorted((ROOT / "samples").glob("*.yaml"))

SKIRMISH = """\
title: Skirmish
rules: classic
retarget: manual
rounds: 4
groups:
  - {id: P, name: Mira, side: Allies, role: pc, hp: 40, ac: 18}
  - id: A
    name: Rangers
    side: Allies
    count: 8
    hp: 34
    ac: 17
    attacks: ["longbow +9/+4 (1d8+3/x3)", "longsword +8 (1d8+2/19-20)"]
    target: G
  - {id: G, name: Goblins, side: Horde, count: 24, split: 2, hp: 6, ac: 16, attacks: club +2 (1d6), target: A}
  - {id: N, name: Gnomes, side: Horde, count: 10, hp: 33, ac: 14, attacks: "bomb (2d6 fire, area)", target: A}
"""


@contextmanager
def few_blank_rows():
    """The blank rows of Effects and Blasts, with their working, are half of a small workbook's formulas."""
    with (
        patch.multiple(blank_rows, _FREE_EFFECTS=6, _FREE_BLASTS=7),
        patch.object(effect_runs, "_FREE_RUNS", 12),
    ):
        yield


def write_battle(battle, path):
    """Straight from the model, with no roster file."""
    path.write_bytes(workbook_bytes(compose(with_blank_rows(battle), {}), Memory(), empty_book()))
    return path


def _first_header(sheet):
    return "Row" if sheet in NUMBERED else "Side" if sheet == "Overview" else "Group"


class Sheets:
    """A workbook's cells. A row is an id, or on Attacks (id, attack, blow)."""

    def __init__(self, book):
        self._book = book

    @property
    def book(self):
        """As openpyxl loads it, which is slow. `page` does for reading and typing."""
        return self._book.in_openpyxl() if isinstance(self._book, XmlBook) else self._book

    def page(self, sheet):
        return self._book[sheet]

    def headers(self, sheet):
        page, first = self.page(sheet), _first_header(sheet)
        top = next(row for row in range(1, 21) if page.cell(row, 1).value == first)
        [row] = page.iter_rows(min_row=top, max_row=top)
        return {cell.value: cell for cell in row if cell.value is not None}

    def rows(self, sheet):
        page, headers = self.page(sheet), self.headers(sheet)
        keys = [_first_header(sheet), *["Attack", "Blow"] * (sheet == "Attacks")]
        found = {}
        for row in range(headers[keys[0]].row + 1, page.max_row + 1):
            key = tuple(page.cell(row, headers[header].column).value for header in keys)
            if key[0] is not None:
                found[key if sheet == "Attacks" else str(key[0])] = row
        return found

    def cell(self, sheet, row, header):
        return self.cells([(sheet, row, header)])[0]

    def cells(self, places):
        rows, headers = cache(self.rows), cache(self.headers)

        def find(sheet, row, header):
            page = self.page(sheet)
            if row is None:
                label = next(c for cells in page.iter_rows(max_row=20) for c in cells if c.value == header)
                return label.offset(column=1)
            return page.cell(
                rows(sheet)[str(row) if sheet in NUMBERED else row], headers(sheet)[header].column
            )

        return [find(*place) for place in places]

    def inputs(self):
        """Every unlocked cell."""
        for sheet in INPUT_SHEETS:
            yield from (c for row in self.page(sheet).iter_rows() for c in row if not c.protection.locked)

    def __getitem__(self, where):
        return self.cell(*where).value

    def __setitem__(self, where, value):
        self.cell(*where).value = value


@contextmanager
def editing(path):
    """Saving strips the stored values, so whatever opens the file next has to work them out."""
    book = XmlBook(path.read_bytes())
    yield Sheets(book)
    book.save(path)


def typed(path):
    return Sheets(XmlBook(path.read_bytes()))


class _WorkedOut:
    """Each sheet's values as an openpyxl sheet, made when it is first asked for."""

    def __init__(self, path):
        self._saved, self._book = SavedBook(read_workbook(path)), Workbook()
        self._evaluator = Evaluator(self._saved)

    def __getitem__(self, name):
        if name not in self._book:
            page, sheet = self._evaluator.pages([self._saved.page(name)])[name], self._book.create_sheet(name)
            for row, column, value in page.cells():
                cell = sheet.cell(row, column, str(value) if isinstance(value, DateOrError) else value)
                if value == "" or (isinstance(value, float) and value.is_integer()):
                    cell.value = None if value == "" else int(value)
        return self._book[name]


def results(path):
    """The formulas worked out afresh: the stored values are the engine's, and would prove nothing of them."""
    return Sheets(_WorkedOut(path))


def errors(verification):
    return [str(problem) for problem in verification.problems if problem.severity == "error"]


_BUILT = {}


def _build_once(key, roster, path):
    key = key, blank_rows._FREE_EFFECTS
    if key not in _BUILT:
        _BUILT[key] = battlesheet.build(roster, path).path.read_bytes()
    path.write_bytes(_BUILT[key])
    return path


def built_sample(name, folder):
    """A copy of the sample's workbook."""
    return _build_once(name, ROOT / "samples" / f"{name}.yaml", folder / f"{name}.xlsx")


class Game:
    """A roster file and its workbook. In an empty folder, a roster that was built before gets a copy."""

    def __init__(self, folder, roster=SKIRMISH):
        self.roster, self.path = folder / "skirmish.yaml", folder / "skirmish.xlsx"
        is_alone = not any(folder.iterdir())
        self.roster.write_text(roster, encoding="utf-8")
        if is_alone:
            _build_once(roster, self.roster, self.path)
        else:
            self.build()

    def build(self, **options):
        return battlesheet.build(self.roster, self.path, **options)

    def enter(self, entries):
        with editing(self.path) as sheets:
            for cell, value in zip(sheets.cells(entries), entries.values(), strict=True):
                cell.value = value

    def rewrite(self, old, new):
        text = self.roster.read_text(encoding="utf-8")
        assert old in text
        self.roster.write_text(text.replace(old, new), encoding="utf-8")

    def add(self, line):
        self.roster.write_text(self.roster.read_text(encoding="utf-8") + f"  - {line}\n", encoding="utf-8")

    def drop(self, group_id):
        lines = self.roster.read_text(encoding="utf-8").splitlines(keepends=True)
        (line,) = [line for line in lines if f"{{id: {group_id}," in line]
        self.rewrite(line, "")
        return line.strip().removeprefix("- ")

    def standing(self):
        return {group.id: group.standing for group in battlesheet.status(self.path).groups}
