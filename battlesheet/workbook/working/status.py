"""The Status column: the engine's notes as a formula, after any input that needs checking."""

from dataclasses import dataclass

from battlesheet.engine.notes import CLOSING, COUNTED_TWICE, OUT_OF_REACH, OVERDRAWN, WALLED_OFF
from battlesheet.workbook import inputs
from battlesheet.workbook.grid.formulas import (
    AND,
    COUNTIFS,
    IF,
    MAX,
    MEDIAN,
    NOT,
    OR,
    TRIM,
    Expr,
    without_noise,
)
from battlesheet.workbook.inputs import ATTACKS, BATTLE, GROUPS, SETTINGS
from battlesheet.workbook.inputs.cell_types import AnyMark, DamageText, DiceText, Text
from battlesheet.workbook.inputs.dates import FIRST_DAY, LAST_DAY
from battlesheet.workbook.working.commands import Commands, Given
from battlesheet.workbook.working.field import Field
from battlesheet.workbook.working.in_force import InForce
from battlesheet.workbook.working.orders import Order
from battlesheet.workbook.working.plans import Plans
from battlesheet.workbook.working.replay import Replay
from battlesheet.workbook.working.strike import Facts
from battlesheet.workbook.working.wounds import quotient

APPROXIMATE = "Approximate until the next build."
MAY_BE_A_DATE = "Damage taken may be a date."


def _say(test: Expr, sentence: Expr | str) -> Expr:
    return IF(test, sentence & " " if isinstance(sentence, Expr) else f"{sentence} ", "")


@dataclass(frozen=True)
class _Said:
    alerts: Expr  # what needs the GM
    news: Expr


