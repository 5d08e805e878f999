"""The cells of Rounds as values that are safe to calculate with, and the check on them."""

from collections.abc import Callable

from battlesheet.workbook import inputs
from battlesheet.workbook.grid.formulas import (
    AND,
    COUNT,
    COUNTA,
    COUNTIFS,
    IF,
    IFERROR,
    INDEX,
    INT,
    ISNUMBER,
    MATCH,
    MAX,
    MEDIAN,
    MOD,
    SUM,
    SUMIF,
    SUMPRODUCT,
    TRIM,
    Const,
    Expr,
    Term,
    term,
    total,
)
from battlesheet.workbook.grid.tables import SINGLE, Column, Range, Table
from battlesheet.workbook.inputs import PLAYED_BY, ROUNDS, Input
from battlesheet.workbook.inputs.cell_types import Number
from battlesheet.workbook.inputs.dates import FIRST_DAY, LAST_DAY
from battlesheet.workbook.working.cleaning import is_number
from battlesheet.workbook.working.frame import LISTS, Frame
from battlesheet.workbook.working.in_force import InForce

_ROUNDS_A_FORMULA = 40


def _is_outside(cells: Range, least: Term, most: Term) -> Expr:
    """Text ranks above every number, so this finds it too. A paste leaves empty text, which is no entry."""
    return cells.differs("") * ((cells < least) + (cells > most))


def _dates(cells: Range, *conditions: Term) -> Expr:
    return COUNTIFS(*conditions, cells, f">={FIRST_DAY}", cells, f"<={LAST_DAY}")


