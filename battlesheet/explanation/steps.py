"""The arithmetic of one attack in words.

Every figure is the engine's. To show what one defence does, the blow is worked without it and with it.
The text is ASCII, so that any terminal prints it.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from battlesheet.engine.blow.attack import AttackResult
from battlesheet.engine.blow.blows import FACE, ONE, BlowResult, Clash, strike
from battlesheet.engine.blow.degrees import Saving
from battlesheet.engine.blow.meeting import Meeting, meet, passes_over, spell_resisted
from battlesheet.engine.blow.outcomes import rend_outcome
from battlesheet.engine.blow.parts import (
    DEATH,
    Alignment,
    alignment_to,
    has_sneak,
    ignored_by_incorporeal,
    roll_of,
)
from battlesheet.explanation.chance_steps import hit_steps, number, percent, save_steps
from battlesheet.model import Blow, Dice, Extra, Kind, When
from battlesheet.model.attacks import OPPOSITES
from battlesheet.model.degrees import DOUBLE, HALF, NOTHING, WHOLE
from battlesheet.model.rules import Critical
from battlesheet.notation.defences import write_defences
from battlesheet.notation.writing import write_blow

__all__ = ["attack_steps", "number", "percent"]

# A target with none of the defences that change a roll.
_BARE: dict[str, Any] = {
    "dr": 0,
    "resistances": {},
    "incorporeal": False,
    "vulnerable": frozenset(),
    "swarm": False,
    "weaknesses": {},
}


def attack_steps(result: AttackResult, clash: Clash) -> Iterator[str]:
    """Each blow that is made, then one attacker's total."""
    terms = []
    for index, (blow, worked, made) in enumerate(
        zip(result.attack.blows, result.blows, result.made, strict=True)
    ):
        if made:
            yield write_blow(blow, clash.rules.name).replace(", once)", ")")
            roll = clash.orders.roll if blow.takes_roll and not index else None
            yield from (f"  {step}" for step in _blow_steps(blow, worked, clash, roll))
            terms.append(f"{made} x " * (made > 1) + number(worked.expected))
        if result.rends[index] and worked.meeting:
            chance = rend_outcome(worked.meeting, made).chance
            each = number(result.rends[index] / chance)
            yield f"  Rend, if two of them hit: {percent(chance)} x {each} = {number(result.rends[index])}"
            terms.append(number(result.rends[index]))
    yield from _lost_blows(result, clash)
    if (first := result.attack.blows[0]).only_forces_a_save:
        return
    caught = f"({result.caught} caught + 1 again)" if first.first_twice else f"{result.caught} caught"
    working = (" + ".join(terms) or "0") + f" x {caught}" * bool(result.hits)
    total = number(result.expected)
    yield f"Expected damage: {total}" if working == total else f"Expected damage: {working} = {total}"


def _lost_blows(result: AttackResult, clash: Clash) -> Iterator[str]:
    lost = [blow for blow, made in zip(result.attack.blows, result.made, strict=True) if made < blow.times]
    for weapon in dict.fromkeys(blow.weapon for blow in lost if not clash.reaches(blow)):
        yield f"At {clash.situation.distance} feet the target is out of reach of the {weapon}."
    if not any(map(clash.reaches, lost)):
        return
    if clash.rules.actions:
        yield "Each Stride takes one of the round's actions, so the last Strikes are lost."
    else:
        why = (
            "In a charge"
            if clash.situation.charging
            else "Having moved"
            if clash.moves
            else "Set against a charge"
        )
        yield f"{why}, each attacker makes only the first blow."


def _blow_steps(blow: Blow, worked: BlowResult, clash: Clash, roll: Fraction | None) -> Iterator[str]:
    if blow.kind is Kind.ESTIMATE:
        yield "An agreed estimate: defences play no part."
        middle = f"({blow.least} + {blow.most}) / 2"
        yield f"One blow: {middle} x {percent(blow.chance)} = {number(worked.expected)}"
    elif passes_over(blow, clash):
        yield "The target is a swarm, and takes nothing from a spell that picks out creatures."
    elif blow.kind is Kind.WEAPON or blow.takes_roll:
        yield from _damaging_steps(blow, worked, clash, roll)
    elif saving := meet(blow, clash).saving:
        yield from _kill_steps(blow, worked, saving, clash)
    else:
        yield "The target is immune."
    if blow.riders:
        yield f"Not counted: {', '.join(blow.riders)}."


