"""A blow's average damage after the target's defences, type by type."""

from collections.abc import Mapping
from dataclasses import dataclass

from battlesheet.model import When
from battlesheet.model.rules import Critical
from battlesheet.workbook.grid.formulas import AND, IF, MAX, NOT, OR, Const, Expr, Term, total
from battlesheet.workbook.working.averages import Damage, Divided, Terms, average_after
from battlesheet.workbook.working.bonus_dice import terms_through
from battlesheet.workbook.working.part_facts import ExtraFacts, PartFacts
from battlesheet.workbook.working.reductions import Reduction
from battlesheet.workbook.working.saves import SaveShares
from battlesheet.workbook.working.scope import Facts, Scope

_ALWAYS, _NEVER = Const(1), Const(0)


@dataclass(frozen=True)
class Means:
    dr: Expr
    mean: Expr
    crit: Expr
    plain: Expr  # against a target immune to criticals
    burst: Expr  # what a critical adds even then
    halved: Expr
    doubled: Expr


@dataclass(frozen=True)
class Circumstances:
    saves: Expr  # a test of whether a save meets the whole blow
    shares: SaveShares
    unmoved: Expr  # a test of whether the target ignores what allows this save
    fortified: Expr
    loses_sneak: Expr  # a test of whether immunity to criticals stops sneak dice that the blow has
    has_sneak: Expr
    sneak: Expr  # the share of hits that get the blow's sneak dice
    multiplier: Expr  # of the weapon's dice and modifier, on any hit


@dataclass(frozen=True)
class _Rolled:
    """One of the ways in which a part is rolled."""

    multiplied: bool = False
    on_critical: bool = False
    sneak: Term = 1
    halved: bool = False
    doubled: bool = False


