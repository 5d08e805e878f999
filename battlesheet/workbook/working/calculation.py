"""All the working that the visible sheets draw their results from."""

from battlesheet.workbook.grid.formulas import IF
from battlesheet.workbook.working.attack_facts import AttackFacts
from battlesheet.workbook.working.averages import DiceTable
from battlesheet.workbook.working.blow_facts import BlowFacts
from battlesheet.workbook.working.commands import Commands
from battlesheet.workbook.working.dropdowns import offer_attacks, offer_groups
from battlesheet.workbook.working.field import Field
from battlesheet.workbook.working.frame import Frame
from battlesheet.workbook.working.group_facts import GroupFacts
from battlesheet.workbook.working.in_force import InForce
from battlesheet.workbook.working.movement import advance
from battlesheet.workbook.working.plans import Plans
from battlesheet.workbook.working.positions import Positions
from battlesheet.workbook.working.record import record
from battlesheet.workbook.working.replay import Replay
from battlesheet.workbook.working.status import Status
from battlesheet.workbook.working.strike import Facts


class Calculation:
    def __init__(self, frame: Frame, dice: DiceTable) -> None:
        self.frame, self.clean = frame, (clean := InForce(frame))
        self.replay = replay = Replay(frame, clean)
        frame.working.define(
            clean.effects.runs.left_in, IF(clean.spares.parent > 0, replay.arrivals.first_round, 0)
        )
        self.field = field = Field(frame, clean, replay)
        self.blows = blows = BlowFacts(frame, clean)
        self.groups = groups = GroupFacts(frame, clean, blows, replay, field)
        self.facts = facts = Facts(frame, clean, blows, groups, dice)
        attacks, positions = (
            AttackFacts(frame, clean, blows, groups, replay),
            Positions(frame, clean, replay, groups),
        )
        self.plans = plans = Plans(facts, clean, attacks, positions, field.last_foe)
        self.commands = commands = Commands(facts, clean.spares, plans)
        moved = advance(facts, plans, commands)
        self.record = record(facts, clean, field, plans, commands, moved)
        self.status = Status(facts, clean, replay, field, plans, commands, moved)
        offer_groups(frame, clean, plans.targeting.left)
        offer_attacks(frame, clean, blows, attacks.name)