def _kill_steps(blow: Blow, worked: BlowResult, saving: Saving, clash: Clash) -> Iterator[str]:
    """Or those of a mind effect."""
    yield from save_steps(blow, saving, clash)
    fails, lands = saving.fails(clash.rules), 1 - worked.ignored
    if worked.ignored:
        resisted = spell_resisted(blow, clash)
        causes = ["spell resistance"] * bool(resisted) + ["being incorporeal"] * (worked.ignored > resisted)
        why = " and ".join(causes).capitalize()
        yield f"{why}: {percent(fails)} x {percent(lands)} = {percent(worked.fails)}"
    if blow.on_save:
        average = number(roll_of(blow.on_save).average)
        yield f"Damage on a save: {percent((1 - fails) * lands)} x {average} = {number(worked.expected)}"


class _Reworking:
    """Works the blow again, against a target with some of its defences changed."""

    def __init__(self, blow: Blow, clash: Clash, roll: Fraction | None, sneak: Fraction) -> None:
        self._blow, self._clash, self._roll, self._sneak = blow, clash, roll, sneak

    def __call__(self, **defences: Any) -> BlowResult:
        target = replace(self._clash.target, defences=replace(self._clash.target.defences, **defences))
        return strike(self._blow, replace(self._clash, target=target), self._roll, self._sneak)


def _damaging_steps(blow: Blow, worked: BlowResult, clash: Clash, roll: Fraction | None) -> Iterator[str]:
    meeting, resists = meet(blow, clash, roll), spell_resisted(blow, clash)
    alignment = alignment_to(clash.target.tags, blow.against)
    if worked.ignored == 1:
        why = "is incorporeal, and this blow is not magical"
        if alignment is Alignment.OPPOSITE:
            why = f"is {OPPOSITES[blow.against]}"
        elif resists == 1:
            why = "has too much spell resistance for this caster"
        elif clash.target.defences.immune_death and DEATH in blow.qualities:
            why = "is immune to death effects"
        elif _Reworking(blow, clash, roll, ONE)(incorporeal=False).ignored == 1:
            why = "is immune to Fortitude effects that do not harm objects"
        yield f"The target {why}, so it takes nothing."
        return
    is_weapon, shortcut = blow.kind is Kind.WEAPON, clash.settings.reduce_from_expected
    without = _Reworking(blow, clash, roll, worked.sneak)
    yield from hit_steps(meeting, clash) if is_weapon else ["It needs no roll to hit."]
    if roll is None:
        unsaved = replace(blow, against="", extras=tuple(replace(extra, save=None) for extra in blow.extras))
        yield from _dice_steps(meeting, _Reworking(unsaved, clash, roll, ONE)(**_BARE, concealment=0), clash)
    else:
        yield f"Hit: the roll was {number(roll)}."
    if alignment is Alignment.NEUTRAL:
        yield f"The target is not {blow.against}, so that is halved: {_means(without(**_BARE), blow)}."
    if meeting.saving and not blow.save:
        yield from save_steps(blow, meeting.saving, clash)
        bare = _Reworking(blow, clash, roll, ONE)(**_BARE, concealment=0)
        yield f"No critical multiplies what allows that save. Over all the saves: {_means(bare, blow)}."
    if has_sneak(blow, meeting.conditions.holding) and worked.sneak < 1:
        why = "Concealment stops the sneak dice"
        if clash.rules.sneak_once_a_turn:
            why = f"Sneak dice count once a turn, so {percent(worked.sneak)} of these hits have them"
        yield f"{why}: {_means(without(**_BARE), blow)}."
    yield from _defence_steps(blow, without, clash)

    # The shortcut's DR and the chances to miss come last, so the steps before them are worked without them.
    def landed(**defences: Any) -> BlowResult:
        result = without(**defences, concealment=0, undead_fortitude=False, **({"dr": 0} if shortcut else {}))
        return replace(result, expected=result.expected / (1 - result.ignored))

    blended = landed()
    if is_weapon:
        exposed, immune = landed(fortification=0), landed(immune_criticals=True)
        yield from _critical_steps(blow, worked, exposed, immune, clash)
        if 0 < worked.fortified < 1:
            blend = f"{percent(1 - worked.fortified)} x {number(exposed.expected)}"
            blend += f" + {percent(worked.fortified)} x {number(immune.expected)}"
            yield f"Fortification blends the two: {blend} = {number(blended.expected)}"
    else:
        yield from _saving_steps(meeting, blended, clash)
    reduced = without(concealment=0, undead_fortitude=False).expected / (1 - worked.ignored)
    if shortcut and clash.target.defences.dr:
        effect = f"comes off the physical part of that, by the shortcut, leaving {number(reduced)}"
        dr = write_defences(clash.target.defences, clash.rules.name)["dr"]
        yield f"DR {dr} {effect if worked.dr else 'makes no difference'}."
    for name, chance in (
        ("Concealment", worked.miss_chance),
        ("Spell resistance", resists),
        ("Incorporeal", 1 - (1 - worked.ignored) / (1 - resists)),
        ("Undead Fortitude", worked.shrugged),
    ):
        if chance:
            yield f"{name}: {number(reduced)} x {percent(1 - chance)} = {number(reduced * (1 - chance))}"
            reduced *= 1 - chance


