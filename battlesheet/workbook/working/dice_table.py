"""The Dice sheet's numbers: which averages a battle needs, and how a formula looks each one up.

T(t) is the average of max(0, dice − t). `working/averages.py` asks for it as `look_up` describes, and for an
average that is divided and rounded down as `look_up_divided` does.
"""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, product

from battlesheet.engine.blow.dice import Amount, Roll, exact_average, simplified, ways_to_roll
from battlesheet.engine.blow.parts import (
    Conditions,
    Part,
    halved_by_incorporeal,
    has_sneak,
    parts_of,
    rend_part,
    roll_of,
    rolls_of,
    save_of,
)
from battlesheet.engine.effects import effects_in, under_effects
from battlesheet.model import Battle, Blow, Dice, Group, Kind, Save, When
from battlesheet.model.rules import RULE_SETS, RuleSet

_SPARE = 30  # thresholds beyond those that the roster needs, for what is typed at the table
_COMMON = [Dice(count, sides) for sides in (2, 3, 4, 6, 8, 10, 12) for count in (1, 2, 3, 4, 6)]
# A table wider than any published defence needs is cut short at these, and what it lacks is approximate.
_ALWAYS_FITS, _MOST_THRESHOLDS, _MOST_CELLS = 200, 2_100, 30_000


@dataclass(frozen=True)
class Pool:
    """times × max(floor, the first dice) + the added dice.

    With a divisor, each result is divided and rounded down. The divisor is added first, so that the row
    starts with a threshold for every remainder before any roll is cut off at 0.
    """

    first: tuple[Dice, ...]
    floor: int = 0
    added: tuple[Dice, ...] = ()
    divisor: int = 1
    times: int = 1

    @property
    def key(self) -> str:
        floor = [f"min {self.floor}"] * bool(self.floor)
        divided = [f"+{self.divisor} /{self.divisor}"] * (self.divisor > 1)
        times = [f"x{self.times}"] * (self.times > 1)
        return " ".join(map(str, (*self.first, *floor, *times, *self.added, *divided)))

    @property
    def lowest(self) -> int:
        return sum(dice.count for dice in self.first * self.times + self.added)

    @property
    def highest(self) -> int:
        """With a floor, a bound."""
        return (
            sum(dice.count * dice.sides for dice in self.first * self.times + self.added)
            + self.times * self.floor
        )

    @property
    def length(self) -> int:
        """Of its whole row."""
        return self.highest if self.divisor > 1 else self.highest - 1

    def averages(self, width: int) -> list[float]:
        """T(1), T(2) and so on, as far as it is above 0."""
        step, length = self.divisor, min(width, self.length)
        roll = simplified(Roll(self.first, 0, self.floor, self.added, step if step > 1 else 0, self.times))
        lowest, all_ways = int(roll.lowest), roll.all_ways
        ways = [0] * min(lowest, length) + ways_to_roll(roll, length - lowest) + [0] * length
        # Taking off `step` more costs 1 in each roll that reaches the new threshold.
        scaled, reaching = [], all_ways
        for threshold in range(1, length + 1):
            reaching -= ways[threshold - 1]
            if threshold <= step:
                scaled.append(int(exact_average(roll, threshold, step) * all_ways))
            else:
                scaled.append(scaled[-step] - reaching)
        return [each / all_ways for each in scaled]


@dataclass(frozen=True)
class Guarded:
    """The defences that have a column on Groups, and so can halve or raise a roll at any time."""

    resisted: Collection[str] = ()
    vulnerable: Collection[str] = ()
    swarm: bool = False
    incorporeal: bool = False
    precision: bool = False


def look_up(roll: Roll, minus: int) -> tuple[Pool, Amount]:
    """The pool and the threshold whose T gives this roll's average after `minus` comes off."""
    minus -= roll.added_modifier
    has_more = bool(roll.added) or roll.times > 1
    if not has_more or minus - sum(dice.count for dice in roll.added) <= roll.times * roll.least:
        return Pool(roll.dice), (roll.least if has_more else max(roll.least, minus)) - roll.modifier
    return Pool(roll.dice, _floor(roll), roll.added, times=roll.times), minus - roll.times * roll.modifier


def look_up_divided(roll: Roll, minus: int, divisor: int) -> tuple[Pool, Amount]:
    """The pool, and what comes off its dice. Rounding needs all of them together."""
    minus -= roll.added_modifier
    floor = _floor(roll) if roll.added or minus < roll.times * roll.least else 0
    return Pool(roll.dice, floor, roll.added, divisor, roll.times), minus - roll.times * roll.modifier


def _floor(roll: Roll) -> int:
    floor = int(roll.least - roll.modifier)
    return floor if floor > sum(dice.count for dice in roll.dice) else 0


def dice_table(battle: Battle, guarded: Guarded) -> dict[str, list[float]]:
    """A row of T for each pool that a blow can need, against any group, and for the common pools."""
    deepest = max(map(_deepest_cut, battle.groups))
    pools, width = {Pool((dice,)) for dice in _COMMON}, _SPARE
    for roll, halvings in set(_rolls(battle, guarded)):
        width = max(width, int(look_up(roll, deepest)[1]))
        for minus in (0, 10**9):
            pools.add(look_up(roll, minus)[0])
            pools.update(look_up_divided(roll, minus, 2**n)[0] for n in range(1, halvings + 1))
        if halvings:
            width = max(width, int(look_up_divided(roll, deepest, 1)[1]) + 2**halvings)
    ordered = sorted(
        (pool for pool in pools if pool.lowest and (pool.lowest < width or pool.divisor > 1)),
        key=lambda p: (p.divisor, [(d.sides, d.count) for d in p.first + p.added], p.floor, p.key),
    )
    lengths = [pool.length for pool in ordered]
    widths = range(min(width, _ALWAYS_FITS), min(width, _MOST_THRESHOLDS) + 1)
    fitting = bisect_right(widths, _MOST_CELLS, key=lambda width: sum(min(width, n) for n in lengths))
    return {pool.key: pool.averages(widths[max(0, fitting - 1)]) for pool in ordered}


