"""The average of a roll after an amount comes off each result, by way of the Dice sheet."""

from dataclasses import dataclass, replace

from battlesheet.workbook.grid.formulas import (
    AND,
    IF,
    IFERROR,
    INDEX,
    INT,
    MATCH,
    MAX,
    MOD,
    NOT,
    OR,
    TRIM,
    Const,
    Expr,
    Term,
    term,
    without_noise,
)
from battlesheet.workbook.grid.tables import Range, Table

_ZERO, _EMPTY = Const(0), Const("")


@dataclass(frozen=True)
class Terms:
    """Dice and a flat amount. In `text` each term of dice but the weapon's follows a space."""

    text: Expr = _EMPTY
    lowest: Expr = _ZERO  # of the dice alone, as is `highest`
    highest: Expr = _ZERO
    flat: Expr = _ZERO
    variance: Expr = _ZERO

    def __add__(self, other: "Terms") -> "Terms":
        return Terms(
            self.text & other.text,
            self.lowest + other.lowest,
            self.highest + other.highest,
            self.flat + other.flat,
            self.variance + other.variance,
        )

    def when(self, test: Expr) -> "Terms":
        return Terms(
            IF(test, self.text, ""),
            *(IF(test, n, 0) for n in (self.lowest, self.highest, self.flat, self.variance)),
        )

    def doubled(self, test: Expr) -> "Terms":
        """Their total twice, where the test holds. Its variance is not needed."""
        times = IF(test, 2, 1)
        return Terms(
            self.text & IF(test, " x2", ""), self.lowest * times, self.highest * times, self.flat * times
        )

    @property
    def dice_average(self) -> Expr:
        return (self.lowest + self.highest) / 2

    @property
    def average(self) -> Expr:
        return self.dice_average + self.flat


@dataclass(frozen=True)
class Damage:
    """times × max(least, first) + added."""

    first: Terms
    least: Expr = _ZERO
    added: Terms = Terms()
    sides: Expr = _ZERO  # of the weapon's own dice
    times: int = 1  # or 2

    def plus(self, terms: Terms) -> "Damage":
        return replace(self, added=self.added + terms)

    def as_one(self, times: int) -> "Damage":
        """All of it is summed, raised to the least damage, and only then multiplied."""
        return replace(self, first=self.first + self.added, added=Terms(), times=times)

    @property
    def highest(self) -> Expr:
        first = MAX(self.least, self.first.highest + self.first.flat)
        return self.times * first + self.added.highest + self.added.flat


@dataclass(frozen=True)
class DiceTable:
    pools: Range
    averages: Range


def average_after(
    damage: Damage, minus: Expr, table: DiceTable, steps: Table, name: str, when: Term = 1
) -> tuple[Expr, Expr]:
    """The average, and a test of whether the table lacked it. Neither means anything unless `when` holds."""
    first, least, added, times = damage.first, damage.least, damage.added, damage.times
    cut = minus - added.flat
    # Until the cut passes the least damage and the added dice's lowest roll, those dice add their average.
    has_more = OR(times > 1, added.lowest > 0)
    joint = steps.step(f"{name}: cuts added dice", AND(when, has_more, cut - added.lowest > times * least))
    floor = steps.step(
        f"{name}: floor", IF(AND(joint, least - first.flat > first.lowest), least - first.flat, 0)
    )
    reach = IF(has_more, IF(joint, cut, least), MAX(least, cut))
    threshold = steps.step(f"{name}: threshold", IF(when, reach - first.flat * IF(joint, times, 1), 0))

    pool = (first + Terms(IF(floor > 0, " min " & floor, ""))).doubled(AND(times > 1, joint)) + added.when(
        joint
    )
    row = MATCH(TRIM(pool.text), table.pools, 0)
    in_doubt = AND(when, pool.lowest > 0, threshold > pool.lowest, threshold < pool.highest + times * floor)
    found = steps.step(
        f"{name}: from Dice", IF(in_doubt, IFERROR(INDEX(table.averages, row, threshold), -1), 0)
    )
    # The exact figure is never below the plain difference, which is itself exact wherever there is no doubt.
    above = MAX(0, found, pool.dice_average - threshold)
    return above * IF(joint, 1, times) + IF(
        joint, 0, _surplus(times * least + added.average, minus)
    ), found < 0


def _surplus(certain: Expr, minus: Expr) -> Expr:
    return IF(certain > 0, MAX(0, certain - minus), term(0))


class Divided:
    """The average when each result, after `minus` comes off, is divided and rounded down."""

    def __init__(
        self,
        damage: Damage,
        minus: Expr,
        whole: Expr,
        is_typed: Expr,
        table: DiceTable,
        steps: Table,
        name: str,
        when: Expr,
    ) -> None:
        """`whole` is the average before dividing. Nothing is worked out unless `when` holds."""
        self._whole, self._table, self._steps, self._name, self._when = whole, table, steps, name, when
        first, least, added, times = damage.first, damage.least, damage.added, damage.times
        raises = AND(
            when, least - first.flat > first.lowest, OR(added.lowest > 0, minus - added.flat < times * least)
        )
        floor = steps.step(f"{name}: floor to divide", IF(raises, least - first.flat, 0))
        pool = (first + Terms(IF(floor > 0, " min " & floor, ""))).doubled(term(times > 1)) + added
        self._key = TRIM(pool.text)
        self._threshold = steps.step(f"{name}: threshold to divide", IF(when, minus - pool.flat, 0))
        self._highest, self._is_certain = pool.highest + times * floor, OR(is_typed, pool.lowest.equals(0))
        # One die with an even number of sides makes odd and even totals equally likely.
        uncut = AND(floor.equals(0), self._threshold <= pool.lowest)
        self._is_even = AND(times == 1, damage.sides > 0, MOD(damage.sides, 2).equals(0), uncut)

    def by(self, divisor: Expr, label: str, when: Expr) -> tuple[Expr, Expr]:
        """The average, or 0 unless `when` holds, and a test of whether it is only approximate."""
        when, steps, name = AND(self._when, when), self._steps, f"{self._name}: {label}"
        if when.everywhere == 0:
            return _ZERO, _ZERO
        # A row starts with a column for each remainder. Lower thresholds repeat those, a whole point higher.
        shifted = self._threshold + divisor
        column = MAX(shifted, MOD(shifted - 1, divisor) + 1)
        row = MATCH(self._key & " +" & divisor & " /" & divisor, self._table.pools, 0)
        listed = IFERROR(INDEX(self._table.averages, row, column) + (column - shifted) / divisor, -1)
        exact = IF(
            self._is_certain,
            INT(without_noise(self._whole / divisor)),
            IF(shifted > self._highest, 0, listed),
        )
        found = steps.step(f"{name} from Dice", IF(when, exact, 0))
        # Without its row, every remainder is taken to be as likely as any other.
        guess = MAX(0, self._whole - (divisor - 1) / 2) / divisor
        return IF(found < 0, guess, found), AND(found < 0, NOT(AND(divisor.equals(2), self._is_even)))
