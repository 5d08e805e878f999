"""Each group's record, replayed: every round up to the open one, and then Damage taken."""

from dataclasses import replace

from battlesheet.model import Role
from battlesheet.workbook import inputs
from battlesheet.workbook.grid.formulas import AND, IF, INDEX, ISBLANK, MAX, MIN, NOT, OR, Expr, without_noise
from battlesheet.workbook.grid.tables import Column, Table
from battlesheet.workbook.working.arrivals import Arrivals
from battlesheet.workbook.working.blasts import Blasts
from battlesheet.workbook.working.by_round import Series
from battlesheet.workbook.working.frame import REPLAY, Frame
from battlesheet.workbook.working.in_force import InForce
from battlesheet.workbook.working.round_entries import RoundEntries
from battlesheet.workbook.working.wounds import ZERO, Hardiness, Losses, Ranks, Step, Suffering, quotient


def _at_most(some: Expr, members: Expr) -> Expr:
    return ZERO if some.everywhere == 0 else MIN(some, members)


class Replay:
    def __init__(self, frame: Frame, clean: InForce) -> None:
        self._frame, self._clean, spares, working = frame, clean, clean.spares, frame.working
        Table(frame.sheets[REPLAY], frame.groups).labels("Group", [group.id for group in frame.base.groups])
        self.entries = entries = RoundEntries(frame, clean)
        self.arrivals = arrivals = Arrivals(frame, clean, entries)
        self.troops = frame.about_groups("Is troops", lambda group: group.role is Role.TROOPS)
        alone = OR(self.troops.equals(0), spares.start.equals(1))
        in_roster = frame.about_rows("Keeps wounds in the roster", lambda group: group.keeps_wounds)
        self.keeps_wounds = keeps = working.result("Keeps wounds", IF(spares.is_spare, alone, in_roster))
        self.blasts = Blasts(frame, clean, arrivals, entries.joined, keeps)
        self.played = frame.single.result("Played", MAX(entries.last_round, self.blasts.last_round))

        self._regenerates = inputs.REGENERATION in frame.cells or "regeneration" in frame.round_columns
        self._series: dict[str, Series] = {}
        after = None
        for number in range(1, frame.rounds + 2):
            after = self._play(number, after)
        self.after_round, self.mustered_by = self._series["standing"], self._series["mustered"]
        self._add_the_present()

    def _add_the_present(self) -> None:
        clean, working, arrivals, keeps = self._clean, self._frame.working, self.arrivals, self.keeps_wounds
        hp, count, now = clean(inputs.HP), clean(inputs.COUNT), clean.clock.open

        def latest(name: str) -> Column:
            return working.step(f"After Rounds: {name}", self._series[name].at(now))

        def step(name: str, formula: Expr) -> Column:
            return working.result(f"Now: {name}", formula)

        members = step("members", IF(keeps, MAX(0, latest("members")), self.after_round.at(now)))
        ranks = Ranks(members, *map(latest, ("carried", "wounded", "wound")))
        losses = self.blasts.added_to(Losses(clean(inputs.DAMAGE_TAKEN)), 0, members, step)
        after = Suffering(step, ranks, losses, Hardiness(hp, keeps, clean(inputs.REMAINDER)))
        self.standing, self.wounded, self.wound = after.standing, after.ranks.wounded, after.ranks.wound
        self.remainder = working.result("Remainder", after.remainder)
        left = self.standing * hp - self.remainder - self.wounded * self.wound
        self.hp_left = working.result("HP left", without_noise(MAX(0, left)))

        gained = working.result("Gained", self.entries.joined - arrivals.detached)
        felled = quotient(MAX(0, ranks.damage + losses.damage), hp)
        too_few = IF(arrivals.leaving(now), self._series["members"].at(now) < felled, 0)
        self.overdrawn = OR(too_few, count + gained < 0)
        self.casualties = working.result("Casualties", count + gained - self.standing)
        self.ever_mustered = working.result("Ever mustered", MAX(0, self.mustered_by.at(now)))
        # A spare row may have held another group before.
        own = IF(clean.spares.is_spare, MAX(0, clean.spares.start + gained), self.ever_mustered)
        self.mustered = working.result("Mustered", own)
        # What is left, counted in members.
        self.health = working.step("Health", IF(keeps, self.hp_left / hp, self.standing))
        self.strength = working.result("Strength", self.health / MAX(1, self.mustered))

        last = working.step("Count last round", arrivals.counts.at(MAX(1, now - 1)))
        lowered = IF(now > 2, arrivals.counts.at(now - 2), self.mustered_by[1]) - last
        fell = self._series["members"].at(now - 1) - self.after_round.at(now - 1)
        twice = IF(AND(count < last, self.casualties > 0), 1, IF(lowered > 0, lowered.equals(fell), 0))
        self.may_be_counted_twice = IF(AND(now > 1, self.standing > 0), twice, 0)

    def _play(self, number: int, last: Suffering | None) -> Suffering:
        clean, entries, arrivals, keeps = self._clean, self.entries, self.arrivals, self.keeps_wounds
        count, hp, leaving = arrivals.counts[number], arrivals.hp[number], arrivals.leaving(number)

        def step(name: str, formula: Expr) -> Column:
            if name not in self._series:
                self._series[name] = Series(self._frame, name)
            return self._series[name].add(entries.begun(number, formula))

        before, rise, mustered = Ranks(count, ZERO), ZERO, arrivals.first_members
        if last:
            before, rise = self._carried_in(number, last)
            mustered = self._series["mustered"][number - 1]
        change = rise + entries.change(number) - entries.past("slain", number) - leaving
        step("mustered", mustered + MAX(0, rise) + MAX(0, entries.change(number)) - leaving)
        unbounded = step("members", before.members + change)
        members = MAX(0, unbounded)
        # The overkill on those who are down spares a newcomer.
        spared = IF(
            AND(keeps, unbounded > before.members),
            MIN(before.damage, MAX(1, before.members) * hp),
            before.damage,
        )
        wounded = step("wounded at first", _at_most(before.wounded, members))
        ranks = Ranks(members, spared if last else ZERO, wounded, IF(wounded, MIN(before.wound, hp - 1), 0))
        body = Hardiness(hp, keeps, clean(inputs.REMAINDER))
        return Suffering(step, ranks, self._losses(number, members, step), body, brief=not self._regenerates)

    def _carried_in(self, number: int, last: Suffering) -> tuple[Ranks, Expr]:
        """The ranks as the round finds them, and by how much Count has risen."""
        arrivals, spares, keeps, ranks = self.arrivals, self._clean.spares, self.keeps_wounds, last.ranks
        counts, hp = arrivals.counts, arrivals.hp
        members = IF(keeps, MAX(0, self._series["members"][number - 1]), last.standing)
        rise = counts[number] - counts[number - 1]
        is_new = AND(spares.is_spare, last.standing.equals(0), OR(rise, hp[number] - hp[number - 1]))

        def share(wounded: Expr, of: Expr, leaving: Expr) -> Expr:
            """Those who are detached take their share of the wounded."""
            return IF(wounded > 0, MIN(wounded, quotient(wounded * leaving, of)), 0)

        def parents(column: Expr) -> Expr:
            return INDEX(column.whole, spares.parent) if isinstance(column, Column) else column

        splits = AND(spares.parent > 0, arrivals.first_round.equals(number))
        taken = share(parents(ranks.wounded), parents(last.standing), arrivals.first_members)
        stay = ranks.wounded - IF(
            arrivals.detached, share(ranks.wounded, last.standing, arrivals.leaving(number)), 0
        )
        return Ranks(
            IF(is_new, 0, members),
            IF(is_new, 0, ranks.damage) + IF(AND(splits, keeps), taken * parents(ranks.wound), 0),
            IF(keeps, 0, IF(splits, taken, stay)),
            IF(splits, parents(ranks.wound), ranks.wound),
        ), IF(is_new, counts[number], rise)

    def _losses(self, number: int, members: Expr, step: Step) -> Losses:
        entries, clean = self.entries, self._clean
        damage = entries.number("damage", number) + entries.number("other", number)
        area, caught, killed = (entries.past(name, number) for name in ("area", "caught", "killed"))
        losses = Losses(damage, area, IF(self.keeps_wounds, 0, caught), killed)
        losses = self.blasts.added_to(losses, number, members, step)

        is_same_group = OR(NOT(clean.spares.is_spare), self.arrivals.hp[number].equals(clean(inputs.HP)))
        usual = IF(is_same_group, clean(inputs.REGENERATION), 0)
        mark = entries.cell("no_regen", number)
        goes_on = AND(
            self.played >= number, 1 if mark is None else ISBLANK(mark), NOT(self.blasts.stops(number))
        )
        regeneration = IF(goes_on, entries.past("regeneration", number, usual), 0)
        if self._regenerates:
            regeneration = step("regeneration", regeneration)
        else:
            regeneration = IF(clean(inputs.REGENERATION), regeneration, 0)
        return replace(losses, regeneration=regeneration)
