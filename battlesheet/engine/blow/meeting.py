"""A blow meeting a target: which of the target's defences bear on it, and how."""

from fractions import Fraction
from typing import NamedTuple

from battlesheet.engine.blow.clash import Clash
from battlesheet.engine.blow.degrees import FACE, ONE, ZERO, Check, Saving, chance_of
from battlesheet.engine.blow.dice import Averager
from battlesheet.engine.blow.parts import (
    DEATH,
    PRECISION,
    Alignment,
    Conditions,
    alignment_to,
    fells_undead,
    has_sneak,
    ignored_by_incorporeal,
    parts_of,
    rend_part,
    save_of,
)
from battlesheet.engine.blow.reductions import Reduction, dr_against, reduction_of
from battlesheet.model import Blow, Cover, Kind, Save, When
from battlesheet.model.rules import RuleSet


class Meeting(NamedTuple):
    """All that decides how one blow goes. It hashes, so that like meetings are worked out once."""

    blow: Blow
    rules: RuleSet
    averager: Averager
    saving: Saving | None = None  # against the whole blow, or against what follows its hit
    ignored: Fraction = ZERO  # the chance that the target's nature or spell resistance stops it outright
    conditions: Conditions = Conditions()
    reductions: tuple[Reduction, ...] = ()  # one for each of the blow's parts
    dr: int = 0  # that the blow does not overcome
    dr_from_expected: int = 0  # the same, where the shortcut takes it off instead of `reductions`
    undead_fortitude: tuple[int, int] | None = None  # the target's hit points and Con save
    typed: Fraction | None = None
    # For a weapon.
    ac: int = 0
    bonus: int = 0
    check: Check = Check()
    fortified: Fraction = ZERO
    loses_sneak: bool = False  # to immunity to criticals
    miss_chance: Fraction = ZERO
    sneak: Fraction = ONE
    rend: Reduction | None = None

    @property
    def lands(self) -> Fraction:
        """The share of hits that are hits after all."""
        return (1 - self.miss_chance) * (1 - self.ignored) if self.miss_chance or self.ignored else ONE

    @property
    def phit(self) -> Fraction:
        return chance_of(self.rules.hit, self.check) if self.blow.kind is Kind.WEAPON else ONE

    @property
    def pcrit(self) -> Fraction:
        return chance_of(self.rules.critical_hit, self.check) if self.blow.kind is Kind.WEAPON else ZERO

    @property
    def confirm(self) -> Fraction:
        return self.phit if self.rules.confirms_criticals else ONE

    @property
    def critical_share(self) -> Fraction:
        """Of its hits, those that are multiplied."""
        return self.pcrit * self.confirm / self.phit * (1 - self.fortified)


def meet(blow: Blow, clash: Clash, roll: Fraction | None = None, sneak: Fraction = ONE) -> Meeting:
    """`roll` replaces the dice of an area or auto blow. `sneak` is the chance that sneak dice are unspent."""
    rules, defences = clash.rules, clash.target.defences
    if blow.kind is Kind.ESTIMATE:
        return Meeting(blow, rules, clash.averager)
    save, ignored = save_of(blow), _ignored(blow, clash)
    unmoved = bool(defences.immune_fortitude and save and save.kind == "fort" and not save.harms_objects)
    saving = _saving(blow, save, clash) if save else None
    if blow.kind in (Kind.KILL, Kind.MIND):
        immune = unmoved or (defences.immune_death if blow.kind is Kind.KILL else defences.immune_mind)
        immune = immune or passes_over(blow, clash)
        return Meeting(blow, rules, clash.averager, None if immune else saving, ignored)

    conditions = _conditions(blow, clash)
    parts = parts_of(blow, rules, conditions.precision_apart)
    armour = dr_against(blow, defences)
    dr = armour if armour and any(part.meets_dr for part in parts) else 0
    shortcut = dr * clash.settings.reduce_from_expected
    reductions: list[Reduction] = []
    for part in parts:
        reduction = reduction_of(blow, part, clash.target, rules, dr - shortcut)
        # Precision damage is of the weapon's type, so immunity to that stops it too.
        stopped = not reductions[0].percent if PRECISION in part.names else part.after_save and unmoved
        reductions.append(reduction.cancelled() if stopped else reduction)
    rises = defences.undead_fortitude and not fells_undead(blow)
    shared = (
        blow,
        rules,
        clash.averager,
        None if blow.save and not clash.settings.area_saves else saving,
        ONE if (unmoved and blow.save) or (defences.immune_death and DEATH in blow.qualities) else ignored,
        conditions,
        tuple(reductions),
        dr,
        shortcut,
        (clash.target.hp, defences.saves.get("fort", 0)) if rises else None,
    )
    if blow.takes_roll:
        return Meeting(*shared, typed=roll)
    ac = defences.touch if blow.touch and defences.touch is not None else defences.ac
    ac += clash.target.orders.ac_bonus + cover_to_ac(blow, clash)
    bonus = blow.bonus + clash.orders.to_hit + sum(clash.bonuses(blow).values())
    needed, rend = ac - bonus + (not clash.settings.ties_hit), rend_part(blow)
    return Meeting(
        *shared,
        ac=ac,
        bonus=bonus,
        check=Check(needed, blow.threat, clash.advantage(blow), clash.orders.to_hit_dice),
        fortified=ONE if defences.immune_criticals else defences.fortification,
        loses_sneak=rules.sneak_needs_criticals and not defences.takes_sneak,
        miss_chance=defences.concealment,
        sneak=ZERO if defences.concealment and rules.sneak_needs_clear_sight else sneak,
        rend=reduction_of(blow, rend, clash.target, rules, armour) if rend else None,
    )