def _means(worked: BlowResult, blow: Blow) -> str:
    return f"{number(worked.mean)} a hit" + f", {number(worked.crit)} a critical" * (blow.kind is Kind.WEAPON)


def _defence_steps(blow: Blow, without: _Reworking, clash: Clash) -> Iterator[str]:
    """Each defence in the order in which it meets a roll."""
    rules, defences = clash.rules, clash.target.defences

    def written(key: str, **kept: Any) -> str:
        return write_defences(replace(defences, **(_BARE | kept)), rules.name).get(key, "")

    immunities = {name: each for name, each in defences.resistances.items() if each.immune}
    resistances = [each for each in defences.resistances.values() if not each.immune]
    rounded = ", rounding down" * rules.rounds_down
    halving = f"halves that damage{rounded}"
    halves = all(each.amount is None or rules.resistance_halves for each in resistances)
    raising = f"multiplies that damage by {number(Fraction(rules.vulnerability_percent, 100))}"
    raising += rounded * (rules.vulnerability_percent % 100 > 0)
    dr = "" if clash.settings.reduce_from_expected else written("dr", dr=defences.dr)
    fades = defences.incorporeal and not ignored_by_incorporeal(blow, rules)

    left_out, before = dict(_BARE), without(**_BARE)
    for name, what, effect, field, value in (
        ("DR", dr, "comes off each possible roll", "dr", defences.dr),
        ("Immunity to", ", ".join(immunities), "cancels that damage", "resistances", immunities),
        (
            "Weakness to",
            ", ".join(f"{name} {amount}" for name, amount in defences.weaknesses.items()),
            "adds to that damage",
            "weaknesses",
            defences.weaknesses,
        ),
        (
            "Resistance to",
            written("resist", resistances=defences.resistances),
            halving if halves else "reduces each possible roll",
            "resistances",
            defences.resistances,
        ),
        ("Being", "incorporeal" * fades, halving, "incorporeal", defences.incorporeal),
        (
            "Vulnerability to",
            written("vulnerable", vulnerable=defences.vulnerable),
            raising,
            "vulnerable",
            defences.vulnerable,
        ),
        ("Vulnerability to", "areas" * defences.swarm, raising, "swarm", defences.swarm),
    ):
        left_out[field] = value
        after = without(**left_out)
        if what:
            same = (after.mean, after.crit) == (before.mean, before.crit)
            yield f"{name} {what} " + (
                "makes no difference." if same else f"{effect}: {_means(after, blow)}."
            )
        before = after