def _deepest_cut(group: Group) -> int:
    resisted = max((resistance.amount or 0 for resistance in group.defences.resistances.values()), default=0)
    return 2 * (group.defences.dr + resisted)  # a halved roll doubles it


def _rolls(battle: Battle, guarded: Guarded) -> Iterator[tuple[Roll, int]]:
    """Each with the most times that it can be halved and rounded down."""
    rules = RULE_SETS[battle.settings.rules]
    effects = effects_in(battle, battle.round)
    in_force = [under_effects(group, effects.get(group.id, ())).orders for group in battle.groups]
    for blow, bonus, dice in {
        (blow, orders.damage_bonus, orders.damage_dice)
        for group, boosted in zip(battle.groups, in_force, strict=True)
        for orders in (group.orders, boosted)
        for attack in group.attacks
        for blow in attack.blows
    }:
        is_weapon = blow.kind is Kind.WEAPON
        varies = (False, True) if blow.extras or blow.fatal else (False,)
        criticals = (False, True) if is_weapon else (False,)
        for conditions in _conditions(blow, bonus * is_weapon, dice * is_weapon, guarded):
            parts = parts_of(blow, rules, conditions.precision_apart)
            for sneak, multiplied, on_critical in product(varies, criticals, varies):
                if on_critical >= multiplied or len(varies) == 1:
                    rolls = rolls_of(
                        blow, rules, conditions, sneak=sneak, multiplied=multiplied, on_critical=on_critical
                    )
                    for roll, part in zip(rolls, parts, strict=True):
                        halvings, save = _halvings(blow, part, rules, guarded), _save_against(blow, part)
                        yield roll, halvings + (rules.rounds_down and save is not None)
                        if save and save.basic:
                            yield roll.as_one(times=2), halvings
        if blow.rend and (rend := rend_part(blow)):
            yield roll_of(blow.rend), _halvings(blow, rend, rules, guarded)


def _conditions(blow: Blow, bonus: int, dice: tuple[int, ...], guarded: Guarded) -> Iterator[Conditions]:
    """All under which the blow can be made."""
    whens = {extra.when for extra in blow.extras} - {When.ALWAYS}
    holding = [
        frozenset([When.ALWAYS, *some]) for n in range(len(whens) + 1) for some in combinations(whens, n)
    ]
    for holds, multiplier, bane, weakened, apart in product(
        holding,
        {1, blow.charge, 1 + blow.brace},
        {False, any(extra.versus for extra in blow.extras)},
        {False, blow.bloodied is not None},
        {False, guarded.precision and has_sneak(blow)},
    ):
        yield Conditions(holds, bonus, dice, multiplier, bane, weakened, apart)


def _save_against(blow: Blow, part: Part) -> Save | None:
    return save_of(blow) if blow.takes_roll or part.after_save else None


def _halvings(blow: Blow, part: Part, rules: RuleSet, guarded: Guarded) -> int:
    """By the target's defences. Half as much again is the whole and a half, so it counts as one."""

    def meets(names: Collection[str]) -> bool:
        return bool(part.possible_types) and all(each in names for each in part.possible_types)

    raised = meets(guarded.vulnerable) or (guarded.swarm and blow.kind is Kind.AREA)
    return rules.rounds_down * (
        (meets(guarded.resisted) or any(name in guarded.resisted for name in part.names))
        + (guarded.incorporeal and halved_by_incorporeal(blow, part, rules))
        + bool(blow.against)
        + (raised and rules.vulnerability_percent == 150)
    )


class TableAverager:
    """Averages as a workbook with this Dice sheet does: exactly, but for what the table lacks."""

    def __init__(self, table: Mapping[str, int]) -> None:
        """`table` gives the number of thresholds that each pool has."""
        self.table = table
        self.lacks: set[str] = set()

    def __call__(self, roll: Roll, minus: int, divisor: int = 1) -> Fraction:
        return self._divided(roll, minus, divisor) if divisor > 1 else self._whole(roll, minus)

    def _whole(self, roll: Roll, minus: int) -> Fraction:
        pool, threshold = look_up(roll, minus)
        if not pool.lowest < threshold < pool.highest or threshold <= self.table.get(pool.key, 0):
            return exact_average(roll, minus, 1)
        self.lacks.add(pool.key)
        average = Fraction(pool.lowest + pool.highest - pool.times * pool.floor, 2)
        added = sum(dice.average for dice in roll.added) + roll.added_modifier
        above = max(Fraction(0), average - threshold)
        if pool.added or pool.times > 1:
            return above
        return roll.times * above + max(Fraction(0), roll.times * roll.least + added - minus)

    def _divided(self, roll: Roll, minus: int, divisor: int) -> Fraction:
        pool, threshold = look_up_divided(roll, minus, divisor)
        column = threshold + divisor if threshold + divisor > 0 else (threshold - 1) % divisor + 1
        if not pool.lowest or threshold + divisor > pool.highest or column <= self.table.get(pool.key, 0):
            return exact_average(roll, minus, divisor)
        # Every remainder is taken to be as likely as any other.
        guess = max(Fraction(0), (self._whole(roll, minus) - Fraction(divisor - 1, 2)) / divisor)
        if guess != exact_average(roll, minus, divisor):
            self.lacks.add(pool.key)
        return guess