def passes_over(blow: Blow, clash: Clash) -> bool:
    """Whether the target is a swarm, and the blow a spell that has to pick out one creature."""
    return clash.target.defences.swarm and clash.rules.swarms_ignore_targeting and blow.picks_targets


def _ignored(blow: Blow, clash: Clash) -> Fraction:
    target = clash.target
    if passes_over(blow, clash) or alignment_to(target.tags, blow.against) is Alignment.OPPOSITE:
        return ONE
    fades = ignored_by_incorporeal(blow, clash.rules) if target.defences.incorporeal else ZERO
    return fades + (1 - fades) * resists if (resists := spell_resisted(blow, clash)) else fades


def _conditions(blow: Blow, clash: Clash) -> Conditions:
    """What makes no difference to this blow is left out, so that more meetings are alike."""
    situation, defences, is_weapon = clash.situation, clash.target.defences, blow.kind is Kind.WEAPON
    holding = frozenset([When.ALWAYS, *(extra.when for extra in blow.extras if situation.holds(extra.when))])
    resistance = defences.resistances.get(PRECISION)
    guarded = defences.weaknesses.get(PRECISION) or (
        resistance and (resistance.immune or resistance.amount != 0)
    )
    return Conditions(
        holding,
        damage_bonus=clash.orders.damage_bonus * is_weapon,
        bonus_dice=clash.orders.damage_dice * is_weapon,
        multiplier=clash.multiplier(blow),
        bane=any(extra.versus in clash.target.tags for extra in blow.extras),
        weakened=situation.weakened and blow.bloodied is not None,
        precision_apart=bool(guarded) and has_sneak(blow, holding),
    )


def _saving(blow: Blow, save: Save, clash: Clash) -> Saving:
    defences = clash.target.defences
    needed = save.dc - defences.saves.get(save.kind, 0) - cover_to_save(blow, clash)
    favoured = (blow.magical and defences.magic_resistance) or (
        save.kind == "ref" and defences.reflex_advantage
    )
    check = Check(needed, advantage=int(favoured), dice=defences.save_dice)
    return Saving(save, check, clash.target.feats.evasion if save.kind == "ref" and save.half else 0)


def cover_to_ac(blow: Blow, clash: Clash) -> int:
    return _of_cover(clash.rules.cover_to_ac, clash) if blow.ranged else 0


def cover_to_save(blow: Blow, clash: Clash) -> int:
    dodged = blow.kind is Kind.AREA and blow.save and blow.save.kind == "ref"
    return _of_cover(clash.rules.cover_to_saves, clash) if dodged else 0


def _of_cover(bonuses: tuple[int, int], clash: Clash) -> int:
    cover = clash.target.defences.cover
    return 0 if cover is Cover.NONE else bonuses[cover is Cover.THREE_QUARTERS]


def spell_resisted(blow: Blow, clash: Clash) -> Fraction:
    """The chance that the caster level check fails. A natural 1 or 20 counts for no more than its number."""
    if blow.caster_level is None:
        return ZERO
    return FACE * max(0, min(20, clash.target.defences.spell_resistance - blow.caster_level - 1))
