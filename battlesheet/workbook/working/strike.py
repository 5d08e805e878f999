"""One blow against one target. Attacks, second orders, friendly fire and Matchups all use this working."""

from fractions import Fraction

from battlesheet.engine.blow.parts import Alignment
from battlesheet.model.degrees import DOUBLE, HALF, WHOLE
from battlesheet.model.rules import Critical
from battlesheet.workbook import inputs
from battlesheet.workbook.grid.formulas import (
    AND,
    CHOOSE,
    IF,
    MAX,
    MEDIAN,
    MIN,
    NOT,
    OR,
    Expr,
    call,
    term,
    total,
)
from battlesheet.workbook.grid.tables import Range
from battlesheet.workbook.working.chances import Check, chance_of, faces_reaching
from battlesheet.workbook.working.means import BlowMeans, Circumstances, Means
from battlesheet.workbook.working.overkill import area_toll, shrugged_off, wasted_share
from battlesheet.workbook.working.saves import REF, save_shares
from battlesheet.workbook.working.scope import Facts, Scope, Situation
from battlesheet.workbook.working.situation import Situated

__all__ = ["Facts", "Scope", "Situation", "Strike"]


class Strike:
    """Its columns are those of the engine's BlowResult, and all are 0 where there is no target."""

    def __init__(self, facts: Facts, scope: Scope) -> None:
        self._facts, self.scope, self._rules = facts, scope, facts.frame.rules
        blows, groups, blow, target = facts.blows, facts.groups, scope.blow, scope.target
        self._weapon, self._unerring = blow(blows.weapon), blow(blows.unerring)
        self._unmoved = AND(blow(blows.fortitude), target(groups.immune_fortitude))
        self._passes_over = AND(blow(blows.ignored_by_swarms), target(groups.swarm))
        situated = Situated(facts, scope)
        self.made, self.bonus, self.advantage = situated.made, situated.bonus, situated.advantage
        self.multiplier = situated.multiplier
        self._chances()
        self.fortified = scope.result("Fortified", self._weapon * target(groups.fortified))
        self.miss_chance = scope.result("Miss chance", self._weapon * target(groups.simple["concealment"]))
        self.ignored = scope.result("Ignored", self._ignored())
        self._save()
        lands = (1 - self.miss_chance) * (1 - self.ignored)
        has_sneak = OR(
            *(AND(scope.situation.holds(when), blow(has)) for when, has in blows.has_sneak.items())
        )
        self.sneak = scope.result("Sneak share", IF(has_sneak, self._sneak_share(has_sneak, lands), 0))
        self._loses_sneak = AND(self._rules.sneak_needs_criticals, has_sneak, NOT(target(groups.takes_sneak)))

        given = Circumstances(
            self._saves,
            self._shares,
            self._unmoved,
            self.fortified,
            self._loses_sneak,
            has_sneak,
            self.sneak,
            self.multiplier,
        )
        means = BlowMeans(facts, scope, given)
        critical = (self.pcrit if self._rules.confirms_criticals else self.pcrit / self.phit) * (
            1 - self.fortified
        )
        dealt, self.shrugged = shrugged_off(facts, scope, self._add_means(means), self.phit, critical)
        dealt += IF(self.save_needs > 0, (1 - self._shares.fails) * blow(blows.on_save), 0)
        self.one = scope.step("One blow", dealt * lands * (1 - self.shrugged))
        hits = blow(blows.hits)
        self.caught = scope.result("Caught", IF(hits > 0, MIN(hits, target(groups.standing)), 0))
        self.rend = scope.result("Rend", self._hits_twice(lands) * means.rend)
        struck = IF(hits > 0, self.caught + IF(self.caught > 0, blow(blows.first_twice), 0), 1)
        self.expected = scope.step("Expected damage", self.one * self.made * struck + self.rend)
        self.approximate = scope.step("Is approximate", AND(scope.has_target, means.approximate))

        share = wasted_share(
            facts,
            scope,
            one=self.one,
            lands=self.phit * lands * (1 - self.shrugged),
            critical=critical,
            gain=self.crit - self.mean,
            dice_variance=means.variance,
        )
        area = (facts, scope, self._outcomes(dealt), lands * (1 - self.shrugged), means.variance)
        self.fells, self.wounds = area_toll(*area)
        self.fells_first, self.wounds_first = area_toll(*area, twice=True)
        is_lost = AND(
            facts.frame.base.settings.areas_wound,
            self._unerring,
            facts.clean(inputs.OVERKILL),
            target(groups.on_field) > 1,
            self.one > 0,
        )
        share += IF(is_lost, MAX(0, 1 - (self.fells * target(groups.hp, 1) + self.wounds) / self.one), 0)
        self.wasted = scope.step("Damage wasted", self.expected * share)
        stops = IF(
            AND(self.made > 0, target(groups.regeneration)),
            blows.stops.answer(target(groups.stopped_by), blow(blows.stops.case)),
            0,
        )
        self.stops_regeneration = scope.result("Stops regeneration", IF(blow(blows.stops.case), stops, 0))

    def _outcomes(self, dealt: Expr) -> dict[Fraction, tuple[Expr, Expr]]:
        """Of an area or auto blow: the chance and the mean of each share of the damage that can be taken."""
        shares, saves, kept = self._shares, self._saves, term(1)
        if self._facts.frame.base.settings.reduce_from_expected:
            blended = IF(saves, shares.blend(self.mean, self.halved, self.doubled), self.mean)
            kept = self.scope.step(
                "Share that DR leaves", IF(AND(self._unerring, blended > 0), dealt / blended, 0)
            )
        return {
            WHOLE: (IF(saves, shares.whole, 1), self.mean * kept),
            HALF: (IF(saves, shares.halved, 0), self.halved * kept),
            DOUBLE: (IF(saves, shares.doubled, 0), self.doubled * kept),
        }

    def _add_means(self, means: BlowMeans) -> Expr:
        """Returns the expected damage of a blow that is neither concealed nor ignored."""
        blows, scope, blow, parts = self._facts.blows, self.scope, self.scope.blow, means.parts
        estimate = blow(blows.middle)
        self.average = scope.result("Average", means.average + estimate)
        self.dr = scope.step("DR", total(part.dr for part in parts))  # one part at most meets it
        self.mean = scope.result("Mean", total(part.mean for part in parts) + estimate)
        crit = total(part.crit for part in parts)
        if self._rules.critical is Critical.MULTIPLY_MEAN:
            bursts = OR(*(blow(part.bursts) for part in blows.parts))
            crit = IF(bursts, crit, blow(blows.multiplier) * self.mean)
        self.crit = scope.result("Crit", self._weapon * crit)
        plain = IF(self._loses_sneak, total(part.plain for part in parts), self.mean)
        self.plain = scope.result("Mean without criticals", IF(self.fortified > 0, plain, 0))
        self.burst = scope.result("Critical adds if immune", total(part.burst for part in parts))
        self.halved = scope.result("Mean halved", IF(self._saves, total(part.halved for part in parts), 0))
        self.doubled = scope.result("Mean doubled", IF(self._saves, total(part.doubled for part in parts), 0))

        if self._facts.frame.base.settings.reduce_from_expected:
            whole_parts = (
                scope.step(f"Part {n} before DR", self._expected(p)) for n, p in enumerate(parts, 1)
            )
            expected = total(
                IF(p.dr, MAX(0, each - p.dr), each) for p, each in zip(parts, whole_parts, strict=True)
            )
            return expected + self.phit * estimate
        whole = Means(self.dr, self.mean, self.crit, self.plain, self.burst, self.halved, self.doubled)
        return IF(blow(blows.estimate), self.phit * self.mean, self._expected(whole))

    def _chances(self) -> None:
        blows, groups, scope = self._facts.blows, self._facts.groups, self.scope
        rules, weapon, blow, target = self._rules, self._weapon, scope.blow, scope.target
        ac = IF(blow(blows.touch), target(groups.touch), target(groups.ac))
        ac += IF(blow(blows.melee), 0, target(groups.cover_to_ac))
        self.ac = scope.result("Target AC", IF(weapon, ac, 0))

        def step(name: str, formula: Expr) -> Expr:
            return scope.step(name, IF(weapon, formula, 0))

        faces = 20 + self._facts.clean(inputs.TIES_HIT) - (self.ac - self.bonus)
        dice = groups.to_hit_dice and groups.to_hit_dice.through(scope.attacker)
        check = Check(faces, blow(blows.threat), self.advantage, dice)
        phit = chance_of("Phit", rules.hit, check, step)
        self.phit = scope.result("Phit", IF(weapon, phit, self._unerring + blow(blows.chance)))
        self.pcrit = scope.result("Pcrit", IF(weapon, chance_of("Pcrit", rules.critical_hit, check, step), 0))
        self._confirmed = self.pcrit * self.phit if rules.confirms_criticals else self.pcrit

    def _ignored(self) -> Expr:
        blows, groups, blow, target = (
            self._facts.blows,
            self._facts.groups,
            self.scope.blow,
            self.scope.target,
        )
        ignored = target(groups.incorporeal) * blow(blows.ignored_by_incorporeal)
        level, resistance = blow(blows.caster_level), target(groups.spell_resistance)
        resisted = IF(
            AND(blow(blows.has_caster_level), resistance > 0), MEDIAN(0, resistance - level - 1, 20) / 20, 0
        )
        return IF(
            OR(
                AND(self._unerring, blow(blows.has_own_save), self._unmoved),
                AND(blow(blows.death), target(groups.immune_death)),
                self._passes_over,
                self._facts.is_aligned(self.scope, Alignment.OPPOSITE),
            ),
            1,
            ignored + (1 - ignored) * resisted,
        )

    def _save(self) -> None:
        blows, groups, scope = self._facts.blows, self._facts.groups, self.scope
        blow, target = scope.blow, scope.target
        save, is_own = blow(blows.save), blow(blows.has_own_save)
        used = [
            target(column) if place in blows.save.known else 0 for place, column in enumerate(groups.saves, 1)
        ]
        counts = OR(
            NOT(is_own),
            AND(self._unerring, self._facts.clean(inputs.AREA_SAVES)),
            AND(blow(blows.kills), NOT(OR(target(groups.immune_death), self._unmoved, self._passes_over))),
            AND(blow(blows.charms), NOT(OR(target(groups.immune_mind), self._unmoved))),
        )
        cover = IF(AND(blow(blows.area), is_own, save.equals(REF)), target(groups.cover_to_saves), 0)
        faces = scope.step(
            "Faces that save", IF(save > 0, 21 - blow(blows.dc) + CHOOSE(save + 1, 0, *used) + cover, 0)
        )
        favoured = OR(
            AND(blow(blows.magical), target(groups.magic_resistance)),
            AND(save.equals(REF), target(groups.reflex_advantage)),
        )
        dice = groups.save_dice and groups.save_dice.through(target)
        check = Check(faces, advantage=scope.step("Save has advantage", favoured), dice=dice)
        needs = 21 - faces_reaching(self._rules.passed_save, check)
        self.save_needs = scope.result("Save needs", IF(AND(save > 0, counts), needs, 0))
        self._saves = AND(self._unerring, is_own, self.save_needs > 0)

        def step(name: str, formula: Expr) -> Expr:
            return scope.step(name, IF(self.save_needs > 0, formula, 0))

        half, basic = blow(blows.save_halves), blow(blows.save_is_basic)
        evasion = IF(AND(save.equals(REF), half), target(groups.evasion), 0)
        self._shares = save_shares(self._rules, check, step, half=half, basic=basic, evasion=evasion)
        works = IF(OR(blow(blows.kills), blow(blows.charms)), 1 - self.ignored, 1)
        self.fails = scope.step("Save fails", IF(self.save_needs > 0, self._shares.fails * works, 0))

    def _sneak_share(self, has_sneak: Expr, lands: Expr) -> Expr:
        """The share of a blow's hits that get its sneak dice."""
        blows, scope, rules = self._facts.blows, self.scope, self._rules
        in_sight = IF(AND(rules.sneak_needs_clear_sight, self.miss_chance > 0), 0, 1)
        if not rules.sneak_once_a_turn or has_sneak.everywhere == 0:
            return in_sight
        # The first hit takes them, so a blow has them only if all before it missed.
        made, hits = self.made, self.phit * lands
        all_miss = scope.result("All miss", IF(AND(has_sneak, made > 0), call("POWER", 1 - hits, made), 1))
        after = scope.steps.declare(f"{scope.prefix}Sneak dice unspent", [None] * len(scope.steps.axis))
        before = IF(scope.blow(blows.first), 1, Range(after, after, "previous"))
        scope.steps.define(after, IF(scope.has_target, before * all_miss, 0))
        return in_sight * before * IF(made * hits > 0, (1 - all_miss) / (made * hits), 1)

    def _hits_twice(self, lands: Expr) -> Expr:
        hits = self.phit * lands
        once_at_most = call("POWER", 1 - hits, self.made - 1) * (1 + (self.made - 1) * hits)
        return IF(self.made > 1, 1 - once_at_most, 0)

    def _expected(self, means: Means) -> Expr:
        ordinary = self.phit * means.mean + self._confirmed * (means.crit - means.mean)
        immune = self.phit * means.plain + self._confirmed * means.burst
        if self._rules.critical is Critical.MULTIPLY_MEAN:
            extra = self.scope.blow(self._facts.blows.multiplier) - 1
            immune = (self.phit + self._confirmed * extra) * means.plain * (1 - 0.05 * extra)
        weapon = (1 - self.fortified) * ordinary + self.fortified * immune
        saved = IF(self._saves, self._shares.blend(means.mean, means.halved, means.doubled), means.mean)
        return IF(self._weapon, weapon, IF(self._unerring, IF(self.scope.has_target, saved, 0), 0))