class Status:
    def __init__(
        self,
        facts: Facts,
        clean: InForce,
        replay: Replay,
        field: Field,
        plans: Plans,
        commands: Commands,
        advance: Expr,
    ) -> None:
        self._facts, self._clean, self._plans, self._commands = facts, clean, plans, commands
        self._advance = advance
        frame, groups, spares = facts.frame, facts.groups, clean.spares
        for declared in frame.cells:
            # Even an input that no result needs, such as a resistance to what nobody deals, is checked.
            if declared.sheet != inputs.ROUNDS and not isinstance(
                declared.kind, Text | DiceText | DamageText | AnyMark
            ):
                clean.typed(declared)
        self.blow_checks = frame.blow_working.step("Check", clean.checks(ATTACKS))
        self.group_checks = frame.working.step("Check Groups", clean.checks(GROUPS))
        settings = frame.single.step("Check Settings", clean.checks(SETTINGS))
        attacks = _say(AND(groups.has_attacks, COUNTIFS(self.blow_checks.span, "?*")), "Check Attacks.")
        checks = (
            frame.working.step("Check Battle", clean.checks(BATTLE) & spares.check)
            & self.group_checks
            & replay.entries.check
            & frame.working.step("Check the rest", attacks & IF(spares.used, settings, ""))
        )

        orders = self._orders()
        counts = _say(replay.overdrawn, OVERDRAWN) & _say(replay.may_be_counted_twice, COUNTED_TWICE)
        if not clean.suspects_a_date(inputs.DAMAGE_TAKEN):  # so large a battle could well deal that much
            taken = clean(inputs.DAMAGE_TAKEN)
            counts &= _say(MEDIAN(FIRST_DAY, taken, LAST_DAY).equals(taken), MAY_BE_A_DATE)
        counts = frame.working.step("About its Count", IF(spares.used, counts, ""))
        fighting = IF(groups.on_field > 0, _say(field.breaking, "Breaking.") & orders.alerts, "")
        self.alerts = frame.working.result("Attention", TRIM(checks & counts & fighting))

        fallen = IF(replay.mustered > 0, IF(groups.keeps_wounds, "Down.", "Destroyed."), "")
        arrives = replay.arrivals.arrives
        waiting = IF(arrives > 0, "Arrives in round " & arrives & ".", "In reserve.")
        absent = IF(groups.reserve, waiting, IF(groups.standing > 0, "Fled.", fallen))
        effects = frame.working.step(
            "Effects in words", IF(clean.effects.count, "Under " & clean.effects.names() & ".", "")
        )
        news = frame.working.step(
            "News", IF(groups.on_field > 0, orders.news & effects, IF(spares.used, absent, ""))
        )
        self.text = TRIM(self.alerts & " " & news)

    def _orders(self) -> _Said:
        frame, clean, groups, plans, commands = (
            self._facts.frame,
            self._clean,
            self._facts.groups,
            self._plans,
            self._commands,
        )
        has, attacks, main, step = plans.has, plans.attacks, commands.main, frame.working.step
        named = has.is_filled(inputs.TARGET)
        has_order, about = OR(plans.attack > 0, main.is_agreed), self._about(main, commands.main_given, named)
        unchosen = AND(
            NOT(OR(has.ordered, has.is_auto)), OR(groups.has_attacks, has.is_filled(inputs.ATTACK))
        )
        alerts: Expr = step(
            "Main order's alerts", IF(has_order, about.alerts, _say(unchosen, "Pick an attack."))
        )
        news: Expr = step("Main order's news", IF(has_order, about.news, ""))

        left = step("Uses of the ordered attack", attacks.supply(has.chosen(has.ordered).fact))
        is_out = step(
            "Is out of uses", quotient(MAX(1, groups.on_field) * left) < 1 if left.everywhere is None else 0
        )
        alerts &= IF(is_out, _say(plans.attack.equals(0), "Out of uses."), _say(left < 1, "Short of uses."))
        news &= _say(AND(is_out, plans.attack > 0), "Out of uses.")

        named = OR(has.is_filled(inputs.SECOND_TARGET), named)
        about = self._about(commands.second, commands.second_given, named)
        left = step("Uses of the second attack", attacks.supply(commands.second_given.chosen.fact))
        short = _say(AND(left > 0, left < clean(inputs.SHARE)), "Second: Short of uses.")
        unchosen = _say(has.is_filled(inputs.SECOND_ATTACK), "Second: pick an attack.")
        alerts &= step("Second order's alerts", IF(has.second > 0, about.alerts & short, unchosen))
        news &= step(
            "Second order's news",
            IF(has.second > 0, about.news & _say(left.equals(0), "Second: Out of uses."), ""),
        )

        rolled, has_speed = (
            clean(inputs.ROLL, -1) >= 0,
            frame.about_groups("Has a speed", lambda g: g.speed is not None),
        )
        alerts &= _say(AND(rolled, NOT(has.roll_is_taken)), "Roll is for area and auto attacks.")
        alerts &= _say(
            clean.typed(inputs.ADVANTAGE) * (not frame.rules.has_advantage), "Advantage is for dnd5e."
        )
        alerts &= _say(
            AND(has_speed, commands.shift.differs(clean(inputs.SHIFT))), "Shift is more than feats allow."
        )
        friendly = AND(commands.friendly.attackers > 0, commands.friendly.approximate)
        alerts &= _say(OR(main.approximate, commands.second.approximate, friendly), APPROXIMATE)
        news &= _say(
            AND(attacks.back_in, attacks.back_in > clean.clock.round),
            "Recharged in round " & attacks.back_in & ".",
        )
        news &= _say(plans.charging, "Charging.") & _say(plans.cleaving, "Cleaving.")
        news &= _say(main.is_agreed, "Agreed damage in use.") & _say(
            AND(rolled, has.roll_is_taken), "Typed roll in use."
        )
        news &= _say(
            groups.affected, groups.affected & " affected deal " & commands.friendly.damage & " to their own."
        )
        return _Said(step("Orders' alerts", alerts), news)

    def _about(self, order: Order, given: Given, named: Expr) -> _Said:
        groups, auto = self._facts.groups, self._clean(inputs.RETARGET)
        row, prefix, target = given.way.row, given.way.prefix, given.way.target

        def say(test: Expr, sentence: str) -> Expr:
            return _say(test, prefix + sentence)

        pc = say(AND(groups.troops, target(groups.small_pc)), "Attacking a PC.")
        alerts = IF(target(groups.alliance).equals(groups.alliance), f"{prefix}Attacking own side. ", pc)
        saves, needs = order.kills + order.charms, order.save_needs
        is_alone = AND(order.target.standing.equals(1), given.willing > 0)
        to_roll = IF(
            needs > 0,
            _say(is_alone, f"{prefix}Roll the target's save: it needs " & needs & "."),
            f"{prefix}Target immune. ",
        )
        harmless = say(
            AND(NOT(order.is_agreed), without_noise(order.expected) <= 0), "No damage gets through."
        )
        alerts &= IF(given.reaches, IF(saves, to_roll, harmless), "")
        apart = IF(AND(self._advance > 0, not prefix), f"{CLOSING} ", f"{prefix}{OUT_OF_REACH} ")
        apart = IF(given.way.gap, apart, f"{prefix}{WALLED_OFF} ")
        news = IF(
            given.reaches, _say(AND(needs > 0, NOT(is_alone)), f"{prefix}Save needs " & needs & "."), apart
        )

        gone = IF(target(groups.standing) > 0, f"{prefix}Target fled. ", f"{prefix}Target destroyed. ")
        absent = IF(auto, "", IF(target(groups.reserve), f"{prefix}Target in reserve. ", gone))
        fighting = order.target.standing > 0
        return _Said(
            IF(row > 0, IF(fighting, alerts, absent), say(named, "Target not found.")),
            IF(row > 0, IF(fighting, news, say(auto, "No enemy left.")), say(NOT(named), "No target.")),
        )