class RoundEntries:
    """Each cell is asked for by its field of RoundEntry. One that Rounds lacks is empty."""

    def __init__(self, frame: Frame, clean: InForce) -> None:
        self._frame, self._clean, self._is_over = frame, clean, clean.clock.is_over
        self._columns = list(frame.tables[ROUNDS].columns)
        self._row = self._columns[0].to(self._columns[-1])
        has_faults = IF(self._any_faults(), self._has_faults(), 0)
        self.check = frame.working.result("Check Rounds", IF(has_faults, "Check Rounds. ", ""))
        self.last_round = self._last_round()
        self.joined = self._sum("Joined", "members", lambda n: self.begun(n, MAX(0, self.change(n))))

    def cell(self, name: str, number: int) -> Column | None:
        return self._frame.cells.get(inputs.round_inputs(number)[name])

    def number(self, name: str, number: int, empty: Term = 0) -> Expr:
        cell = self.cell(name, number)
        return term(empty) if cell is None else self._usable(cell, cell.input, empty)

    def past(self, name: str, number: int, empty: Term = 0) -> Expr:
        """A cell of the block, which counts once its round is over."""
        return IF(self._is_over[number], self.number(name, number, empty), empty)

    def begun(self, number: int, formula: Term, otherwise: Term = 0) -> Expr:
        """The formula, in the open round and those before it."""
        return IF(self._is_over[number - 1], formula, otherwise)

    def text(self, name: str, number: int) -> Expr:
        cell = self.cell(name, number)
        return Const("") if cell is None else IFERROR(TRIM(cell), "?")

    def change(self, number: int) -> Expr:
        """Nobody can join a row that is not in use."""
        return self.number("members", number) * self._clean.spares.used

    def past_total(self, name: str) -> Column:
        return self._sum(f"All {name}", name, lambda number: self.past(name, number))

    def text_in(self, name: str, number: Expr) -> Column:
        """Of a round that the sheet works out."""
        place = self._place(name, number)
        found = IF(place > 0, IFERROR(TRIM(INDEX(self._row, 1, place)), "?"), "")
        return self._frame.working.step(f"That round's {name}", found)

    def number_in(self, name: str, number: Expr, empty: int) -> Column:
        place = self._place(name, number)
        found = self._usable(INDEX(self._row, 1, place), inputs.round_inputs(1)[name], empty)
        return self._frame.working.step(f"That round's {name}", IF(place > 0, found, empty))

    def _place(self, name: str, number: Expr) -> Column:
        header = "R" & number & inputs.ROUND_COLUMNS[name].suffix
        headers = self._columns[0].to(self._columns[-1], "header")
        return self._frame.single.step(f"Place of {name}", IFERROR(MATCH(header, headers, 0), 0))

    def _usable(self, cell: Expr, declared: Input, empty: Term) -> Expr:
        assert isinstance(declared.kind, Number)
        fits = is_number(cell, declared.kind)
        if self._clean.suspects_a_date(declared):
            fits = AND(fits, MEDIAN(FIRST_DAY, cell, LAST_DAY).differs(cell))
        return IF(ISNUMBER(cell), IF(fits, cell, empty), empty)

    def _sum(self, header: str, name: str, of_round: Callable[[int], Expr]) -> Column:
        """In several cells, as one formula for 100 rounds would be too long."""
        step, numbers, parts = self._frame.working.step, range(1, self._frame.rounds + 1), []
        for start in range(0, len(numbers) * (name in self._frame.round_columns), _ROUNDS_A_FORMULA):
            some = numbers[start : start + _ROUNDS_A_FORMULA]
            any_entered = COUNT(*(self.cell(name, number) for number in some))
            parts.append(step(f"{header} from R{some[0]}", IF(any_entered, total(map(of_round, some)), 0)))
        return step(header, total(parts))

    def _beside(self, name: str, about: Callable[[Input, Number], int]) -> Range:
        """A row of constants that lines up with the columns of Rounds. It has 0 for text."""
        table = Table(self._frame.sheets[LISTS], SINGLE)
        for each in (column.input for column in self._columns):
            value = about(each, each.kind) if isinstance(each.kind, Number) else 0
            table.labels(f"{each.header}: {name}", [value])
        return table.columns[0].to(table.columns[-1], "all")

    def _any_faults(self) -> Column:
        """Column by column, so that a paste has only its own checked. If in doubt, the rows are searched."""

        def in_column(column: Column) -> Term:
            cells, kind = column.whole, column.input.kind
            if not isinstance(kind, Number):
                return 0
            # The 0 makes a number of empty text.
            found = SUMPRODUCT(_is_outside(cells, kind.least, kind.most) + MOD("0" & cells, 1) * kind.whole)
            return found + _dates(cells) * self._clean.suspects_a_date(column.input)

        single, size = self._frame.single, len(self._frame.round_columns)
        rounds = (self._columns[start : start + size] for start in range(0, len(self._columns), size))
        counts = [
            single.result(f"Faults in {each[0].header}", IFERROR(total(map(in_column, each)), 1))
            for each in rounds
        ]
        return single.result("Faults on Rounds", SUM(counts[0].to(counts[-1])))

    def _has_faults(self) -> Expr:
        row, beside = self._row, self._beside
        # 1 takes any number and 2 a whole one. 3 and 4 are those again, but for dates.
        kinds = beside("kind", lambda each, kind: 1 + kind.whole + 2 * self._clean.suspects_a_date(each))
        least, most = beside("least", lambda _, kind: kind.least), beside("most", lambda _, kind: kind.most)
        outside = SUMPRODUCT((kinds > 0) * _is_outside(row, least, most))
        wholes = SUMIF(kinds, 2, row) + SUMIF(kinds, 4, row)
        return IFERROR(outside + _dates(row, kinds, ">2") + wholes.differs(INT(wholes)), 1)

    def _last_round(self) -> Expr:
        """The last so far in which any group has an entry."""
        last = term(0)
        for number in range(1, self._frame.rounds + 1):
            count = COUNT(*(self._frame.cells[inputs.round_inputs(number)[name]].whole for name in PLAYED_BY))
            if (marks := self.cell("no_regen", number)) is not None:
                count += COUNTA(marks.whole)
            last = self._frame.single.result(
                f"Played by R{number}", self.begun(number, IF(count, number, last), last)
            )
        return last
