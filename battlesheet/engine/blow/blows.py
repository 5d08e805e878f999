"""One blow against one target: its chances, and the averages of its outcomes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from battlesheet.engine.blow.clash import FACE, ONE, ZERO, Clash
from battlesheet.engine.blow.meeting import Meeting, meet
from battlesheet.engine.blow.outcomes import (
    Damage,
    after_a_hit,
    average_of,
    damage_of,
    either,
    outcomes_of,
    shrugged_off,
    weapon_damage,
)
from battlesheet.engine.blow.parts import has_sneak, parts_of
from battlesheet.model import Blow, Kind
from battlesheet.model.degrees import DOUBLE, HALF, WHOLE

__all__ = ["FACE", "ONE", "ZERO", "BlowResult", "Clash", "averages_of", "strike"]


@dataclass(frozen=True)
class BlowResult:
    """One making of a blow against one member. What does not apply to its kind is 0."""

    ac: int = 0
    bonus: int = 0
    phit: Fraction = ZERO
    pcrit: Fraction = ZERO
    confirm: Fraction = ZERO
    average: Fraction = ZERO  # of the dice as written, before least damage and defences
    dr: int = 0  # that the blow does not overcome
    mean: Fraction = ZERO  # of a hit, with the average of any damage that follows it and allows a save
    crit: Fraction = ZERO
    save_needs: int = 0
    fails: Fraction = ZERO  # the chance that a kill or a mind effect works, or that any other's save fails
    halved: Fraction = ZERO  # the mean when a save or evasion halves the roll
    doubled: Fraction = ZERO  # the mean when a basic save fails critically
    fortified: Fraction = ZERO  # the share of blows that meet immunity to criticals
    mean_fortified: Fraction = ZERO
    crit_fortified: Fraction = ZERO  # above `mean_fortified` by the dice that a critical adds even then
    miss_chance: Fraction = ZERO
    ignored: Fraction = ZERO  # the chance that the target's nature or spell resistance stops it outright
    shrugged: Fraction = ZERO  # the share of hits that Undead Fortitude undoes
    sneak: Fraction = ZERO  # the share of hits that get its sneak dice, which the means allow for
    expected: Fraction = ZERO
    variance: Fraction = ZERO  # of an ordinary hit's dice and save, as if no roll were cut off at 0
    saved: tuple[tuple[Fraction, Fraction], ...] = ()  # of an area or auto blow: shares taken, and chances
    meeting: Meeting | None = None  # of a weapon blow


def strike(blow: Blow, clash: Clash, roll: Fraction | None = None, sneak: Fraction = ONE) -> BlowResult:
    """`roll` replaces the dice of an area or auto blow. `sneak` is the chance that sneak dice are unspent."""
    return averages_of(meet(blow, clash, roll, sneak))


@lru_cache(maxsize=16_384)
def averages_of(meeting: Meeting) -> BlowResult:
    blow, rules, saving, averager = meeting.blow, meeting.rules, meeting.saving, meeting.averager
    needs, fails = (saving.needs(rules), saving.fails(rules)) if saving else (0, ZERO)
    if blow.kind in (Kind.KILL, Kind.MIND):
        dealt = sum((outcome.chance * outcome.average for outcome in outcomes_of(meeting)), ZERO)
        return BlowResult(
            save_needs=needs, fails=fails * meeting.lands, ignored=meeting.ignored, expected=dealt
        )
    if blow.kind is Kind.ESTIMATE:
        middle = Fraction(blow.least + blow.most, 2)
        return BlowResult(phit=blow.chance, average=middle, mean=middle, expected=middle * blow.chance)

    def mean(damage: Callable[[bool, Fraction], Damage]) -> Fraction:
        """Over the hits with sneak dice and those without, and over the saves that follow a hit."""
        means = [
            (share * chance, average_of(damage(sneak, takes), averager))
            for sneak, share in either(meeting.sneak)
            for takes, chance in after_a_hit(meeting)
        ]
        return means[0][1] if len(means) == 1 else sum((share * each for share, each in means), ZERO)

    dealing = (outcome for outcome in outcomes_of(meeting) if outcome.damage)
    ordinary = mean(lambda sneak, takes: damage_of(meeting, sneak, takes=takes))
    whole = damage_of(meeting, meeting.sneak > 0)
    result = BlowResult(
        phit=meeting.phit,
        average=sum((portion.roll.average for portion in whole), ZERO),
        variance=sum((each.roll.variance * each.reduction.factor**2 for each in whole), ZERO)
        + _variance_of_save(meeting, whole),
        dr=meeting.dr,
        mean=ordinary,
        save_needs=needs,
        fails=fails,
        ignored=meeting.ignored,
        shrugged=shrugged_off(meeting),
        expected=sum((outcome.chance * average_of(outcome.damage, averager) for outcome in dealing), ZERO),
    )
    if blow.takes_roll:
        if not (blow.save and saving):
            return replace(result, saved=((WHOLE, ONE),))
        doubled = average_of(damage_of(meeting, takes=DOUBLE), averager) if blow.save.basic else ZERO
        halved = average_of(damage_of(meeting, takes=HALF), averager)
        saved = tuple((each.takes, each.chance) for each in saving.results(rules) if each.takes)
        return replace(result, halved=halved, doubled=doubled, saved=saved)

    plain = burst = ordinary
    if meeting.fortified:
        if meeting.loses_sneak:
            plain = burst = mean(lambda sneak, takes: damage_of(meeting, sneak=False, takes=takes))
        if rules.bursts_ignore_immunity:
            burst = mean(lambda sneak, takes: weapon_damage(meeting, True, sneak, immune=True, takes=takes))
    return replace(
        result,
        ac=meeting.ac,
        bonus=meeting.bonus,
        pcrit=meeting.pcrit,
        confirm=meeting.confirm,
        crit=mean(lambda sneak, takes: weapon_damage(meeting, True, sneak, takes=takes)),
        fortified=meeting.fortified,
        mean_fortified=plain,
        crit_fortified=burst,
        miss_chance=meeting.miss_chance,
        sneak=meeting.sneak if has_sneak(blow, meeting.conditions.holding) else ZERO,
        meeting=meeting,
    )


def _variance_of_save(meeting: Meeting, whole: Damage) -> Fraction:
    """What a save after the hit adds, since some members take that damage and some do not."""
    shares = after_a_hit(meeting)
    if len(shares) == 1 or meeting.typed is not None:
        return ZERO
    parts = zip(parts_of(meeting.blow, meeting.rules, meeting.conditions.precision_apart), whole, strict=True)
    at_stake = sum(
        (each.roll.average * each.reduction.factor for part, each in parts if part.after_save), ZERO
    )
    taken = sum(chance * takes for takes, chance in shares)
    return at_stake**2 * (sum(chance * takes**2 for takes, chance in shares) - taken**2)
