"""A blow's damage sorted by type, since a defence meets each type's total by itself."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from battlesheet.engine.blow.dice import Roll
from battlesheet.model import ENERGY_TYPES, PHYSICAL_TYPES, Blow, Clause, Dice, Extra, Kind, Save, When
from battlesheet.model.attacks import OPPOSITES
from battlesheet.model.defences import DAMAGE_CLASSES
from battlesheet.model.rules import Critical, Incorporeal, RuleSet

DEATH, GHOST_TOUCH, PRECISION = "death", "ghost touch", "precision"
DAMAGE_NAMES = (*PHYSICAL_TYPES, *ENERGY_TYPES, *DAMAGE_CLASSES)
ALIGNMENT_TAGS = frozenset([*OPPOSITES, "neutral"])
WHENS = (When.ALWAYS, When.ALLY, When.CHARGE)  # in the order in which their dice are pooled


@dataclass(frozen=True)
class Part:
    damage_type: str | None
    meets_dr: bool
    names: tuple[str, ...] = ()  # its type and classes: what a resistance or a weakness may name
    qualities: frozenset[str] = frozenset()  # the blow's and its own type: what an exception may name
    is_own: bool = False  # it has the weapon's own dice
    after_save: bool = False  # it follows a hit and allows a save of its own
    subtracted: tuple[Extra, ...] = ()
    sneak: tuple[Extra, ...] = ()
    added: tuple[Extra, ...] = ()
    versus: Extra | None = None
    on_critical: tuple[Extra, ...] = ()

    @property
    def type_is_unknown(self) -> bool:
        """It is of one of the physical types, and so meets the defences that all three share."""
        return self.damage_type is None and "physical" in self.names

    @property
    def possible_types(self) -> tuple[str, ...]:
        return PHYSICAL_TYPES if self.type_is_unknown else (self.damage_type,) if self.damage_type else ()


class Conditions(NamedTuple):
    """What the attacker, its target and their situation do to a blow's dice."""

    holding: frozenset[When] = frozenset([When.ALWAYS])
    damage_bonus: int = 0
    bonus_dice: tuple[int, ...] = ()  # the sides of each die that is added, or with a minus subtracted
    multiplier: int = 1  # of the weapon's dice and modifier, on any hit
    bane: bool = False  # the target is of the kind that the blow has extra dice against
    weakened: bool = False
    precision_apart: bool = False  # the target has a defence that meets sneak dice by themselves


def save_of(blow: Blow) -> Save | None:
    """Its own, or else the one against the damage that follows its hit."""
    return blow.save or next((extra.save for extra in blow.extras if extra.save), None)


def has_sneak(blow: Blow, holding: Collection[When] = WHENS) -> bool:
    return any(extra.sneak and extra.when in holding for extra in blow.extras)


def fells_undead(blow: Blow) -> bool:
    """Whether Undead Fortitude is of no use against it."""
    return "radiant" in (blow.damage_type, *(extra.damage_type for extra in blow.extras))


def _empty_part(blow: Blow, damage_type: str | None, is_own: bool = False, after_save: bool = False) -> Part:
    own = [damage_type] if damage_type else []
    physical = damage_type in PHYSICAL_TYPES if damage_type else not blow.spell
    names = (*own, "all", *["physical"] * physical, *["area"] * (is_own and blow.kind is Kind.AREA))
    meets_dr = physical and not (blow.spell or after_save)
    return Part(damage_type, meets_dr, names, blow.qualities.union(own), is_own, after_save)


