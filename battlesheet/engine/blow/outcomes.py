"""A blow as outcomes with chances, each with its damage after the target's defences."""

from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from itertools import product
from operator import add
from typing import NamedTuple

from battlesheet.engine.blow.clash import FACE, ONE, ZERO, Clash, blows_made
from battlesheet.engine.blow.dice import Amount, Averager, Distribution, Roll, exact_average, ways_to_roll
from battlesheet.engine.blow.meeting import Meeting, meet
from battlesheet.engine.blow.parts import has_sneak, parts_of, roll_of, rolls_of
from battlesheet.engine.blow.reductions import Reduction
from battlesheet.model import Attack, Blow, Dice, Kind
from battlesheet.model.degrees import HALF, WHOLE
from battlesheet.model.rules import Critical


class Result(StrEnum):
    MISS = "miss"  # also a blow that the target ignores or is immune to
    HIT = "hit"
    CRITICAL = "critical"
    FAILED_SAVE = "failed save"
    PASSED_SAVE = "passed save"


class Portion(NamedTuple):
    """One roll and what becomes of it. An outcome's portions are rolled separately and added."""

    roll: Roll
    reduction: Reduction = Reduction()
    scale: Amount = 1  # only the hand methods' shortcuts have another

    def dealt(self, total: Amount) -> Amount:
        """What is dealt when the roll comes to `total`."""
        return self.reduction.apply(total) * self.scale

    def average(self, averager: Averager = exact_average) -> Fraction:
        average = self.reduction.average(self.roll, averager)
        return average if self.scale == 1 else average * self.scale

    def after_save(self, takes: Fraction) -> "Portion":
        """`takes` is half or double."""
        if takes == HALF:
            return self._replace(reduction=self.reduction.after_save())
        return self._replace(roll=self.roll.as_one(times=2))

    def distribution(self) -> Distribution:
        lowest = self.roll.lowest
        ways = ways_to_roll(self.roll, int(self.roll.highest - lowest) + 1)
        return Distribution.of((self.dealt(lowest + step), count) for step, count in enumerate(ways))


Damage = tuple[Portion, ...]


def average_of(damage: Damage, averager: Averager = exact_average) -> Fraction:
    return reduce(add, (portion.average(averager) for portion in damage)) if damage else ZERO


@dataclass(frozen=True)
class Outcome:
    """One way that a blow can go for one member. Several may have the same `result`."""

    result: Result
    chance: Fraction
    damage: Damage = ()

    @property
    def average(self) -> Fraction:
        return average_of(self.damage)

    @cached_property
    def distribution(self) -> Distribution:
        """Of the total. It lists every total, so see first how far apart each roll's ends are."""
        return reduce(add, (portion.distribution() for portion in self.damage), Distribution({0: 1}))


@dataclass(frozen=True)
class BlowOutcomes:
    """A blow of an attack, which one attacker makes `made` times in a row."""

    blow: Blow
    made: int
    outcomes: tuple[Outcome, ...]
    # Where sneak dice count once a turn: the outcomes once any blow that has these has done other than miss.
    after_sneak: tuple[Outcome, ...] | None = None


def blow_outcomes(
    blow: Blow, clash: Clash, roll: Fraction | None = None, sneak: Fraction = ONE
) -> tuple[Outcome, ...]:
    """Their chances add up to 1. For `roll` and `sneak`, see `meet`."""
    return outcomes_of(meet(blow, clash, roll, sneak))


def attack_outcomes(attack: Attack, clash: Clash, roll: Fraction | None = None) -> tuple[BlowOutcomes, ...]:
    """One attacker's round, blow by blow, and then each rend. A typed `roll` goes to the first blow."""
    blows, rends = [], []
    for meeting, made in attack_key(attack, clash, roll):
        blow = meeting.blow
        spent = blow_outcomes(blow, clash, sneak=ZERO) if sneaks_once(meeting) else None
        blows.append(BlowOutcomes(blow, made, outcomes_of(meeting), spent))
        if (rend := rend_outcome(meeting, made)).chance:
            rends.append(BlowOutcomes(blow, 1, (Outcome(Result.MISS, 1 - rend.chance), rend)))
    return (*blows, *rends)