def _dice_steps(meeting: Meeting, bare: BlowResult, clash: Clash) -> Iterator[str]:
    blow, conditions, terms = meeting.blow, meeting.conditions, []
    own = blow.bloodied if conditions.weakened and blow.bloodied else Extra(blow.dice, blow.modifier)
    if conditions.weakened:
        yield "At half strength its damage is less."
    if (times := conditions.multiplier) > 1:
        yield f"{'A charge' if clash.charges(blow) else 'Bracing'} multiplies the weapon's damage by {times}."
    own = Extra(
        Dice(own.dice.count * times, own.dice.sides), (own.modifier + conditions.damage_bonus) * times
    )
    bonus_dice = (Extra(Dice(1, abs(sides)), subtracted=sides < 0) for sides in conditions.bonus_dice)
    for extra in (own, *blow.extras, *bonus_dice):
        if extra.versus and extra.versus not in clash.target.tags:
            yield f"The target is not tagged {extra.versus}, so the damage against that kind is left out."
            continue
        if extra.when not in conditions.holding:
            needs = "an ally beside the target" if extra.when is When.ALLY else "a charge"
            yield f"The damage that needs {needs} is left out."
            continue
        if extra.on_critical:
            continue
        label = " sneak" * extra.sneak + f" {extra.damage_type}" * bool(extra.damage_type)
        terms += [f"{'-' * extra.subtracted}{number(extra.dice.average)} ({extra.dice}{label})"] * bool(
            extra.dice.count
        )
        terms += [str(extra.modifier)] * bool(extra.modifier)
    working = " + ".join(terms).replace("+ -", "- ") or "0"
    yield f"Average hit: {working}" + f" = {number(bare.average)}" * (len(terms) > 1)
    if bare.mean != bare.average:
        yield f"Low rolls are raised to the least that a hit can deal, which makes it {number(bare.mean)}."
    if blow.kind is Kind.WEAPON:
        how = {
            Critical.WEAPON_AGAIN: f"the weapon's dice and modifier count {blow.multiplier + times - 1} times"
            + ", the rest once" * any(not extra.on_critical for extra in blow.extras),
            Critical.MULTIPLY_MEAN: f"{blow.multiplier} times a hit",
            Critical.DICE_TWICE: "every die counts twice"
            + ", but for those subtracted" * any(term.startswith("-") and "d" in term for term in terms),
            Critical.DOUBLED: "all of it is doubled"
            + f", with d{blow.fatal}s for the weapon's dice" * bool(blow.fatal),
        }
        bursts = [str(e.dice) + f"{e.modifier:+}" * bool(e.modifier) for e in blow.extras if e.on_critical]
        bursts += [f"1d{blow.fatal}"] * bool(blow.fatal)
        more = f", and a critical adds {' and '.join(each.lstrip('+') for each in bursts)}" * bool(bursts)
        yield f"Average critical: {number(bare.crit)} ({how[clash.rules.critical]}{more})"


def _critical_steps(
    blow: Blow, worked: BlowResult, exposed: BlowResult, immune: BlowResult, clash: Clash
) -> Iterator[str]:
    def formula(mean: Fraction, crit: Fraction) -> str:
        confirm = f" x {percent(worked.confirm)} to confirm" * clash.rules.confirms_criticals
        more = f"{percent(worked.pcrit)}{confirm} x ({number(crit)} - {number(mean)})"
        return f"{percent(worked.phit)} x {number(mean)} + {more}"

    if worked.fortified < 1:
        yield f"One blow: {formula(worked.mean, worked.crit)} = {number(exposed.expected)}"
    if worked.fortified:
        plain = worked.mean_fortified
        if plain != worked.mean:
            yield f"Immunity to criticals stops the sneak dice: {number(plain)} a hit."
        working = f"{percent(worked.phit)} x {number(plain)}"
        if worked.crit_fortified != plain:
            yield "The dice on a critical are dealt even to a target that is immune to criticals."
            working = formula(plain, worked.crit_fortified)
        if clash.rules.critical is Critical.MULTIPLY_MEAN:
            kept = percent(1 - FACE * (blow.multiplier - 1))
            working = f"({formula(plain, blow.multiplier * plain)}) x {kept}"
        yield f"One blow, if immune to criticals: {working} = {number(immune.expected)}"


def _saving_steps(meeting: Meeting, worked: BlowResult, clash: Clash) -> Iterator[str]:
    blow, saving = meeting.blow, meeting.saving
    if blow.save is None:
        return
    if saving is None:
        yield "The save is ignored; --area-saves would count it."
        return
    yield from save_steps(blow, saving, clash)
    results = saving.results(clash.rules)
    if saving.evasion:
        yield _evasion_step(saving, clash)
    if any(each.takes == HALF for each in results):
        how = "rounded down, before any defence" if clash.rules.rounds_down else "before it is reduced"
        then = "" if 2 * worked.halved == worked.mean else f" (each roll is halved, {how})"
        yield f"Half damage: {number(worked.halved)}{then}"
    means = {NOTHING: NOTHING, HALF: worked.halved, WHOLE: worked.mean, DOUBLE: worked.doubled}
    working = " + ".join(f"{percent(each.chance)} x {number(means[each.takes])}" for each in results)
    yield f"One blow: {working} = {number(worked.expected)}"


def _evasion_step(saving: Saving, clash: Clash) -> str:
    halves = any(each.takes == HALF for each in saving.results(clash.rules))
    return "Evasion: a success takes nothing" + ", and a failure half" * halves + "."
