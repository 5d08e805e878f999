"""In which rounds each group was on the field, and how many it had, by its entries alone."""

from battlesheet.engine.round import log
from battlesheet.engine.round.log import Presence
from battlesheet.workbook import inputs
from battlesheet.workbook.grid.formulas import (
    AND,
    COUNT,
    IF,
    IFERROR,
    ISNUMBER,
    MATCH,
    MAX,
    MIN,
    OR,
    SUM,
    SUMIF,
    Expr,
    term,
)
from battlesheet.workbook.working.by_round import ByRound, Series
from battlesheet.workbook.working.clock import Clock
from battlesheet.workbook.working.frame import Frame
from battlesheet.workbook.working.in_force import InForce
from battlesheet.workbook.working.round_entries import RoundEntries

_NOT_YET = 999


class Arrivals:
    def __init__(self, frame: Frame, clean: InForce, entries: RoundEntries) -> None:
        self._frame, self._entries, self._spares = frame, entries, clean.spares
        step, spares = frame.working.step, clean.spares
        self.arrives = clean(inputs.ARRIVES)
        self.reserve = step(
            "In reserve", IF(self.arrives > 0, self.arrives > clean.clock.round, clean(inputs.RESERVE))
        )
        self.is_held_back = AND(clean(inputs.RESERVE), self.arrives.equals(0))
        self.counts, self.hp = (
            self._as_it_was("count", clean(inputs.COUNT)),
            self._as_it_was("hp", clean(inputs.HP)),
        )
        self.presence = self._presence(clean.clock)
        firsts = (
            IFERROR(MATCH(int(each), self.presence.row, 0), _NOT_YET)
            for each in (Presence.PRESENT, Presence.FLED)
        )
        self.first_round = step("First round", MIN(*firsts))

        began_with = IF(spares.is_spare, clean.typed(inputs.BEGAN_WITH), spares.start)
        self.first_members = step("Members at first", MAX(began_with, self.counts[1]))
        parent = spares.parent
        self._came_out = step(
            "Came out", IF(AND(parent > 0, self.first_round < _NOT_YET), self.first_members, 0)
        )
        any_detached = frame.single.step("Any detached", SUM(self._came_out.whole))
        self.detached = step(
            "Detached", IF(any_detached, SUMIF(parent.whole, spares.row, self._came_out.whole), 0)
        )
        self._leaving = ByRound(
            frame.working, "Detached", parent, self.first_round, spares.row, self.detached
        )

    def leaving(self, number: Expr | int) -> Expr:
        return self._leaving(self._came_out, number)

    def _as_it_was(self, name: str, now: Expr) -> Series:
        """A round that did not record it had the next one's."""
        series = Series(self._frame, name)
        for number, column in reversed(
            list(enumerate([series.declare() for _ in range(self._frame.rounds + 1)], 1))
        ):
            now = column.table.define(column, self._entries.past(name, number, now))
        return series

    def _presence(self, clock: Clock) -> Series:
        """Where no Foe was pasted, a latecomer's first entry dates it."""
        frame, entries, series, last = self._frame, self._entries, Series(self._frame, "presence"), term(0)
        counted_from = frame.about_rows("Counted from", lambda group: group.counted_from or 0)
        known = frame.working.step("Known first round", MAX(counted_from, self.arrives))
        for number in range(1, frame.rounds + 1):
            foe, (damage, other, members) = (
                entries.text("foe", number),
                (entries.cell(name, number) for name in inputs.PLAYED_BY),
            )
            # A paste gives a reserve a 0, and a spare row in reserve nothing.
            pasted = IF(self._spares.is_spare, ISNUMBER(damage), entries.number("damage", number))
            dated = IF(OR(counted_from, known), known <= number, OR(pasted, COUNT(other, members)))
            fled = IF(
                OR(foe.equals(log.FLED), foe.equals(log.ROUTED)), int(Presence.FLED), int(Presence.PRESENT)
            )
            past = IF(foe.equals(""), IF(last, last, dated), IF(foe.equals(log.IN_RESERVE), 0, fled))
            last = series.add(IF(clock.is_over[number], past, entries.begun(number, 1 - self.reserve)))
        series.add(entries.begun(frame.rounds + 1, 1 - self.reserve))
        return series