def attack_key(attack: Attack, clash: Clash, roll: Fraction | None = None) -> tuple[tuple[Meeting, int], ...]:
    """All that `attack_outcomes` depends on: each blow's meeting, and how often it is made."""
    meetings = (meet(blow, clash, None if place else roll) for place, blow in enumerate(attack.blows))
    return tuple(zip(meetings, blows_made(attack, clash), strict=True))


def sneaks_once(meeting: Meeting) -> bool:
    return meeting.rules.sneak_once_a_turn and has_sneak(meeting.blow, meeting.conditions.holding)


def rend_outcome(meeting: Meeting, made: int) -> Outcome:
    """It takes two hits of the blow in one turn."""
    if not (meeting.rend and meeting.blow.rend and made > 1):
        return Outcome(Result.HIT, ZERO)
    misses = 1 - meeting.phit * meeting.lands
    chance = 1 - misses**made - made * (1 - misses) * misses ** (made - 1)
    return Outcome(Result.HIT, chance, (_portion(roll_of(meeting.blow.rend), meeting.rend),))


@lru_cache(maxsize=16_384)
def outcomes_of(meeting: Meeting) -> tuple[Outcome, ...]:
    outcomes = _landed(meeting)
    if shrugged := shrugged_off(meeting):
        outcomes = [
            each
            for outcome in outcomes
            for each in (
                replace(outcome, chance=outcome.chance * (1 - shrugged)),
                Outcome(outcome.result, outcome.chance * shrugged),
            )
        ]
    if (lands := meeting.lands) != 1:
        outcomes = [replace(outcome, chance=outcome.chance * lands) for outcome in outcomes]
    missed = Outcome(Result.MISS, ONE - sum(outcome.chance for outcome in outcomes))
    return tuple(outcome for outcome in (missed, *outcomes) if outcome.chance)


def _landed(meeting: Meeting) -> list[Outcome]:
    """Were it neither concealed, ignored nor shrugged off."""
    blow, saving = meeting.blow, meeting.saving
    if blow.kind is Kind.WEAPON:
        outcomes = _weapon(meeting)
    elif blow.kind is Kind.ESTIMATE:
        least, most = sorted((blow.least, blow.most))
        outcomes = [
            Outcome(Result.HIT, blow.chance, (Portion(Roll((Dice(1, most - least + 1),), least - 1)),))
        ]
    elif blow.save and saving:
        on_save = (Portion(roll_of(blow.on_save)),) if blow.on_save else ()
        outcomes = [
            Outcome(
                Result.PASSED_SAVE if degree.passes else Result.FAILED_SAVE,
                chance,
                damage_of(meeting, takes=takes) if blow.takes_roll else on_save * degree.passes,
            )
            for degree, chance, takes in saving.results(meeting.rules)
        ]
    else:
        shares = after_a_hit(meeting) if blow.takes_roll else ()
        outcomes = [
            Outcome(Result.HIT, ONE * chance, damage_of(meeting, takes=takes)) for takes, chance in shares
        ]
    return _reduce_expected(outcomes, meeting) if meeting.dr_from_expected else outcomes


def shrugged_off(meeting: Meeting) -> Fraction:
    """The share of hits that Undead Fortitude undoes: the hits that it adds, of all that one member takes."""
    if meeting.undead_fortitude is None:
        return ZERO
    dealt = sum(each.chance * average_of(each.damage, meeting.averager) for each in _landed(meeting))
    if not dealt:
        return ZERO
    (hp, save), size = meeting.undead_fortitude, dealt / meeting.phit
    # The save is against DC 5 + the damage, and the last of a run of hits overshoots by about half of one.
    rises = (1 - meeting.critical_share) * min(1 - FACE, max(ZERO, FACE * (16 + save - size)))
    return rises / (max(ONE, hp / size + HALF) * (1 - rises) + rises)


def _weapon(meeting: Meeting) -> list[Outcome]:
    confirmed, outcomes = meeting.pcrit * meeting.confirm, []
    for (sneak, sneak_share), (immune, share), (takes, save_share) in product(
        either(meeting.sneak), either(meeting.fortified), after_a_hit(meeting)
    ):
        for result, chance in ((Result.HIT, meeting.phit - confirmed), (Result.CRITICAL, confirmed)):
            damage = weapon_damage(meeting, result is Result.CRITICAL, sneak, immune, takes)
            stopped = immune and meeting.rules.critical is not Critical.MULTIPLY_MEAN
            outcomes.append(
                Outcome(
                    Result.HIT if stopped else result, chance * (share * sneak_share * save_share), damage
                )
            )
    return outcomes


