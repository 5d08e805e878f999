"""The dice that effects add to a roll, such as Bless's d4. A table has a row for each handful."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from functools import cache, cached_property
from itertools import combinations_with_replacement

from battlesheet.engine.blow.degrees import bonus_totals
from battlesheet.model import limits
from battlesheet.workbook.grid.formulas import IF, IFERROR, INDEX, INT, MATCH, Const, Constant, Expr
from battlesheet.workbook.grid.tables import Column, Range, Table, numbered
from battlesheet.workbook.working.averages import Terms
from battlesheet.workbook.working.frame import LISTS, Frame

DIE_KINDS = (4, 6, 8, 10, 12, -4, -6, -8, -10, -12)
MOST = limits.BONUS_DICE * max(DIE_KINDS)
Handful = tuple[int, ...]  # the sides of each die, with a minus if it is subtracted


def code_of(dice: Iterable[int]) -> int:
    """Codes add up, so that one sum over a group's effects tells all of its dice."""
    return sum(20 ** DIE_KINDS.index(sides) for sides in dice)


def _handfuls(kinds: Iterable[int]) -> list[Handful]:
    ordered = sorted(kinds)
    return [
        each for n in range(1, limits.BONUS_DICE + 1) for each in combinations_with_replacement(ordered, n)
    ]


def _shift(dice: Handful) -> int:
    """Taking off 1d4 is the same as adding 1d4 − 5."""
    return sum(sides - 1 for sides in dice if sides < 0)


@cache
def _average(dice: Handful, plus: int, power: int) -> float:
    ways = bonus_totals(dice)
    return sum(n * max(0, total + plus) ** power for total, n in ways.items()) / ways.total()


@dataclass(frozen=True)
class CheckDice:
    """The dice on a d20 roll. `pool` is their row of the two tables, or 0 for none.

    With B their total, column `start` + k has the average of max(0, B + k), and of its square.
    """

    pool: Expr
    start: Expr
    averages: Range
    squares: Range

    def through(self, lookup: Callable[[Expr], Expr]) -> "CheckDice":
        return CheckDice(lookup(self.pool), lookup(self.start), self.averages, self.squares)


def terms_through(terms: Terms, lookup: Callable[..., Expr]) -> Terms:
    """A group's terms as another table sees them."""
    parts = (getattr(terms, field.name) for field in fields(Terms))
    return Terms(
        *(
            each if isinstance(each, Const) else lookup(each, "" if each is terms.text else 0)
            for each in parts
        )
    )


class BonusDice:
    """Its tables are made only for a battle that can have such dice."""

    def __init__(self, frame: Frame) -> None:
        self._sheet, self._handfuls = frame.sheets[LISTS], _handfuls(DIE_KINDS)
        self._pools = _handfuls(sides for sides in DIE_KINDS if sides > 0)
        self._columns: dict[str, Column] = {}

    def on_checks(self, steps: Table, name: str, code: Expr) -> CheckDice | None:
        if code.everywhere == 0:
            return None
        of = self._lookup(steps, name, code)
        pool = of("pool", lambda dice: self._pools.index(tuple(sorted(map(abs, dice)))) + 1)
        return CheckDice(pool, of("start", lambda dice: MOST + 1 + _shift(dice)), *self._averages)

    def on_damage(self, steps: Table, name: str, code: Expr) -> tuple[Terms, Terms]:
        """As they are rolled once, and with each die that is added rolled twice."""
        if code.everywhere == 0:
            return Terms(), Terms()
        of = self._lookup(steps, name, code)
        flat = of("flat", _shift)

        def terms(label: str, times: int) -> Terms:
            def rolled(dice: Handful) -> list[tuple[int, int]]:
                return [(times if sides > 0 else 1, abs(sides)) for sides in dice]

            return Terms(
                of(f"text {label}", lambda dice: "".join(f" {n}d{sides}" for n, sides in rolled(dice)), ""),
                of(f"lowest {label}", lambda dice: sum(n for n, _ in rolled(dice))),
                of(f"highest {label}", lambda dice: sum(n * sides for n, sides in rolled(dice))),
                flat,
                of(f"variance {label}", lambda dice: sum(n * (s * s - 1) for n, s in rolled(dice)) / 12),
            )

        return terms("once", 1), terms("twice", 2)

    def flat_part(self, steps: Table, name: str, size: Expr, code: Expr) -> Expr:
        """What a bonus adds besides its dice. `size` is twice its average.

        Too many dice have no row, and so count as their average.
        """
        if code.everywhere == 0:
            return size / 2
        of = self._lookup(steps, name, code)
        return INT((size - of("size", lambda dice: sum(n + (1 if n > 0 else -1) for n in dice))) / 2)

    def _lookup(self, steps: Table, name: str, code: Expr) -> Callable[..., Column]:
        found = IFERROR(MATCH(code, self._column("code", code_of).whole, 0), 0)
        row = steps.step(f"{name}: row", IF(code > 0, found, 0))

        def of(header: str, fact: Callable[[Handful], Constant], none: Constant = 0) -> Column:
            value = INDEX(self._column(header, fact).whole, row)
            return steps.step(f"{name}: {header}", IF(row > 0, value, none))

        return of

    def _column(self, header: str, fact: Callable[[Handful], Constant]) -> Column:
        if header not in self._columns:
            self._columns[header] = self._table.labels(
                f"Bonus dice: {header}", list(map(fact, self._handfuls))
            )
        return self._columns[header]

    @cached_property
    def _table(self) -> Table:
        return Table(self._sheet, numbered(len(self._handfuls)))

    @cached_property
    def _averages(self) -> tuple[Range, Range]:
        table = Table(self._sheet, numbered(len(self._pools)))

        def block(power: int) -> Range:
            columns = [
                table.labels(
                    f"Bonus dice {k:+} to the power {power}",
                    [_average(dice, k, power) for dice in self._pools],
                )
                for k in range(-MOST, 21)
            ]
            return columns[0].to(columns[-1], "all")

        return block(1), block(2)
