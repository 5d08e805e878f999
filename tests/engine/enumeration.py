"""The rules stated a second time, the slow way: every face of each d20 and every damage roll is played out.

Only the model is shared with the engine, so that a fault in one is not copied into the other. That goes for
the rule sets' tables too, so the rule sets are told apart by name here.
"""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from battlesheet.model import PHYSICAL_TYPES, Attack, Blow, Clause, Dice, Extra, Kind
from tests.engine.enumerated_d20 import Rolls, totals


def mean(values) -> Fraction:
    values = list(values)
    return Fraction(sum(values), len(values))


def _average(ways: Counter) -> Fraction:
    return Fraction(sum(amount * count for amount, count in ways.items())) / ways.total()


class Family(NamedTuple):
    """Damage that is added up before it meets a defence."""

    name: str
    follows: bool = False  # it follows the hit, and allows a save


class Table(Rolls):
    def spends_sneak(self, blow: Blow) -> bool:
        return self.is_5e and any(extra.sneak and self.holds(extra.when) for extra in blow.extras)

    def attack(self, attack: Attack) -> Fraction:
        total, unspent = Fraction(0), Fraction(1)
        made = self.made(attack)
        for blow in attack.blows:
            chances = []
            for _ in range(sum(each is blow for each in made)):
                chances.append(unspent if self.spends_sneak(blow) else 1)
                unspent *= 1 - self.connects(blow) if self.spends_sneak(blow) else 1
            total += len(chances) * self.blow(blow, mean(chances)) if chances else 0
            total += self._rend(blow, len(chances)) if blow.rend else 0
        hits = attack.blows[0].hits
        return total * (min(hits, self.target.count) + attack.blows[0].first_twice if hits else 1)

    def _rend(self, blow: Blow, made: int) -> Fraction:
        connects, damage_type = self.connects(blow), blow.rend.damage_type or blow.damage_type
        runs = (run for run in product((True, False), repeat=made) if sum(run) >= 2)
        chance = sum(prod(connects if hit else 1 - connects for hit in run) for run in runs)
        rolled, dr = (
            totals(blow.rend.dice, plus=blow.rend.modifier),
            self._dr(blow, Family(_family(damage_type))),
        )
        return chance * _average(self._through(blow, rolled, _names(blow, damage_type), dr))

    def blow(self, blow: Blow, unspent=1) -> Fraction:
        """`unspent` is the chance that its sneak dice have not been used this turn."""
        if blow.kind is Kind.ESTIMATE:
            return mean(range(blow.least, blow.most + 1)) * blow.chance
        total = Fraction(0)
        for family in self._families(blow):
            if blow.kind is Kind.WEAPON:
                cases = ((unspent, True), (1 - unspent, False))
                dealt = sum(chance * self._swing(blow, family, sneak) for chance, sneak in cases if chance)
            else:
                dealt = self._over_the_cases(blow, family)
            total += max(0, dealt - self._dr(blow, family)) if self.settings.reduce_from_expected else dealt
        return total * self._reaches(blow)

    def damage_chances(self, blow: Blow, sneak: bool = True) -> Counter:
        """The chance of each total from one blow. The hand methods' shortcuts have none."""
        chances = Counter()
        for chance, how in self._cases(blow, sneak):
            ways = Counter([0])
            for family in self._families(blow):
                ways = _added(ways, self._rolled(blow, family, **how))
            each = Fraction(chance * self._reaches(blow), ways.total())
            for total, count in ways.items():
                chances[total] += each * count
        chances[0] += 1 - chances.total()
        return +chances

    def connects(self, blow: Blow) -> Fraction:
        return self.phit(blow) * self._reaches(blow)

    def _is_corporeal_at_a_ghost(self, blow: Blow, damage_type: str | None) -> bool:
        whole = ["force", *["positive"] * (not self.is_5e), *["negative"] * self.plays("dnd35", "war")]
        exempt = "ghost touch" in blow.qualities or damage_type in whole or self.is_2e
        return self.target.defences.incorporeal and not exempt

    def _reaches(self, blow: Blow) -> Fraction:
        chance = Fraction(1) - self.target.defences.concealment * (blow.kind is Kind.WEAPON)
        is_targeted = blow.spell if blow.kind is Kind.WEAPON else blow.magical and blow.kind is Kind.AUTO
        if is_targeted and self.target.defences.swarm and self.plays("dnd35", "pf1"):
            return Fraction(0)
        if {blow.against, *self.target.tags} >= {"good", "evil"} and blow.against:
            return Fraction(0)
        if self._is_corporeal_at_a_ghost(blow, blow.damage_type) and not self.is_5e:
            chance *= _is_magical(blow) * Fraction(1, 2 if self.plays("dnd35", "war") else 1)
        chance *= not ("death" in blow.qualities and self.target.defences.immune_death)
        return chance * self.passes_spell_resistance(blow) * (not self.shrugs_off(blow.save))

    def _d20s(self, blow: Blow) -> tuple[Fraction, Fraction]:
        """The chances of an ordinary hit and of a critical."""
        phit = self.phit(blow)
        critical = self.pcrit(blow) * (1 if self.is_5e or self.is_2e else phit)
        return phit - critical, critical

    def _fortified(self) -> Fraction:
        return Fraction(1) if self.target.defences.immune_criticals else self.target.defences.fortification

    def _keeps_sneak(self) -> bool:
        """Though it is immune to criticals."""
        return self.is_5e or self.is_2e or self.target.defences.takes_sneak

    def _saves(self, blow: Blow) -> list[tuple[Fraction, Fraction]]:
        save = blow.save or next((extra.save for extra in blow.extras if extra.save), None)
        if save is None or (blow.save and not self.settings.area_saves):
            return [(Fraction(1), 1)]
        return [(Fraction(1), 0)] if self.shrugs_off(save) else self.shares_taken(blow, save)

    def _cases(self, blow: Blow, sneak: bool) -> list[tuple[Fraction, dict]]:
        """The chance of each way to deal damage, and how its damage is rolled."""
        hits = [(Fraction(1), {})]
        if blow.kind is Kind.WEAPON:
            (ordinary, critical), immune = self._d20s(blow), self._fortified()
            sneak = sneak and not (self.target.defences.concealment and self.plays("dnd35", "pf1"))
            plain = {"sneak": sneak and self._keeps_sneak()}
            hits = [
                (ordinary * (1 - immune), {"sneak": sneak}),
                (critical * (1 - immune), {"sneak": sneak, "multiplied": True, "burst": True}),
                (ordinary * immune, plain),
                (critical * immune, plain | {"burst": self.plays("dnd35", "pf1", "pf2e")}),
            ]
        return [
            (a * b, how | {"takes": takes}) for (a, how), (b, takes) in product(hits, self._saves(blow)) if a
        ]

    def _over_the_cases(self, blow: Blow, family: Family, sneak: bool = True) -> Fraction:
        return sum(
            chance * _average(self._rolled(blow, family, **how)) for chance, how in self._cases(blow, sneak)
        )

    def _swing(self, blow: Blow, family: Family, sneak: bool) -> Fraction:
        if not self.plays("war"):
            return self._over_the_cases(blow, family, sneak)
        (ordinary, critical), immune, saves = self._d20s(blow), self._fortified(), self._saves(blow)
        hit, burst, plain = (
            sum(chance * _average(self._rolled(blow, family, takes=takes, **how)) for chance, takes in saves)
            for how in ({}, {"burst": True}, {"sneak": self._keeps_sneak()})
        )
        exposed = ordinary * hit + critical * (blow.multiplier * hit + burst - hit)
        lessened = (ordinary + critical * blow.multiplier) * plain * Fraction(21 - blow.multiplier, 20)
        return (1 - immune) * exposed + immune * lessened

    def _family_of(self, blow: Blow, extra: Extra) -> Family:
        defences = self.target.defences
        if extra.sneak and ("precision" in defences.resistances or "precision" in defences.weaknesses):
            return Family("precision")
        types = [each.damage_type or blow.damage_type for each in (extra, Extra(), *blow.extras)]
        physical = [each for each in types[1:] if _family(each) == "physical"]
        is_second = (
            (self.is_5e or self.is_2e) and types[0] in physical[1:] and physical[0] not in (None, types[0])
        )
        return Family(
            types[0] if is_second else _family(types[0]), extra.save is not None and blow.save is None
        )

    def _families(self, blow: Blow) -> set[Family]:
        return {self._family_of(blow, extra) for extra in (Extra(), *blow.extras)}

    def _rolled(self, blow: Blow, family: Family, multiplied=False, burst=False, sneak=True, takes=1):
        """The ways to each amount that gets through, of the blow's damage of one family of types."""
        takes = takes if blow.save or family.follows else 1
        if not takes:
            return Counter([0])
        rolled = self._damage(
            blow, family, multiplied and not family.follows, burst, sneak, doubled=takes == 2
        )
        dealt = max(rolled) > 0
        if takes < 1:
            rolled = _each(rolled, lambda total: self._times(total, 1, 2))
        if family.name == "precision":
            if "immune" in self._resistances(blow, _names(blow, blow.damage_type)):
                return Counter([0])
            return self._through(blow, rolled, [None, "precision"], dealt=dealt)
        first = next(each for each in (Extra(), *blow.extras) if self._family_of(blow, each) == family)
        names = _names(blow, first.damage_type or blow.damage_type)
        is_own = family == self._family_of(blow, Extra())
        dr = 0 if self.settings.reduce_from_expected else self._dr(blow, family)
        return self._through(
            blow, rolled, names + ["area"] * (is_own and blow.kind is Kind.AREA), dr, is_own, dealt
        )

    def _damage(self, blow: Blow, family: Family, multiplied, burst, sneak, doubled) -> Counter[int]:
        """Before any defence."""
        extras = [
            extra
            for extra in blow.extras
            if self._family_of(blow, extra) == family
            and self.holds(extra.when)
            and (sneak or not extra.sneak)
            and (burst or not extra.on_critical)
            and (extra.versus is None or extra.versus in self.target.tags)
        ]
        is_own, swung, least = family == self._family_of(blow, Extra()), blow.kind is Kind.WEAPON, 0
        first = [e for e in extras if is_own and (e.sneak or e.subtracted)]
        added = [e for e in extras if not (e.on_critical or (is_own and (e.sneak or e.subtracted)))]
        bursts = [e for e in extras if e.on_critical]
        if is_own:
            own = (
                blow.bloodied
                if blow.bloodied and self.situation.weakened
                else Extra(blow.dice, blow.modifier)
            )
            if swung and (own.dice.count or own.modifier) and not self.plays("classic", "dnd5e"):
                least = 1
            if burst and blow.fatal:
                own = replace(own, dice=Dice(own.dice.count, blow.fatal))
                bursts.append(Extra(Dice(1, blow.fatal)))
            again = blow.charge if self.charges(blow) else 2 if self.braces(blow) else 1
            again += (blow.multiplier - 1) * (multiplied and not (self.is_5e or self.is_2e))
            first += [replace(own, modifier=own.modifier + swung * self.orders.damage_bonus)] * again
            first += [Extra(Dice(1, abs(n)), subtracted=n < 0) for n in self.orders.damage_dice * swung]

        def roll(terms, twice=multiplied and self.is_5e) -> Counter[int]:
            return totals(
                *[term.dice for term in terms if not term.subtracted] * (1 + twice),
                less=[term.dice for term in terms if term.subtracted],
                plus=sum(term.modifier for term in terms),
            )

        if self.is_2e or doubled:
            first, added = first + added, []
        times = 2 if doubled or (multiplied and self.is_2e) else 1
        raised = _each(roll(first), lambda total: times * max(least, total))
        return _added(_added(raised, roll(added)), roll(bursts, twice=False))

    def _times(self, amount, top: int, bottom: int):
        return Fraction(amount * top, bottom) if self.plays("classic", "war") else amount * top // bottom

    def _through(self, blow: Blow, rolled: Counter, names, dr=0, is_own=False, dealt=None) -> Counter:
        """`names` are what a defence may call this damage, its type first."""
        defences, ghostly = (
            self.target.defences,
            self._is_corporeal_at_a_ghost(blow, names[0] or blow.damage_type),
        )
        resistances, types = self._resistances(blow, names), _possible_types(names)
        if "immune" in resistances:
            return Counter([0])
        weak_to = [*names, *(blow.qualities if is_own else ())]
        weakness = max(defences.weaknesses.get(name, 0) for name in weak_to)
        weakness = max(weakness, min(defences.weaknesses.get(each, 0) for each in types))
        weakness *= max(rolled) > 0 if dealt is None else dealt
        resisted = 0 if self.is_5e else max(each for each in (0, *resistances) if each != "half")
        halvings = ("half" in resistances) + (ghostly and _is_magical(blow) and self.plays("pf1", "classic"))
        if self.is_5e:
            halvings = any(resistances) or (ghostly and not _is_magical(blow))
        halvings += bool(blow.against) and "neutral" in self.target.tags
        raised = [set(types) <= defences.vulnerable, defences.swarm and blow.kind is Kind.AREA]

        def defend(amount):
            amount = max(0, amount - max(0, dr + resisted - weakness))
            for _ in range(halvings):
                amount = self._times(amount, 1, 2)
            if any(raised):
                amount = amount * 2 if all(raised) or self.is_5e else self._times(amount, 3, 2)
            return amount + max(0, weakness - dr - resisted)

        return _each(rolled, defend)

    def _resistances(self, blow: Blow, names) -> list[int | str]:
        """Damage of unknown type meets the least of the resistances to the types that it may be."""
        as_each = {self._resistance(blow, each, names[0]) for each in _possible_types(names)} - {"immune"}
        if "half" in as_each:
            least = "half" if as_each == {"half"} or (self.is_5e and 0 not in as_each) else 0
        else:
            least = min(as_each, default="immune")
        return [least, *(self._resistance(blow, name, names[0]) for name in names[1:])]

    def _resistance(self, blow: Blow, name: str | None, damage_type: str | None) -> int | str:
        defences, has = self.target.defences, blow.qualities | {damage_type}
        resistance = defences.resistances.get(name)
        unless, only = defences.resistances_unless.get(name), defences.resistances_only.get(name)
        if resistance is None:
            return 0
        if unless and _satisfies(has, unless):
            return "half" if only and _satisfies(has, only) else 0
        if only and not unless and not _satisfies(has, only):
            return 0
        return "immune" if resistance.immune else "half" if resistance.amount is None else resistance.amount

    def _dr(self, blow: Blow, family: Family) -> int:
        defences = self.target.defences
        passes = family != Family("physical") or blow.spell or _satisfies(blow.qualities, defences.dr_unless)
        return 0 if passes else defences.dr


def _each(ways: Counter, change) -> Counter:
    changed = Counter()
    for total, count in ways.items():
        changed[change(total)] += count
    return changed


def _added(first: Counter, second: Counter) -> Counter:
    ways = Counter()
    for (a, m), (b, n) in product(first.items(), second.items()):
        ways[a + b] += m * n
    return ways


def _family(damage_type: str | None) -> str:
    return "physical" if damage_type is None or damage_type in PHYSICAL_TYPES else damage_type


def _names(blow: Blow, damage_type: str | None) -> list[str | None]:
    is_physical = damage_type in PHYSICAL_TYPES or (damage_type is None and not blow.spell)
    return [damage_type, "all", *["physical"] * is_physical]


def _possible_types(names):
    return PHYSICAL_TYPES if names[0] is None and "physical" in names else names[:1]


def _is_magical(blow: Blow) -> bool:
    return blow.spell or "magic" in blow.qualities


def _satisfies(has: frozenset, clause: Clause) -> bool:
    return any(all(quality in has for quality in option) for option in clause)
