"""What each row of Blasts deals. It feeds the record, so nothing here may ask who is standing."""

from battlesheet.engine.round.regeneration import stoppers
from battlesheet.model import Group
from battlesheet.workbook import inputs
from battlesheet.workbook.grid.formulas import (
    AND,
    COUNTA,
    IF,
    INDEX,
    INT,
    MAX,
    MIN,
    MOD,
    NOT,
    SUM,
    SUMIF,
    Expr,
    call,
)
from battlesheet.workbook.grid.tables import Column
from battlesheet.workbook.inputs import BLASTS
from battlesheet.workbook.working.arrivals import Arrivals
from battlesheet.workbook.working.blast_effects import BlastEffects
from battlesheet.workbook.working.blast_toll import BlastToll
from battlesheet.workbook.working.by_round import ByRound
from battlesheet.workbook.working.frame import Frame
from battlesheet.workbook.working.in_force import InForce
from battlesheet.workbook.working.names import is_filled
from battlesheet.workbook.working.saves import REF
from battlesheet.workbook.working.targets import ONE_GROUP
from battlesheet.workbook.working.wounds import Losses, Step, area_damage, nearest

NEEDS_TARGET, TARGET_NOT_FOUND = "Pick a Target.", "Target not found."
NEEDS_ONE_GROUP, NEEDS_DAMAGE = "Pick one group, and use a row for each.", "Type the Damage."
NO_SUCH_ROUND, NEEDS_DC = "Rounds has no such round.", "No save without a DC."
NOT_YET = "It does not count until that round."
TOO_MANY = "Caught is cut to the members that it began with."


class Blasts:
    def __init__(
        self, frame: Frame, clean: InForce, arrivals: Arrivals, joined: Column, keeps_wounds: Column
    ) -> None:
        self._frame, self._clean, settings = frame, clean, frame.base.settings
        steps, targets, cell = frame.working_for(BLASTS), clean.targets, frame.cells[inputs.BLAST_TARGET]
        choice = steps.step("Blast's target", targets.named(steps, "Blast's target", cell))
        is_one = targets.about(targets.kind, choice).equals(ONE_GROUP)
        number, damage = clean(inputs.BLAST_ROUND), clean(inputs.BLAST_DAMAGE)
        usable = AND(is_one, damage > 0, number <= frame.rounds)
        self._row = row = steps.step("Blast's row", IF(usable, INDEX(targets.first.whole, choice), 0))

        def step(name: str, formula: Expr) -> Column:
            return steps.result(f"Blast: {name}", IF(row > 0, formula, 0))

        dc, typed_save = clean(inputs.BLAST_DC, -1), clean(inputs.BLAST_SAVE)
        save = steps.step("Blast's save", IF(typed_save > 0, typed_save, REF))
        boosts = BlastEffects(frame, clean.effects, row, number).boosts()
        hp = step("HP", IF(number > 0, arrivals.hp.at(number, row), self._of(clean(inputs.HP))))
        fells, wounds = BlastToll(frame, clean, row, save, boosts).toll(hp)
        count = arrivals.counts.at(IF(number > 0, number, frame.rounds + 1), row)
        members = MAX(self._of(clean.spares.start), count) + self._of(joined)
        caught = step("members", MIN(clean(inputs.CAUGHT), members))
        by_area = AND(settings.areas_wound, clean(inputs.OVERKILL), NOT(self._of(keeps_wounds)))
        self._caught = step("caught", IF(by_area, caught, 0))
        killed = step("killed", nearest(self._caught * fells))
        pooled = nearest(caught * (fells * hp + wounds))
        self.dealt = step("Dealt", IF(self._caught, area_damage(caught, killed, fells, wounds, hp), pooled))
        self._pooled = step("pooled", IF(self._caught, 0, self.dealt))
        self._one = step("is one", row > 0)
        self._stops = step(
            "stops regeneration", IF(AND(settings.areas_wound, fells + wounds > 0), self._is_a_stopper(), 0)
        )

        now = clean.clock.open
        self.last_round = MAX(step("round that it joins", IF(number <= now, number, 0)).whole)
        any_blast = frame.single.step("Any blast", SUM(row.whole))
        blasted = frame.working.step(
            "Blasted", IF(any_blast, SUMIF(row.whole, clean.spares.row, row.whole), 0)
        )
        self._in_round = ByRound(steps, "Blast", row, number, clean.spares.row, blasted)
        all_caught = step("caught in its round", self._in_round.of_own_group_and_round(self._caught))
        self._for_each_caught = [
            step(f"{name} for each caught", IF(all_caught, amount / all_caught, 0))
            for name, amount in (("killed", killed), ("dealt", self.dealt))
        ]

        typed = [column for column in frame.tables[BLASTS].columns if column.input]
        unaimed = IF(is_filled(cell), TARGET_NOT_FOUND, IF(COUNTA(typed[0].to(typed[-1])), NEEDS_TARGET, ""))
        too_many = IF(clean(inputs.CAUGHT) > caught, TOO_MANY, IF(number > now, NOT_YET, ""))
        last = IF(number > frame.rounds, NO_SUCH_ROUND, IF(AND(typed_save > 0, dc < 0), NEEDS_DC, too_many))
        self.state = IF(choice > 0, IF(is_one, IF(damage > 0, last, NEEDS_DAMAGE), NEEDS_ONE_GROUP), unaimed)

    def added_to(self, losses: Losses, number: int, members: Expr, step: Step) -> Losses:
        """One blast catches a member once, though its Caught may be more than are left."""
        in_round, has_any = self._in_round, self._in_round.has_any
        damage, most = losses.damage + in_round(self._pooled, number), in_round(self._one, number) * members
        caught = losses.caught + IF(has_any, MIN(in_round(self._caught, number), most), 0)
        if caught.everywhere == 0:
            return Losses(damage)
        caught = step("caught", caught)
        killed, dealt = (
            IF(has_any, nearest(in_round(each, number) * (caught - losses.caught)), 0)
            for each in self._for_each_caught
        )
        return Losses(damage, losses.area, caught, losses.killed + killed, blasts=dealt)

    def stops(self, number: int) -> Expr:
        """Whether a blast of this round stops the group's regeneration."""
        return self._in_round(self._stops, number)

    def _is_a_stopper(self) -> Expr:
        def types(group: Group) -> int:
            """A binary digit for each choice of Type."""
            return sum(2**place for place, each in enumerate(inputs.BLAST_TYPES) if each in stoppers(group))

        digits = self._of(self._clean.about_regeneration("Types that stop regeneration", types))
        return MOD(INT(digits / call("POWER", 2, self._clean(inputs.BLAST_TYPE))), 2)

    def _of(self, column: Column) -> Expr:
        return INDEX(column.whole, self._row)
