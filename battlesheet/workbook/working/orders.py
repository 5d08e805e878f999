"""The damage of a group that makes one attack against one target."""

from collections.abc import Callable
from dataclasses import dataclass

from battlesheet.workbook import inputs
from battlesheet.workbook.grid.formulas import AND, IF, MIN, NOT, Const, Expr, Term
from battlesheet.workbook.grid.tables import Column, Table
from battlesheet.workbook.working.group_facts import Lookup
from battlesheet.workbook.working.strike import Facts, Strike
from battlesheet.workbook.working.wounds import (
    ZERO,
    Hardiness,
    Losses,
    Ranks,
    Toll,
    Victim,
    area_damage,
    nearest,
    quotient,
)

_NONE = Const(-1)


@dataclass(frozen=True)
class Chosen:
    """How an order reads its attack. Each gives 0 where no attack is chosen."""

    fact: Callable[[Column], Expr]  # about its first blow
    first: Callable[[Column], Expr]  # a result of its first blow
    total: Callable[[Column], Expr]  # a result summed over its blows


def victim(facts: Facts, target: Lookup) -> Victim:
    groups = facts.groups
    return Victim(
        Ranks(*map(target, (groups.on_field, groups.remainder, groups.wounded, groups.wound))),
        Hardiness(target(groups.hp, 1), target(groups.keeps_wounds), facts.clean(inputs.REMAINDER)),
        target(groups.regeneration),
        target(groups.hp_left),
    )


class Order:
    def __init__(
        self,
        facts: Facts,
        strike: Strike,
        steps: Table,
        chosen: Chosen,
        attackers: Expr,
        *,
        agreed: Expr = _NONE,
        cleaves: Expr = ZERO,
    ) -> None:
        """`agreed` is below 0 where none is typed."""
        self._facts, self._steps, scope = facts, steps, strike.scope
        self.strike, self.chosen, self.attackers = strike, chosen, attackers
        self.target, self.is_agreed = victim(facts, scope.target), agreed >= 0
        self.expected = self._step(
            "Expected damage", IF(self.is_agreed, agreed, chosen.total(strike.expected))
        )
        self.approximate = AND(NOT(self.is_agreed), chosen.total(strike.approximate) > 0)
        wastes = AND(facts.clean(inputs.OVERKILL), self.expected > 0)
        self.wasted = self._as_written("Wasted", IF(wastes, chosen.total(strike.wasted) / self.expected, 0))
        self._hits = self._as_written("Hits", chosen.fact(facts.blows.hits))
        self._add_saves()
        self._add_damage(cleaves)
        self.stops_regeneration = self._as_written(
            "Stops regeneration", IF(self.damage > 0, chosen.total(strike.stops_regeneration), 0)
        )
        self.toll = Toll(steps, f"{scope.prefix}Damage", self.target, self.losses, self.stops_regeneration)
        fallen = self.toll.fallen
        self.would_kill = self._step(
            "Would kill", IF(self.slain > 0, MIN(self.target.standing, fallen + self.slain), fallen)
        )

    def _step(self, name: str, formula: Term) -> Column:
        return self._steps.step(self.strike.scope.prefix + name, formula)

    def _as_written(self, name: str, value: Expr) -> Column:
        """Agreed damage replaces all that the attack would do."""
        return self._step(name, IF(self.is_agreed, 0, value))

    def _add_damage(self, cleaves: Expr) -> None:
        facts, strike, chosen, target, attackers = (
            self._facts,
            self.strike,
            self.chosen,
            self.target,
            self.attackers,
        )
        blows, hp, hits = facts.blows, target.body.hp, self._hits
        feats = strike.scope.attacker(facts.groups.offence) * strike.scope.target(facts.groups.defence)

        def rounded(amount: Expr) -> Expr:
            return IF(target.standing > 0, nearest(amount * (1 - self.wasted) * feats), 0)

        damage = rounded(self.expected * attackers)
        if cleaves.everywhere != 0:
            earned = attackers * chosen.first(strike.phit) * (1 - chosen.first(strike.miss_chance))
            if not facts.frame.rules.cleave_follows_a_hit:
                earned = MIN(
                    attackers,
                    target.standing,
                    quotient(target.ranks.damage + self._step("Before Cleave", damage), hp),
                )
            earned = self._as_written("Cleaves", IF(AND(cleaves, chosen.fact(blows.melee)), earned, 0))
            damage = rounded(self.expected * attackers + IF(earned > 0, earned * chosen.first(strike.one), 0))
        if hits.everywhere == 0:
            self.damage, self.losses = (damage := self._step("Damage", damage)), Losses(damage)
            return

        each_catches = MIN(hits, target.standing)
        wounds = AND(
            facts.frame.base.settings.areas_wound, facts.clean(inputs.OVERKILL), NOT(target.body.keeps_wounds)
        )
        is_spread = IF(hits > 1, chosen.fact(blows.may_spread), chosen.fact(blows.area))
        by_area = self._step("Wounds by area", IF(AND(hits > 0, wounds), is_spread, 0))
        caught = self._step(
            "Caught in all", IF(by_area, nearest(attackers * each_catches * chosen.first(strike.made)), 0)
        )

        def on_each(of_others: Column, of_first: Column) -> Expr:
            others = chosen.first(of_others)
            twice = chosen.fact(blows.first_twice)
            return others + IF(twice, (chosen.first(of_first) - others) / each_catches, 0)

        fells = self._step("Fells", IF(caught, on_each(strike.fells, strike.fells_first), 0))
        killed = self._step("Killed", IF(caught, nearest(caught * fells), 0))
        wound = on_each(strike.wounds, strike.wounds_first) * feats
        area = self._step("Area damage", IF(caught, area_damage(caught, killed, fells, wound, hp), 0))
        pooled = self._step("Before the cap", damage)
        capped = MIN(pooled, nearest(IF(self.kills, self._saved, each_catches * attackers) * hp))
        self.damage = self._step("Damage", IF(hits > 0, IF(by_area, area, capped), pooled))
        self.losses = Losses(
            self.damage, area, self._step("Caught and hurt", IF(area > 0, caught, 0)), killed
        )

    def _add_saves(self) -> None:
        blows, strike, chosen, standing = self._facts.blows, self.strike, self.chosen, self.target.standing
        self.kills = self._as_written("Is a quick kill", chosen.fact(blows.kills))
        self.charms = self._as_written("Alters minds", chosen.fact(blows.charms))
        self.save_needs = self._step(
            "Save needs", IF(self.kills + self.charms, chosen.first(strike.save_needs), 0)
        )
        fails = IF(self.save_needs > 0, chosen.first(strike.fails), 0)
        exposed = IF(self._hits > 0, MIN(standing, self._hits * self.attackers), standing)
        failed = self._step("Fail the save", IF(self.attackers > 0, quotient(fails * exposed), 0))
        self.slain = self._step("Slain", self.kills * failed)
        self._saved = exposed - failed
        self.would_affect = self._step("Would affect", self.charms * failed)