@lru_cache(maxsize=4096)
def parts_of(blow: Blow, rules: RuleSet, precision_apart: bool = False) -> tuple[Part, ...]:
    """The weapon's own part comes first. Physical damage that is one sum is of the first type named."""
    types = (blow.damage_type, *(extra.damage_type or blow.damage_type for extra in blow.extras))
    first = next((each for each in types if each not in ENERGY_TYPES), None)

    def family(damage_type: str | None) -> str:
        is_apart = rules.physical_types_apart and first not in (None, damage_type)
        return damage_type if damage_type and (is_apart or damage_type in ENERGY_TYPES) else "physical"

    parts = {(family(blow.damage_type), False): _empty_part(blow, blow.damage_type, is_own=True)}
    fatal = [Extra(Dice(1, blow.fatal), on_critical=True)] * bool(blow.fatal)
    for extra in (*blow.extras, *fatal):
        damage_type, after_save = extra.damage_type or blow.damage_type, bool(extra.save and not blow.save)
        key = (family(damage_type), after_save)
        part = parts.get(key) or _empty_part(blow, damage_type, after_save=after_save)
        part = replace(part, meets_dr=part.meets_dr and key[0] == "physical")
        if extra.subtracted:
            part = replace(part, subtracted=(*part.subtracted, extra))
        elif extra.sneak:
            part = replace(part, sneak=(*part.sneak, extra))
        elif extra.on_critical:
            part = replace(part, on_critical=(*part.on_critical, extra))
        elif extra.versus:
            part = replace(part, versus=extra)
        else:
            part = replace(part, added=(*part.added, extra))
        parts[key] = part
    own, *others = parts.values()
    if precision_apart:
        precision = Part(None, False, (PRECISION,), blow.qualities, sneak=own.sneak)
        return (replace(own, sneak=()), *others, precision)
    return (own, *others)


def rend_part(blow: Blow) -> Part | None:
    if blow.rend is None or blow.kind is not Kind.WEAPON:
        return None
    return replace(_empty_part(blow, blow.rend.damage_type or blow.damage_type), added=(blow.rend,))


def roll_of(extra: Extra) -> Roll:
    return Roll(_dice([extra]), extra.modifier)


def _dice(extras: Iterable[Extra], again: int = 1) -> tuple[Dice, ...]:
    return tuple(Dice(e.dice.count * again, e.dice.sides) for e in extras if e.dice.count)


@lru_cache(maxsize=16_384)
def rolls_of(
    blow: Blow,
    rules: RuleSet,
    conditions: Conditions,
    *,
    sneak: bool = True,
    multiplied: bool = False,
    on_critical: bool = False,
) -> tuple[Roll, ...]:
    """The roll of each of the blow's parts. A critical is `multiplied`, and has the dice `on_critical`."""

    def holding(extras: tuple[Extra, ...]) -> list[Extra]:
        return [e for when in WHENS if when in conditions.holding for e in extras if e.when is when]

    rolls = []
    for part in parts_of(blow, rules, conditions.precision_apart):
        critical = rules.critical if multiplied and not part.after_save else None
        twice = 2 if critical is Critical.DICE_TWICE else 1
        sneaking = holding(part.sneak * sneak)
        added = [*holding(part.added), *([part.versus] if part.versus and conditions.bane else [])]
        if part.is_own:
            roll = _own_roll(blow, rules, conditions, critical, on_critical, part.subtracted, sneaking)
        else:
            roll, added = Roll(), added + sneaking
        roll = roll.plus(_dice(added, twice), sum(e.modifier for e in added))
        if rules.critical is Critical.DOUBLED:
            roll = roll.as_one(times=2 if critical else 1)
        burst = part.on_critical * on_critical
        rolls.append(roll.plus(_dice(burst), sum(e.modifier for e in burst)))
    return tuple(rolls)


