"""Damage to casualties, in one round."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from battlesheet.workbook.grid.formulas import (
    AND,
    IF,
    INT,
    MAX,
    MIN,
    OR,
    ROUND,
    ROUNDUP,
    Const,
    Expr,
    without_noise,
)
from battlesheet.workbook.grid.tables import Column, Table

NEVER = "never"
ZERO: Expr = Const(0)
Step = Callable[[str, Expr], Column]


@dataclass(frozen=True)
class Ranks:
    """The engine's Ranks."""

    members: Expr
    damage: Expr
    wounded: Expr = ZERO
    wound: Expr = ZERO


@dataclass(frozen=True)
class Hardiness:
    hp: Expr
    keeps_wounds: Expr
    tracks: Expr  # the Remainder setting


@dataclass(frozen=True)
class Losses:
    damage: Expr
    area: Expr = ZERO
    caught: Expr = ZERO  # 0 for those who keep their wounds
    killed: Expr = ZERO
    regeneration: Expr = ZERO
    blasts: Expr = ZERO  # area damage that neither `damage` nor `area` has in it


def quotient(top: Expr, bottom: Expr | int = 1) -> Expr:
    return INT(without_noise(top / bottom))


def nearest(amount: Expr) -> Expr:
    return ROUND(without_noise(amount), 0)


def area_damage(caught: Expr, killed: Expr, fells: Expr, wounds: Expr, hp: Expr) -> Expr:
    """`fells` and `wounds` are of one unhurt member."""
    return killed * hp + IF(killed < caught, nearest((caught - killed) * wounds / (1 - fells)), 0)


class Suffering:
    """Areas strike, weapons finish the wounded first, and the survivors regenerate."""

    def __init__(
        self, step: Step, ranks: Ranks, losses: Losses, body: Hardiness, *, brief: bool = False
    ) -> None:
        """`brief` gives regeneration no column of its own."""
        hp, keeps, damage = body.hp, body.keeps_wounds, losses.damage
        if losses.caught.everywhere != 0:
            ranks = _caught_in_areas(step, ranks, losses, hp)
            damage -= IF(losses.caught > 0, losses.area, 0)
        members, wounded, wound, regeneration = ranks.members, ranks.wounded, ranks.wound, losses.regeneration
        borne = step("borne", IF(wounded > 0, MIN(ranks.damage, hp - wound), ranks.damage) + damage)

        def felled(hurt: Expr) -> Expr:
            wounded_first = MIN(hurt / (hp - wound), (hurt + wounded * wound) / hp)
            return MIN(members, quotient(IF(wounded > 0, wounded_first, hurt / hp)))

        hurt = MAX(0, borne)
        restored = (members - IF(wounded > 0, MAX(felled(hurt), wounded), felled(hurt))) * regeneration
        # It does not raise those who were already down.
        of_the_downed = IF(keeps, quotient(MIN(ranks.damage, hurt), hp) * hp, 0)
        hurt = IF(regeneration, MAX(of_the_downed, hurt - restored), hurt)
        if regeneration.everywhere != 0 and not brief:
            hurt = step("after regeneration", hurt)
        self.standing = step("standing", members - felled(hurt))
        fallen = members - self.standing
        left = hurt - fallen * hp + IF(wounded > 0, MIN(fallen, wounded) * wound, 0)
        carried = IF(keeps, hurt, IF(AND(body.tracks, self.standing > 0), MAX(0, left), 0))
        carried = step("carried", without_noise(carried))
        healed = wound - quotient(MAX(0, 0 - borne), wounded) - regeneration
        wound = step("wound", IF(wounded > 0, IF(AND(body.tracks, wounded > fallen), MAX(0, healed), 0), 0))
        wounded = step("wounded", IF(wound > 0, wounded - fallen, 0))
        self.ranks = Ranks(IF(keeps, members, self.standing), carried, wounded, wound)
        # The damage on the member who falls next, or on the last one down.
        self.remainder = IF(
            keeps, IF(members > 0, without_noise(carried - MIN(fallen, members - 1) * hp), 0), carried
        )


def _caught_in_areas(step: Step, ranks: Ranks, losses: Losses, hp: Expr) -> Ranks:
    """An area falls where the last one did, so it catches the wounded first."""

    def if_caught(name: str, formula: Expr, otherwise: Expr = ZERO) -> Column:
        return step(name, IF(losses.caught > 0, formula, otherwise))

    killed = if_caught("killed outright", MIN(losses.killed, losses.caught, ranks.members))
    touched, rest = MIN(losses.caught, ranks.members) - killed, MAX(0, ranks.wounded - killed)
    spread = MAX(0, losses.area + losses.blasts - losses.killed * hp)
    each = if_caught("on each", IF(touched > 0, nearest(spread / touched), 0))
    twice = MIN(rest, touched)
    finished = IF(ranks.wound + each >= hp, twice, 0)
    dead = IF(each >= hp, touched, finished)
    members = if_caught("after areas", ranks.members - killed - dead, ranks.members)
    dead = ranks.members - killed - members
    wounded = if_caught("wounded by areas", rest + IF(each > 0, touched - twice, 0) - dead, ranks.wounded)
    borne = (rest - finished) * ranks.wound + (touched - dead) * each
    wound = if_caught("wound of areas", IF(wounded > 0, nearest(borne / wounded), 0), ranks.wound)
    return Ranks(members, ranks.damage, wounded, wound)


@dataclass(frozen=True)
class Victim:
    """A target as it stands. Its members are those standing on the field, and its damage its remainder."""

    ranks: Ranks
    body: Hardiness
    regeneration: Expr
    hp_left: Expr

    @property
    def standing(self) -> Expr:
        return self.ranks.members

    def hp_met(self, attackers: Expr) -> Expr:
        """What the members whom these attackers strike have left, on average."""
        wounded, wound = self.ranks.wounded, self.ranks.wound
        return self.body.hp - IF(
            wounded * attackers > 0, quotient(wound * MIN(wounded, attackers), attackers), 0
        )


class Toll:
    """What these losses would do to the victim in one round, and how many such rounds would destroy it."""

    def __init__(
        self, steps: Table, name: str, victim: Victim, losses: Losses, stops_regeneration: Expr
    ) -> None:
        damage, standing, hp = losses.damage, victim.standing, victim.body.hp

        def step(what: str, formula: Expr) -> Column:
            return steps.step(f"{name}: {what}", IF(damage > 0, formula, 0))

        regeneration = step("regeneration", IF(stops_regeneration, 0, victim.regeneration))
        after = Suffering(step, victim.ranks, replace(losses, regeneration=regeneration), victim.body)
        self.fallen, self.left_over = (
            step("fells", standing - after.standing),
            step("leaves", after.remainder),
        )

        to_go = without_noise(victim.hp_left - damage)
        net = damage - regeneration * MAX(0, standing - quotient(victim.ranks.damage + damage, hp))
        worn_down = IF(net > 0, 1 + ROUNDUP(without_noise(to_go / net), 0), NEVER)
        picked_off = IF(self.fallen > 0, ROUNDUP(without_noise(standing / self.fallen), 0), NEVER)
        self.rounds = IF(
            to_go <= 0, 1, IF(OR(victim.body.tracks, victim.body.keeps_wounds), worn_down, picked_off)
        )
