"""What a blow's working draws on, and where it is written."""

from dataclasses import dataclass

from battlesheet.engine.blow.parts import Alignment
from battlesheet.model import When
from battlesheet.workbook.grid.formulas import IF, Const, Expr, Term
from battlesheet.workbook.grid.tables import Column, Table
from battlesheet.workbook.working.averages import DiceTable
from battlesheet.workbook.working.blow_facts import BlowFacts
from battlesheet.workbook.working.cleaning import Cleaner
from battlesheet.workbook.working.frame import Frame
from battlesheet.workbook.working.group_facts import GroupFacts, Lookup

_ZERO = Const(0)


@dataclass(frozen=True)
class Facts:
    frame: Frame
    clean: Cleaner
    blows: BlowFacts
    groups: GroupFacts
    dice: DiceTable

    def is_aligned(self, scope: "Scope", how: Alignment) -> Expr:
        """Whether the target is so, to the blow."""
        table = self.blows.aligned
        return table.answer(scope.target(self.groups.alignment), scope.blow(table.case)).equals(int(how))


@dataclass(frozen=True)
class Situation:
    """The engine's Situation. Each is a number, 1 or 0 for a test, and may differ from blow to blow."""

    distance: Expr = _ZERO
    moves: Expr = _ZERO
    charging: Expr = _ZERO
    charged: Expr = _ZERO
    ally: Expr = _ZERO
    weakened: Expr = _ZERO

    def holds(self, when: When) -> Expr:
        return {When.ALWAYS: Const(1), When.ALLY: self.ally, When.CHARGE: self.charging}[when]


@dataclass(frozen=True)
class Scope:
    """Where a working is written, and how its rows find their blow, their attacker and their target."""

    steps: Table
    prefix: str
    blow: Lookup
    attacker: Lookup
    target: Lookup
    has_target: Expr
    situation: Situation = Situation()
    hp: Expr | None = None  # what a member has left, for overkill alone; by default all of its HP

    def step(self, name: str, formula: Term) -> Column:
        return self.steps.step(self.prefix + name, formula)

    def result(self, name: str, formula: Term) -> Column:
        """A step that is 0 where there is no target."""
        return self.step(name, IF(self.has_target, formula, 0))
