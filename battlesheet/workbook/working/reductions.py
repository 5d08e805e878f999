"""What a target's defences do to one type of a blow's damage."""

from collections.abc import Mapping

from battlesheet.engine.blow.parts import Alignment, Resisted
from battlesheet.model import PHYSICAL_TYPES
from battlesheet.workbook.grid.formulas import AND, CHOOSE, IF, MAX, MIN, OR, Const, Expr, Term, term
from battlesheet.workbook.grid.tables import Column
from battlesheet.workbook.working.cleaning import HALF
from battlesheet.workbook.working.guards import guard, shared
from battlesheet.workbook.working.part_facts import PartFacts
from battlesheet.workbook.working.scope import Facts, Scope


class Reduction:
    """What is dealt of each roll is (the roll − `minus`) / `divisor` × `factor` + `plus`."""

    def __init__(
        self, facts: Facts, scope: Scope, part: PartFacts, stopped: Term = 0, shortcut: bool = False
    ) -> None:
        """Nothing gets through where it is `stopped`. With the `shortcut`, the caller takes off the DR."""
        self._facts, self._scope, self._part = facts, scope, part
        blows, groups, rules = facts.blows, facts.groups, facts.frame.rules
        blow, target, name = scope.blow, scope.target, part.present.header

        overcomes = blows.overcomes.answer(target(groups.dr_clause), blow(blows.overcomes.case))
        self.dr = scope.result(f"{name} DR", IF(blow(part.meets_dr), IF(overcomes, 0, target(groups.dr)), 0))

        written, clauses = self._by_name(groups.resistances), self._by_name(groups.resistance_clauses)
        resistances = [self._resistance(f"{name} {each}", written[each], clauses[each]) for each in written]
        by_quality = blows.weak_to.answer(target(groups.weak_to), blow(blows.weak_to.case)) * part.is_own
        weaknesses = [by_quality, *self._by_name(groups.weaknesses).values(), self._least(groups.weaknesses)]
        guarded = guard(rules, [*resistances, self._shared_resistance(name)], weaknesses)
        net = scope.step(f"{name} reduction", self.dr * (not shortcut) + guarded.net)
        immune = OR(guarded.immune, stopped)
        self.minus: Expr = net
        self.plus: Expr = Const(0)
        if guarded.has_weakness:
            self.minus = scope.step(f"{name} comes off", MAX(0, net))
            self.plus = scope.step(f"{name} is added", IF(immune, 0, MAX(0, 0 - net)))

        fades = target(groups.incorporeal) * blow(part.halved_by_incorporeal)
        if rules.resistance_halves:
            divisor = IF(OR(guarded.halves, fades), 2, 1)
        else:
            divisor = IF(guarded.halves, 2, 1) * (1 + fades)
        divisor *= IF(facts.is_aligned(scope, Alignment.NEUTRAL), 2, 1)
        self.divisor = scope.step(f"{name} divisor", divisor)

        swarms, more = target(groups.swarm) * blow(blows.area), rules.vulnerability_percent / 100 - 1
        vulnerable = self._by_type(groups.vulnerable) + self._least(groups.vulnerable) + swarms
        factor = 1 + more * vulnerable if swarms.everywhere == 0 else MIN(2, 1 + more * vulnerable)
        self.factor = scope.step(f"{name} factor", IF(immune, 0, factor))
        can_be_half_again = rules.vulnerability_percent == 150 and vulnerable.everywhere != 0
        self.half_again = AND(can_be_half_again, self.factor.equals(1.5))

    def _by_type(self, columns: Mapping[str, Column]) -> Expr:
        part, scope = self._part, self._scope
        used = [
            scope.target(columns[name]) if place in part.damage_type.known else term(0)
            for place, name in enumerate(self._facts.blows.types, 1)
        ]
        if all(each.everywhere == 0 for each in used):
            return Const(0)
        return IF(scope.blow(part.damage_type) > 0, CHOOSE(scope.blow(part.damage_type), *used), 0)

    def _can_share(self, columns: Mapping[str, Column]) -> bool:
        """Whether some part is of unknown type, and each physical type has such a defence."""
        return self._part.type_is_unknown.everywhere != 0 and all(
            name in columns and columns[name].everywhere != 0 for name in PHYSICAL_TYPES
        )

    def _least(self, columns: Mapping[str, Column]) -> Expr:
        """Of the target's values for the physical types, if the part's type is unknown."""
        if not self._can_share(columns):
            return Const(0)
        least = MIN(*(self._scope.target(columns[name]) for name in PHYSICAL_TYPES))
        return IF(self._scope.blow(self._part.type_is_unknown), least, 0)

    def _shared_resistance(self, name: str) -> Expr:
        groups, scope = self._facts.groups, self._scope
        if not self._can_share(groups.resistances):
            return Const(0)
        is_unknown = scope.blow(self._part.type_is_unknown)
        each_type = [
            self._resistance(
                f"{name} as {each}",
                scope.target(groups.resistances[each]),
                scope.target(groups.resistance_clauses[each]),
            )
            for each in PHYSICAL_TYPES
        ]
        least = shared(self._facts.frame.rules, each_type)
        return scope.step(f"{name} resistance to all three", IF(is_unknown, least, 0))

    def _by_name(self, columns: Mapping[str, Column]) -> dict[str, Expr]:
        """The target's value for the part's type, and for each class of damage that the part is in."""
        scope = self._scope
        classes = {
            name: IF(scope.blow(is_in), scope.target(columns[name]), 0)
            for name, is_in in self._part.classes.items()
        }
        return {"type": self._by_type(columns), **classes}

    def _resistance(self, name: str, written: Expr, clause: Expr) -> Expr:
        table, scope = self._part.resisted, self._scope
        how, instead = table.answer(clause, scope.blow(table.case)), term(0)
        if Resisted.BY_HALF in table.answers:
            how = scope.step(f"{name} meets resistance", how)
            instead = IF(AND(how.equals(int(Resisted.BY_HALF)), written.differs(0)), HALF, 0)
        return scope.step(f"{name} resistance", IF(how, instead, written))
