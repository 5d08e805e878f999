"""What a target's defences do to one type of a blow's damage."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from battlesheet.engine.blow.dice import Amount, Averager, Roll
from battlesheet.engine.blow.parts import (
    Alignment,
    Part,
    Resisted,
    alignment_to,
    halved_by_incorporeal,
    overcomes,
    resisted,
    weakness_to_qualities,
)
from battlesheet.model import Blow, Defences, Group, Kind, Resistance
from battlesheet.model.rules import RuleSet

_NONE, _HALF = Resistance(0), Resistance()


class Reduction(NamedTuple):
    """`minus` comes off a total, the rest is divided, and `percent` of that is dealt, with `plus`."""

    minus: int = 0
    divisor: int = 1  # rounding down after each halving is the same as rounding down once
    percent: int = 100  # 0, 100, 150 or 200
    rounds_down: bool = False
    physical: bool = False  # DR can meet it
    plus: int = 0  # what resistance leaves of a weakness

    def after_save(self) -> "Reduction":
        """A save halves the roll first. Half a roll less N is half of the roll less 2N."""
        return self._replace(minus=2 * self.minus, divisor=2 * self.divisor)

    def cancelled(self) -> "Reduction":
        return self._replace(percent=0, plus=0)

    def apply(self, total: Amount) -> Amount:
        left = max(0, total - self.minus)
        if not self.rounds_down:
            return left * self.factor + self.plus
        left = left // self.divisor if self.divisor > 1 else left
        return (left + left // 2 if self.percent == 150 else left * (self.percent // 100)) + self.plus

    def average(self, roll: Roll, averager: Averager) -> Fraction:
        """The average of `apply` over the roll's totals."""
        average = self._scaled(roll, averager) if self.percent else Fraction(0)
        return average + self.plus if self.plus else average

    def _scaled(self, roll: Roll, averager: Averager) -> Fraction:
        if self.divisor == 1 and self.percent == 100:
            return averager(roll, self.minus, 1)
        if not self.rounds_down:
            return averager(roll, self.minus, 1) * self.factor
        left = averager(roll, self.minus, self.divisor)
        if self.percent == 150:
            return left + averager(roll, self.minus, 2 * self.divisor)
        return left * (self.percent // 100)

    @property
    def factor(self) -> Fraction:
        return Fraction(self.percent, 100 * self.divisor)


def dr_against(blow: Blow, defences: Defences) -> int:
    """That the blow does not overcome."""
    return 0 if not defences.dr or overcomes(blow.qualities, defences.dr_unless) else defences.dr


def _resistance(name: str, part: Part, defences: Defences, rules: RuleSet) -> Resistance:
    """As it meets this part."""
    written = defences.resistances.get(name, _NONE)
    if written == _NONE:
        return _NONE
    unless, only = defences.resistances_unless, defences.resistances_only
    how = resisted(part.qualities, unless.get(name, ()), only.get(name, ()))
    if how is Resisted.NOT_AT_ALL:
        return _NONE
    is_kept = how is Resisted.AS_WRITTEN and (written.immune or not rules.resistance_halves)
    return written if is_kept else _HALF


def _shared(resistances: Iterable[Resistance]) -> Resistance:
    """The least of them. A half and an amount have nothing in common."""
    amounts = {each.amount for each in resistances if not each.immune}
    if None in amounts:
        return _HALF if len(amounts) == 1 else _NONE
    return Resistance(min(each or 0 for each in amounts)) if amounts else Resistance(immune=True)


def reduction_of(blow: Blow, part: Part, target: Group, rules: RuleSet, dr: int) -> Reduction:
    """Of several resistances that meet one part only the greatest counts, and so of several weaknesses."""
    types, defences = part.possible_types, target.defences
    vulnerable = int(bool(types) and defences.vulnerable.issuperset(types))
    vulnerable += defences.swarm and blow.kind is Kind.AREA
    # Half as much again, twice, is double. Where one vulnerability doubles, a second adds nothing.
    percent = min(200, 100 + (rules.vulnerability_percent - 100) * vulnerable)
    amount, halves, immune = 0, False, False
    if defences.resistances:
        met = [_resistance(name, part, defences, rules) for name in part.names]
        if part.type_is_unknown:
            met.append(_shared(_resistance(name, part, defences, rules) for name in types))
        amount = max((each.amount or 0 for each in met), default=0)
        halves, immune = _HALF in met, any(each.immune for each in met)
    fades = defences.incorporeal and halved_by_incorporeal(blow, part, rules)
    halvings = (halves or fades) if rules.resistance_halves else halves + fades
    halvings += alignment_to(target.tags, blow.against) is Alignment.NEUTRAL
    minus = dr * part.meets_dr + amount
    if weaknesses := defences.weaknesses:
        by_quality = weakness_to_qualities(weaknesses, blow.qualities) * part.is_own
        by_type = min((weaknesses.get(name, 0) for name in types), default=0)
        minus -= max([by_quality, by_type, *(weaknesses.get(name, 0) for name in part.names)])
    reduction = Reduction(
        max(0, minus), 2**halvings, percent, rules.rounds_down, part.meets_dr, max(0, -minus)
    )
    return reduction.cancelled() if immune else reduction