def either(chance: Fraction) -> tuple[tuple[bool, Amount], ...]:
    """Whether a thing with this chance happens, in the cases that can arise."""
    if chance.denominator == 1:
        return ((bool(chance), 1),)
    return (True, chance), (False, 1 - chance)


def after_a_hit(meeting: Meeting) -> list[tuple[Fraction, Amount]]:
    """Each share that can be taken of the damage that follows a hit and allows a save, with its chance."""
    if meeting.saving is None or meeting.blow.save:
        return [(WHOLE, 1)]
    return [(each.takes, each.chance) for each in meeting.saving.results(meeting.rules) if each.chance]


def weapon_damage(
    meeting: Meeting, critical: bool, sneak: bool, immune: bool = False, takes: Fraction = WHOLE
) -> Damage:
    """`immune` is to criticals."""
    rules, extra = meeting.rules, meeting.blow.multiplier - 1
    sneak = sneak and not (immune and meeting.loses_sneak)
    if rules.critical is not Critical.MULTIPLY_MEAN:
        on_critical = critical and (not immune or rules.bursts_ignore_immunity)
        return damage_of(meeting, sneak, critical and not immune, on_critical, takes)

    hit = damage_of(meeting, sneak, takes=takes)
    if immune:
        scale = (1 + extra * critical) * (1 - FACE * extra)
        return tuple(portion._replace(scale=scale) for portion in hit)
    if not critical:
        return hit
    damage: list[Portion] = []
    for plain, burst in zip(hit, damage_of(meeting, sneak, on_critical=True, takes=takes), strict=True):
        damage += (
            [plain._replace(scale=1 + extra)] if burst == plain else [plain._replace(scale=extra), burst]
        )
    return tuple(damage)


def damage_of(
    meeting: Meeting,
    sneak: bool = True,
    multiplied: bool = False,
    on_critical: bool = False,
    takes: Fraction = WHOLE,
) -> Damage:
    """A portion for each of the blow's parts. `takes` is the share that a save leaves of those it meets."""
    blow, conditions = meeting.blow, meeting.conditions
    rolls = rolls_of(
        blow, meeting.rules, conditions, sneak=sneak, multiplied=multiplied, on_critical=on_critical
    )
    if (typed := meeting.typed) is not None:
        # One typed total is shared among the types of damage as their averages are.
        weights = [max(ZERO, roll.average) for roll in rolls]
        others = [typed * weight / sum(weights) if weight else ZERO for weight in weights[1:]]
        rolls = tuple(Roll(modifier=amount) for amount in (typed - sum(others), *others))
    portions = tuple(map(_portion, rolls, meeting.reductions))
    if takes == WHOLE:
        return portions
    parts = parts_of(blow, meeting.rules, conditions.precision_apart)
    saved = [blow.save is not None or part.after_save for part in parts]
    return tuple(
        portion.after_save(takes) if is_saved else portion
        for portion, is_saved in zip(portions, saved, strict=True)
        if takes or not is_saved
    )


def _portion(roll: Roll, reduction: Reduction) -> Portion:
    """A weakness adds nothing where no damage of its type is dealt."""
    return Portion(roll, reduction._replace(plus=0) if reduction.plus and roll.highest <= 0 else reduction)


def _reduce_expected(outcomes: list[Outcome], meeting: Meeting) -> list[Outcome]:
    """The shortcut takes DR off an average, so each physical roll shrinks by the share that it loses."""
    physical = sum(
        outcome.chance * portion.average(meeting.averager)
        for outcome in outcomes
        for portion in outcome.damage
        if portion.reduction.physical
    )
    kept = max(ZERO, 1 - meeting.dr_from_expected / physical) if physical else ZERO

    def reduced(portion: Portion) -> Portion:
        return portion._replace(scale=portion.scale * kept) if portion.reduction.physical else portion

    return [replace(outcome, damage=tuple(map(reduced, outcome.damage))) for outcome in outcomes]