def _own_roll(
    blow: Blow,
    rules: RuleSet,
    conditions: Conditions,
    critical: Critical | None,
    on_critical: bool,
    subtracted: tuple[Extra, ...],
    sneaking: list[Extra],
) -> Roll:
    """All that is summed before a low roll is raised to the least damage."""
    twice = 2 if critical is Critical.DICE_TWICE else 1
    # Multipliers add: double and triple make four times.
    times = conditions.multiplier + (blow.multiplier - 1 if critical is Critical.WEAPON_AGAIN else 0)
    own = blow.bloodied if conditions.weakened and blow.bloodied else Extra(blow.dice, blow.modifier)
    sides = blow.fatal if on_critical and blow.fatal else own.dice.sides
    dice = (
        _dice([Extra(Dice(own.dice.count, sides))], times * twice)
        + _dice(subtracted)
        + _dice(sneaking, twice)
    )
    dice += tuple(Dice(twice if sides > 0 else 1, abs(sides)) for sides in conditions.bonus_dice)
    modifier = (own.modifier + conditions.damage_bonus) * times + sum(e.modifier for e in sneaking)
    # Taking off 1d8 is the same as adding 1d8 − 9.
    modifier -= sum(e.dice.count * (e.dice.sides + 1) for e in subtracted)
    modifier -= sum(1 - sides for sides in conditions.bonus_dice if sides < 0)
    # A blow with no damage of its own, such as a net, is not raised to 1.
    harms = blow.kind is Kind.WEAPON and (own.dice.count or own.modifier)
    return Roll(dice, modifier, rules.least_damage if harms else 0)


def overcomes(qualities: frozenset[str], clause: Clause) -> bool:
    return any(needed <= qualities for needed in clause)


def weakness_to_qualities(weaknesses: Mapping[str, int], qualities: frozenset[str]) -> int:
    """The greatest to what the weapon is, such as silver, and not to the damage that it deals."""
    return max((weaknesses.get(each, 0) for each in qualities if each not in DAMAGE_NAMES), default=0)


class Resisted(IntEnum):
    AS_WRITTEN = 0
    NOT_AT_ALL = 1
    BY_HALF = 2  # an immunity that the blow overcomes, with a resistance behind it


def resisted(qualities: frozenset[str], unless: Clause, only: Clause) -> Resisted:
    """How a resistance with these two clauses meets a blow. An empty clause is none."""
    if not unless:
        return Resisted.AS_WRITTEN if not only or overcomes(qualities, only) else Resisted.NOT_AT_ALL
    if not overcomes(qualities, unless):
        return Resisted.AS_WRITTEN
    return Resisted.BY_HALF if overcomes(qualities, only) else Resisted.NOT_AT_ALL


def _is_magical(blow: Blow) -> bool:
    return blow.spell or "magic" in blow.qualities


def _is_corporeal(blow: Blow, damage_type: str | None, rules: RuleSet) -> bool:
    return GHOST_TOUCH not in blow.qualities and damage_type not in rules.harms_incorporeal


def ignored_by_incorporeal(blow: Blow, rules: RuleSet) -> Fraction:
    """The chance of that, which goes by the blow's own type of damage."""
    if blow.kind is Kind.ESTIMATE or not _is_corporeal(blow, blow.damage_type, rules):
        return Fraction(0)
    if blow.kind in (Kind.KILL, Kind.MIND):
        return Fraction(rules.incorporeal_ignores_effects, 2)
    if rules.incorporeal in (Incorporeal.AS_PRINTED, Incorporeal.RESISTS_NONMAGICAL):
        return Fraction(0)
    return Fraction(rules.incorporeal is Incorporeal.HALF_CHANCE, 2) if _is_magical(blow) else Fraction(1)


def halved_by_incorporeal(blow: Blow, part: Part, rules: RuleSet) -> bool:
    halves = Incorporeal.HALF_DAMAGE if _is_magical(blow) else Incorporeal.RESISTS_NONMAGICAL
    return rules.incorporeal is halves and _is_corporeal(blow, part.damage_type or blow.damage_type, rules)


class Alignment(IntEnum):
    """Of a target, to a blow that is meant for one alignment."""

    MEANT = 0
    NEUTRAL = 1
    OPPOSITE = 2


def alignment_to(tags: frozenset[str], against: str) -> Alignment:
    """A group whose tags give no alignment is taken to be what the spell was cast for."""
    if not against or against in tags or not tags & ALIGNMENT_TAGS:
        return Alignment.MEANT
    return Alignment.OPPOSITE if OPPOSITES[against] in tags else Alignment.NEUTRAL
