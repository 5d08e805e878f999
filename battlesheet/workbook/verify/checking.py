"""`verify`: every result of a saved workbook against the engine, for whatever its inputs hold."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, repeat
from typing import Literal

from battlesheet.model.problems import Problem
from battlesheet.sources.files import refusal
from battlesheet.workbook.grid.values import Sum
from battlesheet.workbook.inputs import BATTLE, INPUT_SHEETS, LABELLED, MATCHUPS, NUMBERED, ROUNDS
from battlesheet.workbook.inputs.changes import Address
from battlesheet.workbook.read.entries import as_the_sheet_sees
from battlesheet.workbook.read.misplaced import misplaced_cells
from battlesheet.workbook.read.pages import Content, DateOrError, Page, shown
from battlesheet.workbook.read.played import Played
from battlesheet.workbook.read.saved_sheet import SavedSheet
from battlesheet.workbook.results.row import Row, Value
from battlesheet.workbook.results.workbook import EMPTY_ROWS, Results
from battlesheet.workbook.sheets import ground
from battlesheet.workbook.sheets.common import ROUND
from battlesheet.workbook.sheets.dice import POOL_HEADER
from battlesheet.workbook.sheets.side_table import SIDES_SHOWN
from battlesheet.workbook.stored.migrations import FORMAT_VERSION
from battlesheet.workbook.working.blasts import NEEDS_TARGET
from battlesheet.workbook.working.dice_table import TableAverager
from battlesheet.workbook.working.effects import NEEDS_WHO
from battlesheet.workbook.working.frame import DICE, OVERVIEW, PLAYERS, SIDE_WORKING, WORKING
from battlesheet.workbook.working.status import APPROXIMATE, MAY_BE_A_DATE

_IN_WORDS = ("Status", "Attention")
_SIDE_HEADERS = ("Troops standing", "Share lost", "Leaders standing", "Likely to retreat", "Side strength")


@dataclass(frozen=True)
class Verification:
    """`problems` has an error for each result that is wrong, and warnings."""

    checked: int
    problems: tuple[Problem, ...]

    @property
    def ok(self) -> bool:
        return all(problem.severity != "error" for problem in self.problems)


def verify_played(played: Played, values: Mapping[str, Page] | None = None) -> Verification:
    """`values` are the sheets as another program has worked them out; without them, Python does it."""
    if played.version < FORMAT_VERSION:
        raise refusal(played.name, "an earlier release built this workbook; build it first, then verify it")
    formulas = {name: grid.page for name, grid in played.grids.items()}
    formulas |= {name: page for name in (WORKING, SIDE_WORKING) if (page := played.book.page(name))}
    checker = _Checker(played, formulas, values or played.evaluator.pages(formulas.values()))
    checker.check_all()
    return Verification(len(checker.checked), tuple(checker.problems))


def _agrees(found: Content, wanted: Value | Content) -> bool:
    if isinstance(wanted, str | None):
        return isinstance(found, str | None) and (found or "").split() == (wanted or "").split()
    if isinstance(found, DateOrError) or isinstance(wanted, DateOrError):
        return isinstance(found, DateOrError) and isinstance(wanted, DateOrError)
    if not isinstance(found, int | float) or isinstance(wanted, Sum):
        return False
    return isinstance(found, bool) == isinstance(wanted, bool) and math.isclose(
        found, wanted, rel_tol=1e-10, abs_tol=1e-7
    )


def _quoted(value: Value | Content) -> str:
    if isinstance(value, str):
        return f'"{value}"'
    return shown(value) or "empty" if isinstance(value, Sum | DateOrError | None) else f"{float(value):.12g}"


class _Checker:
    def __init__(self, played: Played, formulas: Mapping[str, Page], values: Mapping[str, Page]) -> None:
        self.played, self.formulas, self.values = played, formulas, values
        self.checked: set[str] = set()
        changes, warnings = played.changes(strict=False, meaning=as_the_sheet_sees)
        pasted = {played.entries[address].cell for address in played.pasted}
        self.problems = [
            replace(each, severity="error") if each.cell in pasted else each for each in warnings
        ]
        self.has_mistyped = bool({each.cell for each in warnings} & {e.cell for e in played.entries.values()})
        self.averager = TableAverager(_dice_table(played.grids.get(DICE)))
        room = sum(re.fullmatch(r"R\d+", each) is not None for each in played.grids[ROUNDS].layout.inputs)
        self.results = Results(played.snapshot.base, changes, room, self.averager)
        self.changed = [item for grid in played.grids.values() for item in misplaced_cells(grid)]

    def check_all(self) -> None:
        for name in self.played.snapshot.layouts:
            if name not in self.played.book.parts:
                self._report(name, None, "this sheet is gone; build again to restore it")
        for name, grid in self.played.grids.items():
            if name in INPUT_SHEETS and name not in LABELLED:
                rows, id_of = self.results.keyed(name), self.played.id_of
                self._check_table(
                    grid, ((n, id_of(Address(name, key, "")), rows[key]) for key, n in grid.rows.items())
                )
            elif name in EMPTY_ROWS:
                self._check_list(grid)
        self._check_sides()
        self._check_round()
        self._check_stored()
        self._check_the_rest()

    def _report(
        self, cell: str, group: str | None, message: str, severity: Literal["error", "warning"] = "error"
    ) -> None:
        self.problems.append(Problem(message, severity, self.played.name, None, group, cell))

    def _check(
        self, sheet: str, row: int, column: int, group: str | None, header: str, wanted: Value
    ) -> None:
        page, is_visible = self.values[sheet], sheet in self.played.grids
        found, cell = page.at(row, column), page.address(row, column)
        self.checked.add(cell)
        if self._matches(sheet, header, found, wanted):
            if is_visible and not isinstance(self.formulas[sheet].at(row, column), Sum):
                self._report(cell, group, f"{header} has lost its formula, so it will not follow the inputs")
        else:
            self._report(cell, group, f"{header} is {_quoted(found)}, where the engine has {_quoted(wanted)}")

    def _matches(self, sheet: str, header: str, found: Content, wanted: Value | Content) -> bool:
        """Words must be the engine's exactly, but for those about the sheet's own cells."""
        if header in _IN_WORDS and isinstance(found, str | None) and isinstance(wanted, str | None):
            found, wanted = found or "", wanted or ""
            for sentence in self._about_cells(sheet):
                found, wanted = found.replace(sentence, ""), wanted.replace(sentence, "")
        return _agrees(found, wanted)

    def _about_cells(self, sheet: str) -> Iterator[str]:
        yield "approximate" if sheet == MATCHUPS else APPROXIMATE
        yield MAY_BE_A_DATE
        if sheet in NUMBERED:  # a cell that says nothing also begins a row
            yield from (NEEDS_WHO, NEEDS_TARGET)
        if self.has_mistyped:
            yield from self._requests_to_check

    @cached_property
    def _requests_to_check(self) -> set[str]:
        typed = (name for address in self.played.entries for name in (address.sheet, address.header))
        return {f"Check {name}." for name in typed}

    def _check_table(self, grid: SavedSheet, rows: Iterable[tuple[int, str | None, Row]]) -> None:
        name, headers = grid.page.name, list(grid.layout.results or ())
        for header in headers:
            if header not in grid.columns:
                self._report(name, None, f'the column "{header}" is gone; build again to restore it')
        for row, group, wanted in rows:
            for header in filter(grid.columns.__contains__, headers):
                if header in wanted:
                    self._check(name, row, grid.columns[header], group, header, wanted[header])
                else:
                    cell = grid.page.address(row, grid.columns[header])
                    self._report(cell, group, f"the engine has no result to compare with {header}")

    def _check_list(self, grid: SavedSheet) -> None:
        """A table that is filled from the top, and is empty below."""
        name = grid.page.name
        filled = self.results.rows(name)
        last = max(grid.top + len(filled), *(r for r, cells in grid.page.rows.items() if len(cells) > 3))
        rows = zip(range(grid.top + 1, last + 1), chain(filled, repeat(EMPTY_ROWS[name])), strict=False)
        self._check_table(grid, ((row, str(wanted["Group"]) or None, wanted) for row, wanted in rows))

    def _check_sides(self) -> None:
        sides, single = self.results.sides, self.results.single
        if overview := self.played.grids.get(OVERVIEW):
            self._check_table(overview, ((overview.top + n, None, side) for n, side in enumerate(sides, 1)))
        self._check_run(BATTLE, _SIDE_HEADERS, sides[:SIDES_SHOWN])
        self._check_run(SIDE_WORKING, [header for header in sides[0] if header.startswith("Point")], sides)
        self._check_run(
            SIDE_WORKING, [h for h in single if h.startswith(("Round at", "Threshold"))], [single]
        )
        has_ground = self.played.snapshot.base.settings.distance is not None
        self._check_run(
            WORKING, ["Lost", *[ground.FROM_THE_LEFT, *ground.MARKS] * has_ground], self.results.bars
        )

    def _check_run(self, sheet: str, headers: Iterable[str], rows: list[Row]) -> None:
        """A table whose rows follow its header in a fixed order."""
        if sheet not in self.formulas:
            return
        top, columns = self.formulas[sheet].find_headers(headers)
        for header in headers:
            if header not in columns:
                self._report(sheet, None, f'the column "{header}" is gone; build again to restore it')
                continue
            for row, wanted in enumerate(rows, top + 1):
                self._check(sheet, row, columns[header][0], None, header, wanted[header])

    def _check_round(self) -> None:
        for name in (BATTLE, ROUNDS, *NUMBERED, PLAYERS):
            row, found = self.formulas[name].find_headers([ROUND]) if name in self.formulas else (0, {})
            if found:
                self._check(name, row, found[ROUND][0] + 1, None, ROUND, self.results.single[ROUND])

    def _check_stored(self) -> None:
        """A preview shows these, and LibreOffice trusts them."""
        theirs = {item.cell for item in self.changed} | {entry.cell for entry in self.played.entries.values()}
        reported = {problem.cell for problem in self.problems}
        for name, page in self.formulas.items():
            stored, headers = self.played.book.page(name, stored=True), {}
            if grid := self.played.grids.get(name):
                headers = {column: header for header, column in grid.columns.items()}
            for row, column, value in stored.cells() if stored else ():
                worked, cell = self.values[name].at(row, column), page.address(row, column)
                is_result = isinstance(page.at(row, column), Sum) and cell not in theirs
                if (
                    is_result
                    and cell not in reported
                    and not self._matches(name, headers.get(column, ""), value, worked)
                ):
                    message = (
                        f"the file stores {_quoted(value)} here, but the formula gives {_quoted(worked)}"
                    )
                    self._report(cell, None, f"{message}; build again to store the right value")

    def _check_the_rest(self) -> None:
        reported = {problem.cell for problem in self.problems}
        for name in self.played.grids:
            page = self.values[name]
            for row, column, value in page.cells():
                is_error = isinstance(value, DateOrError) and isinstance(value.seen, str)
                if is_error and page.address(row, column) not in reported:
                    self._report(page.address(row, column), None, f"this cell gives {shown(value)}")
        for item in self.changed:
            if item.cell in self.checked and item.cell not in reported:
                self._report(item.cell, item.group, "this formula has been changed", "warning")
        if lacks := sorted(self.averager.lacks):
            message = f"results with {', '.join(lacks)} are approximate: this sheet lacks what was typed"
            self._report(DICE, None, f"{message}; build again to make them exact", "warning")


def _dice_table(grid: SavedSheet | None) -> dict[str, int]:
    """How many thresholds each pool has."""
    if grid is None or POOL_HEADER not in grid.columns:
        return {}
    rows = (cells for row, cells in grid.page.rows.items() if row > grid.top)
    return {shown(cells.get(grid.columns[POOL_HEADER])): len(cells) - 1 for cells in rows}
