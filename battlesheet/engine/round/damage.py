"""What a group deals when so many of it make one attack against one target."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from battlesheet.engine.blow.attack import AttackResult
from battlesheet.engine.blow.clash import FACE, ONE, ZERO, Clash
from battlesheet.engine.blow.overkill import area_toll, loses_overkill, wasted_share
from battlesheet.engine.round.arithmetic import EXACT, Arithmetic, Number, nearest
from battlesheet.engine.round.regeneration import dealt_by, stoppers
from battlesheet.engine.round.wounds import (
    Hardiness,
    Losses,
    Ranks,
    area_damage,
    hp_left,
    standing_of,
    suffer,
)
from battlesheet.model import Blow, Group, Kind


@dataclass(frozen=True)
class Victim:
    """A target as it stands. One that is off the field has no members."""

    ranks: Ranks
    body: Hardiness
    regeneration: int = 0

    @property
    def standing(self) -> int:
        standing: int = standing_of(EXACT, self.ranks, self.body)
        return standing

    @property
    def hp_left(self) -> Fraction:
        return Fraction(hp_left(EXACT, self.ranks, self.body.hp))

    @property
    def remainder(self) -> Fraction:
        return Fraction(self.ranks.damage - (self.ranks.members - self.standing) * self.body.hp)


@dataclass(frozen=True)
class OrderResult:
    attackers: int | Fraction = 0  # a fraction where they share the room with others
    expected: Fraction = ZERO
    losses: Losses = Losses()
    slain: int = 0
    would_affect: int = 0
    would_kill: int = 0
    left_over: Fraction = ZERO
    capped: bool = False  # those caught by `hits` have fewer hit points than it would deal
    wasted: Fraction = ZERO  # the share of the damage that is lost to overkill
    stops_regeneration: bool = False

    @property
    def damage(self) -> int:
        return int(self.losses.damage)


def give_order(
    group: Group,
    result: AttackResult | None,
    attackers: int | Fraction,
    able: int,
    clash: Clash,
    target: Victim,
    agreed: Fraction | None = None,
    cleaves: bool = False,
) -> OrderResult:
    """`able` are all of the group who could attack. `agreed` replaces all that the attack would do."""
    expected = agreed if agreed is not None else result.expected if result else ZERO
    wasted = wasted_by(result, clash, target, able) if result and agreed is None else ZERO
    standing, hp, feats = target.standing, target.body.hp, feats_factor(group, clash.target)
    if not (attackers and standing):
        return OrderResult(attackers, expected, wasted=wasted)
    counted = feats * (1 - wasted)
    losses, capped, stops, failed = Losses(nearest(EXACT, expected * attackers * counted)), False, False, 0

    if result and agreed is None:
        blow, first, harmed = result.attack.blows[0], result.blows[0], result.caught * attackers
        if blow.kind in (Kind.KILL, Kind.MIND):
            exposed = min(standing, result.hits * attackers) if result.hits else standing
            failed = floor(first.fails * exposed)
            if blow.kind is Kind.MIND:
                return OrderResult(attackers, would_affect=failed)
            harmed = exposed - failed
        if cleaves and blow.kind is Kind.WEAPON and not blow.ranged:
            earned: Fraction | int = attackers * first.phit * (1 - first.miss_chance)
            if not clash.rules.cleave_follows_a_hit:
                earned = min(attackers, standing, (target.remainder + losses.damage) // hp)
            losses = Losses(nearest(EXACT, (expected * attackers + earned * first.expected) * counted))
        if wounds_by_area(blow, result.hits, clash):
            caught = nearest(EXACT, attackers * result.caught * result.made[0])
            fells, wounds = toll_on_each(result, hp)
            killed, damage = area_damage(EXACT, caught, fells, wounds * feats, hp)
            losses = Losses(damage, damage, caught if damage else 0, killed)
        elif result.hits and losses.damage > (most := nearest(EXACT, harmed * hp)):
            losses, capped = Losses(most), True
        made = (blow for blow, times in zip(result.attack.blows, result.made, strict=True) if times)
        stops = losses.damage > 0 and any(stoppers(clash.target) & dealt_by(blow) for blow in made)
    fallen, left_over = toll(target, losses, stops)
    would_kill = min(standing, fallen + failed)
    return OrderResult(attackers, expected, losses, failed, 0, would_kill, left_over, capped, wasted, stops)


def toll_on_each(result: AttackResult, hp: int) -> tuple[Fraction, Fraction]:
    """`area_toll`, as an average over those whom one attacker catches."""
    fells, wounds = area_toll(result.blows[0], hp)
    if result.attack.blows[0].first_twice:
        # Twice the damage fells whomever the damage would fell at half the hit points.
        first_falls, half_its_wounds = area_toll(result.blows[0], (hp + 1) // 2)
        fells += (first_falls - fells) / result.caught
        wounds += (2 * half_its_wounds - wounds) / result.caught
    return fells, wounds


def wounds_by_area(first: Blow, hits: int | None, clash: Clash) -> bool:
    """Otherwise its damage is pooled, and falls on one member after another."""
    # Spells of one target each can all be aimed at the same member.
    is_spread = first.may_spread and (hits or 0) > (first.kind is Kind.AUTO)
    return is_spread and clash.settings.wounds_by_area and not clash.target.keeps_wounds


def hp_met(ops: Arithmetic, ranks: Ranks, hp: Number, attackers: Number) -> Number:
    """What the members whom these attackers strike have left, on average, since the wounded come first."""
    return hp - ops.quotient(ranks.wound * ops.minimum(ranks.wounded, attackers), attackers)


def wasted_by(result: AttackResult, clash: Clash, target: Victim, able: int) -> Fraction:
    return share_wasted(result, clash, target.standing, hp_met(EXACT, target.ranks, target.body.hp, able))


def share_wasted(result: AttackResult, clash: Clash, standing: int, met: int) -> Fraction:
    settings, hp, lost = clash.settings, clash.target.hp, ZERO
    if not settings.overkill_lost or standing < 2:
        return ZERO
    for blow, worked, expected in zip(result.attack.blows, result.blows, result.by_blow, strict=True):
        if loses_overkill(blow, settings, standing):
            lost += expected * wasted_share(worked, met)
        elif blow.takes_roll and settings.areas_wound and expected:
            fells, wounds = area_toll(worked, hp)
            lost += expected * max(ZERO, 1 - (fells * hp + wounds) / worked.expected)
    return lost / result.expected if lost else ZERO


def feats_factor(group: Group, victim: Group) -> Fraction:
    offensive = group.feats.offensive * group.feats.trained
    defensive = victim.feats.defensive * victim.feats.trained
    return (1 + FACE * offensive) * max(ZERO, 1 - FACE * defensive) if offensive or defensive else ONE


def toll(target: Victim, losses: Losses, stops_regeneration: bool = False) -> tuple[int, Fraction]:
    """The members that these losses would fell in one round, and the remainder that they would leave."""
    if not losses.damage:
        return 0, ZERO
    standing, body = target.standing, target.body
    # Those who are down already have no part in it.
    before = target.ranks._replace(members=standing, damage=target.remainder)
    regeneration = 0 if stops_regeneration else target.regeneration
    after = suffer(EXACT, before, losses._replace(regeneration=regeneration), body)
    left = standing_of(EXACT, after, body)
    down = min(after.members - left, max(0, after.members - 1))
    return standing - left, Fraction(after.damage - down * body.hp)


def rounds_to_destroy(target: Victim, losses: Losses, stops_regeneration: bool = False) -> int | None:
    """None is never. Regeneration is taken to stay at this round's, so for troops this is an upper bound."""
    left, damage, body = target.hp_left, losses.damage, target.body
    if damage >= left:
        return 1
    if not (body.tracks or body.keeps_wounds):
        fallen, _ = toll(target, losses, stops_regeneration)
        return ceil(Fraction(target.standing, fallen)) if fallen else None
    survivors = max(0, target.standing - EXACT.quotient(target.remainder + damage, body.hp))
    net = damage - (0 if stops_regeneration else survivors * target.regeneration)
    return 1 + ceil((left - damage) / net) if net > 0 else None