class BlowMeans:
    def __init__(self, facts: Facts, scope: Scope, circumstances: Circumstances) -> None:
        self._facts, self._scope, self._rules, self._given = facts, scope, facts.frame.rules, circumstances
        blows, groups, blow = facts.blows, facts.groups, scope.blow
        self._lacking: list[Expr] = []
        self._bane = scope.step(
            "Is its bane", blows.banes.answer(scope.target(groups.kind), blow(blows.banes.case))
        )
        self._roll = blow(blows.roll, -1)
        self._rolled = self._roll >= 0
        self._apart = scope.target(groups.guards_precision) if blows.precision else _NEVER
        self._bonus_dice = [
            terms_through(each, scope.attacker).when(blow(blows.weapon)) for each in groups.damage_dice
        ]
        self._own = self._own_dice()

        parts, shortcut = blows.parts, facts.frame.base.settings.reduce_from_expected
        reductions = [
            Reduction(facts, scope, part, AND(blow(part.after_save), circumstances.unmoved), shortcut)
            for part in parts
        ]
        if blows.precision:
            # Precision damage is of the weapon's type, so immunity to that stops it too.
            parts = [*parts, blows.precision]
            reductions.append(Reduction(facts, scope, blows.precision, reductions[0].factor.equals(0)))
        rolls = [self._damage(part, _Rolled()) for part in parts]
        averages = [roll.first.average + roll.added.average for roll in rolls]
        self.average = IF(self._rolled, self._roll, total(averages))
        typed = self._share_roll(averages)
        self.parts = [self._means(*each) for each in zip(parts, reductions, typed, strict=True)]
        self.rend: Expr = _NEVER
        if blows.rend:
            rends, reduction = blow(blows.rend.present), Reduction(facts, scope, blows.rend)
            damage = Damage(self._added(blows.rend, twice=False))
            self.rend = IF(rends, self._mean("Rend", damage, reduction, _NEVER, rends), 0)
        self.approximate = AND(NOT(self._rolled), OR(*self._lacking))
        # Of an ordinary hit's dice, as if no roll were cut off at 0.
        variance = total(
            (roll.first.variance + roll.added.variance)
            * each.factor
            * each.factor
            / each.divisor
            / each.divisor
            for roll, each in zip(rolls, reductions, strict=True)
        )
        # A save after the hit adds to it, since some members take that damage and some do not.
        at_stake = total(
            IF(blow(part.after_save), average * each.factor / each.divisor, 0)
            for part, average, each in zip(parts, averages, reductions, strict=True)
        )
        at_stake, shares = scope.step("Damage after a save", at_stake), circumstances.shares
        taken = shares.whole + shares.halved / 2 + 2 * shares.doubled
        squared = shares.whole + shares.halved / 4 + 4 * shares.doubled
        variance += IF(at_stake.differs(0), at_stake * at_stake * MAX(0, squared - taken * taken), 0)
        self.variance = IF(self._rolled, 0, variance)

    def _own_dice(self) -> tuple[Expr, Expr, Expr, Expr]:
        """The number of the weapon's dice, their sides, its modifier and its least damage."""
        blows, scope = self._facts.blows, self._scope
        usual = count, sides, modifier, least = [
            scope.blow(each) for each in (blows.count, blows.sides, blows.modifier, blows.least)
        ]
        weakened = AND(scope.situation.weakened, scope.blow(blows.has_bloodied))
        if weakened.everywhere != 0:
            count, sides, modifier, least = (
                scope.step(f"{column.header} in force", IF(weakened, scope.blow(column), otherwise))
                for column, otherwise in zip(blows.bloodied, usual, strict=True)
            )
        return count, sides, modifier, least

    def _extras(self, extras: ExtraFacts | None, twice: bool = False) -> Terms:
        if extras is None:
            return Terms()
        blow, times = self._scope.blow, 1 + twice
        return Terms(
            blow(extras.text_twice if twice else extras.text, ""),
            times * blow(extras.lowest),
            times * blow(extras.highest),
            blow(extras.flat),
            times * blow(extras.variance),
        )

    def _holding(self, extras: Mapping[When, ExtraFacts], twice: bool) -> Terms:
        holds = self._scope.situation.holds
        return sum((self._extras(each, twice).when(holds(when)) for when, each in extras.items()), Terms())

    def _added(self, part: PartFacts, twice: bool) -> Terms:
        return self._holding(part.added, twice) + self._extras(part.versus, twice).when(self._bane)

    def _damage(self, part: PartFacts, rolled: _Rolled) -> Damage:
        critical = self._rules.critical if rolled.multiplied else None
        twice = critical is Critical.DICE_TWICE
        added = self._added(part, twice)
        here = NOT(self._apart) if part.is_own else self._apart
        sneak = self._holding(part.sneak, twice).when(AND(rolled.sneak, self._given.sneak > 0, here))
        if part.is_own:
            damage = self._own_damage(part, critical, rolled.on_critical, sneak).plus(added)
        else:
            damage = Damage(added + sneak)
        if self._rules.critical is Critical.DOUBLED or rolled.doubled:
            damage = damage.as_one(times=2 if critical or rolled.doubled else 1)
        burst = self._extras(part.on_critical) if rolled.on_critical else Terms()
        return damage.plus(burst) if part.is_own or damage.times > 1 else damage.plus(burst).as_one(times=1)

    def _own_damage(
        self, part: PartFacts, critical: Critical | None, on_critical: bool, sneak: Terms
    ) -> Damage:
        """All that is summed before a low roll is raised to the least damage."""
        blows, blow, twice = self._facts.blows, self._scope.blow, critical is Critical.DICE_TWICE
        count, sides, modifier, least = self._own
        times = self._given.multiplier
        if critical is Critical.WEAPON_AGAIN:
            times = blow(blows.multiplier) + (times - 1)  # multipliers add: double and triple make four times
        if on_critical:
            sides = IF(blow(blows.fatal) > 0, blow(blows.fatal), sides)
        count, bonus = count * times * (1 + twice), self._bonus_dice[twice]
        text = IF(count > 0, count & "d" & sides, "")
        first = Terms(text, count, count * sides, modifier * times, count * (sides * sides - 1) / 12)
        # Taking off 1d8 is the same as adding 1d8 − 9.
        subtracted = self._extras(part.subtracted)
        first += subtracted + Terms(flat=0 - subtracted.lowest - subtracted.highest) + sneak + bonus
        return Damage(first, least, sides=self._own[1])

    def _share_roll(self, averages: list[Expr]) -> list[Expr]:
        """One typed total is shared among the types of damage as their averages are."""
        weight = MAX(0, averages[0]) + total(averages[1:])
        others: list[Expr] = [
            self._scope.step(
                f"Part {number} of the roll",
                IF(AND(self._rolled, average > 0), self._roll * average / weight, 0),
            )
            for number, average in enumerate(averages[1:], 2)
        ]
        return [self._roll - total(others), *others]

    def _means(self, part: PartFacts, reduction: Reduction, typed: Expr) -> Means:
        blows, blow, rules, given = self._facts.blows, self._scope.blow, self._rules, self._given
        name, after_save = part.present.header, blow(part.after_save)

        def mean(label: str, when: Expr, rolled: _Rolled) -> Expr:
            when = AND(blow(part.present), when)
            if when.everywhere == 0:
                return _NEVER
            damage = self._damage(part, rolled)
            return IF(when, self._mean(f"{name} {label}", damage, reduction, typed, when, rolled.halved), 0)

        def blended(label: str, when: Expr, critical: bool) -> Expr:
            """Over the hits with sneak dice and those without."""
            whole = mean(label, when, _Rolled(critical, critical))
            some = AND(bool(part.sneak) and rules.sneak_once_a_turn, given.has_sneak, given.sneak < 1)
            if some.everywhere == 0:
                return whole
            without = mean(
                f"{label} once sneak is spent", AND(when, some), _Rolled(critical, critical, sneak=0)
            )
            return IF(given.has_sneak, given.sneak, 1) * whole + (1 - given.sneak) * without

        saved = OR(given.saves, after_save)
        halved = mean("halved", saved, _Rolled(halved=True))
        doubled = mean("doubled", AND(saved, blow(blows.save_is_basic)), _Rolled(doubled=True))
        ordinary = blended("mean", _ALWAYS, critical=False)
        if after_save.everywhere != 0:
            ordinary = self._scope.step(f"{name} if not saved", ordinary)
            ordinary = IF(after_save, given.shares.blend(ordinary, halved, doubled), ordinary)
        if len(blows.parts) > 1 or self._facts.frame.base.settings.reduce_from_expected:
            ordinary = self._scope.step(f"{name} mean", ordinary)

        bursts, with_burst = blow(part.bursts), _Rolled(on_critical=True)
        if rules.critical is Critical.MULTIPLY_MEAN:
            crit = blow(blows.multiplier) * ordinary + IF(
                bursts, mean("crit", bursts, with_burst) - ordinary, 0
            )
        elif part.is_own or rules.critical is not Critical.WEAPON_AGAIN:
            crit = IF(
                after_save, ordinary, blended("crit", AND(blow(blows.weapon), NOT(after_save)), critical=True)
            )
        else:
            crit = IF(bursts, mean("crit", bursts, with_burst), ordinary)

        loses = AND(bool(part.sneak), given.loses_sneak, given.fortified > 0)
        plain = IF(loses, mean("without sneak", loses, _Rolled(sneak=0)), ordinary)
        still = AND(rules.bursts_ignore_immunity, bursts, given.fortified > 0)
        if_immune = mean("crit if immune", still, _Rolled(on_critical=True, sneak=NOT(given.loses_sneak)))
        return Means(reduction.dr, ordinary, crit, plain, IF(still, if_immune - plain, 0), halved, doubled)

    def _mean(
        self, name: str, damage: Damage, reduction: Reduction, typed: Expr, when: Expr, halved: bool = False
    ) -> Expr:
        steps, name, table = self._scope.steps, self._scope.prefix + name, self._facts.dice
        # Half a roll less N is half of the roll less 2N, which keeps to whole numbers.
        minus, divisor = reduction.minus * (1 + halved), reduction.divisor * (1 + halved)
        average, lacking = average_after(damage, minus, table, steps, name, when)
        whole = IF(self._rolled, MAX(0, typed * damage.times - minus), average)
        # A weakness adds nothing where no damage of its type is dealt.
        plus = IF(IF(self._rolled, typed, damage.highest) > 0, reduction.plus, 0)
        rounds = AND(self._rules.rounds_down, when, OR(divisor > 1, reduction.half_again))
        if rounds.everywhere == 0:
            self._lacking.append(lacking)
            return whole / divisor * reduction.factor + plus

        whole = steps.step(f"{name}: unrounded", IF(when, whole, 0))
        divided = Divided(damage, minus, whole, self._rolled, table, steps, name, rounds)
        left, lacks_left = divided.by(divisor, "divided", divisor > 1)
        half, lacks_half = divided.by(2 * divisor, "half again", reduction.half_again)
        self._lacking += (AND(lacking, divisor.equals(1)), lacks_left, lacks_half)
        # Half as much again, rounded down, is the whole and its half rounded down.
        return IF(divisor > 1, left, whole) * IF(reduction.half_again, 1, reduction.factor) + half + plus
