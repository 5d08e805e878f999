"""Quantities that have a value in each round."""

from battlesheet.workbook.grid.formulas import IF, INDEX, MATCH, SUMIF, Expr, Term
from battlesheet.workbook.grid.tables import Column, Range, Table
from battlesheet.workbook.working.frame import REPLAY, Frame

_ROUNDS = 1000  # more than there can be, so that one number tells both the group and the round


class Series:
    """A column for each round, side by side, so that INDEX can pick one. The last is past those on Rounds."""

    def __init__(self, frame: Frame, name: str) -> None:
        self._table, self._name = Table(frame.sheets[REPLAY], frame.groups), name
        self._numbers = frame.round_numbers

    def __getitem__(self, number: int) -> Column:
        return self._table.columns[number - 1]

    def add(self, formula: Term) -> Column:
        return self._table.result(f"R{len(self._table.columns) + 1} {self._name}", formula)

    def declare(self) -> Column:
        return self._table.declare(f"R{len(self._table.columns) + 1} {self._name}")

    @property
    def row(self) -> Range:
        return self[1].to(self._table.columns[-1])

    def at(self, number: Term, row: Expr | None = None) -> Expr:
        """The group's own, or that of the group in `row`."""
        columns = self._table.columns
        if len({column.everywhere for column in columns}) == 1 and columns[0].everywhere is not None:
            return columns[0]
        # Before LibreOffice shares a column among threads, it works out every cell that the column could
        # read. It never shares one that has a MATCH, so this keeps it from working out the rounds to come.
        place = MATCH(number, self._numbers.whole, 0)
        return INDEX(self.row, 1, place) if row is None else INDEX(self[1].to(columns[-1], "all"), row, place)


class ByRound:
    """Amounts that other rows give to a group in one round, such as a blast's damage."""

    def __init__(self, steps: Table, name: str, group: Expr, number: Expr, row: Expr, has_any: Expr) -> None:
        """The rows of `steps` give to a `group`. `row` and `has_any` are the receiving group's."""
        self._keys = steps.result(f"{name}: group and round", IF(group > 0, group * _ROUNDS + number, 0))
        self._row, self.has_any = row, has_any

    def __call__(self, amount: Column, number: Term) -> Expr:
        return IF(self.has_any, SUMIF(self._keys.whole, self._row * _ROUNDS + number, amount.whole), 0)

    def of_own_group_and_round(self, amount: Column) -> Expr:
        """For a row that gives: the sum over all that give to its group in its round."""
        return SUMIF(self._keys.whole, self._keys, amount.whole)
