"""What is true of each blow whomever it strikes: its inputs, and its damage sorted by type."""

from collections.abc import Callable, Sequence

from battlesheet.engine.blow.clash import range_step, spare_actions
from battlesheet.engine.blow.parts import (
    ALIGNMENT_TAGS,
    DAMAGE_NAMES,
    DEATH,
    PRECISION,
    WHENS,
    Part,
    alignment_to,
    fells_undead,
    has_sneak,
    ignored_by_incorporeal,
    overcomes,
    parts_of,
    rend_part,
    roll_of,
    save_of,
    weakness_to_qualities,
)
from battlesheet.engine.round.ground import ANY_DISTANCE
from battlesheet.engine.round.regeneration import dealt_by, stoppers
from battlesheet.model import SAVES, Blow, Clause, Extra, Group, Kind, Save, farthest
from battlesheet.model.defences import DAMAGE_CLASSES
from battlesheet.workbook import inputs
from battlesheet.workbook.grid.formulas import AND, IF, MAX, OR, SUMIF, Expr
from battlesheet.workbook.grid.tables import Column
from battlesheet.workbook.working.cleaning import key_of
from battlesheet.workbook.working.frame import Frame
from battlesheet.workbook.working.in_force import NEW_REGENERATOR, InForce
from battlesheet.workbook.working.part_facts import PartFacts, part_facts
from battlesheet.workbook.working.truth_table import TruthTable

_NO_SAVE, _NO_EXTRA = Save("", 0), Extra()


class BlowFacts:
    def __init__(self, frame: Frame, clean: InForce) -> None:
        self._frame, self._clean = frame, clean
        table, rows, about = frame.blow_working, frame.blow_rows, self._about

        self.weapon = about("Is a weapon", lambda blow: blow.kind is Kind.WEAPON)
        self.unerring = about("Is area or auto", lambda blow: blow.takes_roll)
        self.estimate = about("Is an estimate", lambda blow: blow.kind is Kind.ESTIMATE)
        self.kills = about("Is a quick kill", lambda blow: blow.kind is Kind.KILL)
        self.death = about("Is a death effect", lambda blow: _deals_damage(blow) and DEATH in blow.qualities)
        self.charms = about("Alters minds", lambda blow: blow.kind is Kind.MIND)
        self.melee = about("Is melee", lambda blow: blow.kind is Kind.WEAPON and not blow.ranged)
        self.is_cast = about("Is cast", lambda blow: blow.is_cast)
        self.touch = about("Is touch", lambda blow: blow.touch)
        self.takes_hits = about("Takes hits", lambda blow: blow.takes_hits)
        self.area = about("Is area", lambda blow: blow.kind is Kind.AREA)
        self.may_spread = about("May spread", lambda blow: blow.may_spread)
        self.has_sneak = {
            when: about(f"Has sneak dice {when}", lambda blow, when=when: has_sneak(blow, [when]))  # type: ignore[misc]
            for when in WHENS
        }
        self.spares_undead = about(
            "Undead Fortitude meets it", lambda blow: _deals_damage(blow) and not fells_undead(blow)
        )
        self.fatal = about("Fatal", lambda blow: blow.fatal)
        self.ignored_by_incorporeal = about(
            "The incorporeal ignore", lambda blow: float(ignored_by_incorporeal(blow, frame.rules))
        )
        self.ignored_by_swarms = about(
            "Swarms ignore", lambda blow: blow.picks_targets and frame.rules.swarms_ignore_targeting
        )
        self.first_twice = about("Strikes the first twice", lambda blow: blow.first_twice)
        self.on_save = about(
            "Average on a save", lambda blow: float(roll_of(blow.on_save or _NO_EXTRA).average)
        )
        self._roster_hits = about("Hits in the roster", lambda blow: blow.hits or 0)

        self.first = frame.about_blows("Is first", lambda row: row.number == 1)
        self.key = table.labels("Attack key", [key_of(row.attack.name) for row in rows])
        self.extra = frame.about_blows("Is extra", lambda row: row.attack.extra)
        self.length = frame.about_blows("Blows", lambda row: len(row.attack.blows))
        # An attack is known by the place of its first blow among its group's blows.
        places = [place for span in frame.groups.spans[frame.blows] for place in range(1, len(span) + 1)]
        self.attack = table.facts("Attack", [p - row.number + 1 for p, row in zip(places, rows, strict=True)])

        self.threat, self.multiplier = clean(inputs.THREAT), clean(inputs.MULTIPLIER)
        self.chance = clean(inputs.CHANCE)
        self.middle = table.step("Middle of the estimate", (clean(inputs.LEAST) + clean(inputs.MOST)) / 2)
        self.count, self.sides = clean.dice()
        self.bonus = table.step("Total bonus", IF(self.weapon, clean(inputs.BONUS) + clean(inputs.TO_HIT), 0))
        modifier, self.times = clean(inputs.MODIFIER), clean(inputs.TIMES)
        self.modifier = table.step("Total modifier", modifier + self.weapon * clean(inputs.DAMAGE_BONUS))
        harms = OR(self.count > 0, modifier.differs(0))
        self.least = table.step("Least damage", IF(AND(self.weapon, harms), frame.rules.least_damage, 0))

        self._add_save()
        self._add_situation()
        self._add_parts()
        self._add_tables()

    def _about(self, header: str, fact: Callable[[Blow], float | str], selects: bool = False) -> Column:
        return self._frame.about_blows(header, lambda row: fact(row.blow), selects=selects)

    def _add_save(self) -> None:
        """The blow's own, or else the one against the damage that follows its hit."""

        def about(header: str, fact: Callable[[Save], int], selects: bool = False) -> Column:
            return self._about(header, lambda blow: fact(save_of(blow) or _NO_SAVE), selects)

        self.save = about("Save", lambda save: SAVES.index(save.kind) + 1 if save.kind else 0, selects=True)
        self.save_halves = about("Save halves", lambda save: save.half)
        self.save_is_basic = about("Save is basic", lambda save: save.basic)
        self.fortitude = about(
            "Is a Fortitude effect", lambda save: save.kind == "fort" and not save.harms_objects
        )
        self.has_own_save = self._about("Has its own save", lambda blow: blow.save is not None)
        after = self._about("DC after a hit", lambda blow: 0 if blow.save else (save_of(blow) or _NO_SAVE).dc)
        typed, bonus = self._clean(inputs.DC), self._clean.effects.total("dc_bonus")
        self.dc = self._frame.blow_working.step("DC in force", IF(after, after, typed) + bonus)
        self.magical = self._about("Is magical", lambda blow: blow.magical)
        self.has_caster_level = self._about(
            "Has a caster level",
            lambda blow: blow.caster_level is not None and blow.kind is not Kind.ESTIMATE,
        )
        self.caster_level = self._about("Caster level", lambda blow: blow.caster_level or 0)

    def _add_situation(self) -> None:
        frame, table, about, rules = self._frame, self._frame.blow_working, self._about, self._frame.rules

        def most(blow: Blow) -> int:
            return ANY_DISTANCE if (feet := farthest(blow, rules.game)) is None else feet

        self.farthest, self.range_step = about("Farthest", most), about("Range", range_step)
        self.volley = about("Volley", lambda blow: blow.volley * (blow.kind is Kind.WEAPON))
        self.charge, self.brace = (
            about("Charge", lambda blow: blow.charge),
            about("Brace", lambda blow: blow.brace),
        )
        self.first_braces = frame.about_blows("First blow braces", lambda row: row.attack.blows[0].brace)
        self.advantage = {
            when: about(f"Has advantage {when}", lambda blow, when=when: blow.advantage is when)  # type: ignore[misc]
            for when in WHENS
        }
        if rules.actions:
            so_far = table.declare("Times so far")
            table.define(so_far, IF(self.first, 0, so_far.previous) + self.times)
            spare = frame.about_blows("Actions", lambda row: spare_actions(row.attack, rules))
            actions = MAX(spare, SUMIF(self.attack.span, self.attack, table.result("Times", self.times).span))
            self.actions_after = table.step("Actions after it", actions - so_far)

        def bloodied(header: str, fact: Callable[[Extra], int]) -> Column:
            return about(f"Bloodied {header}", lambda blow: fact(blow.bloodied or _NO_EXTRA))

        self.has_bloodied = about("Is weaker when bloodied", lambda blow: blow.bloodied is not None)
        modifier = bloodied("modifier", lambda own: own.modifier) + self.weapon * self._clean(
            inputs.DAMAGE_BONUS
        )
        least = bloodied("least", lambda own: rules.least_damage * bool(own.dice.count or own.modifier))
        self.bloodied = (
            bloodied("dice", lambda own: own.dice.count),
            bloodied("sides", lambda own: own.dice.sides),
            table.step("Bloodied total modifier", modifier),
            table.step("Bloodied least damage", self.weapon * least),
        )

    def _add_parts(self) -> None:
        frame = self._frame
        blows = [row.blow for row in frame.blow_rows]
        parts = [parts_of(blow, frame.rules) if _deals_damage(blow) else () for blow in blows]
        rends = [rend_part(blow) for blow in blows]
        precise = [parts_of(blow, frame.rules, True)[-1] if has_sneak(blow) else None for blow in blows]
        every = (*(part for some in parts for part in some), *rends, *precise)
        dealt = {name for part in every if part for name in (*part.names, *part.possible_types)}
        guarded = [
            name
            for name in DAMAGE_NAMES
            if name in dealt
            and any(
                kind.get(name) in frame.cells for kind in (inputs.RESIST, inputs.VULNERABLE, inputs.WEAKNESS)
            )
        ]
        self.types = [name for name in guarded if name not in DAMAGE_CLASSES]
        self.classes = [name for name in guarded if name in DAMAGE_CLASSES]

        def facts(name: str, found: Sequence[Part | None]) -> PartFacts:
            return part_facts(frame, name, found, self.types, self.classes)

        self.parts = [
            facts(f"Part {place + 1}", [some[place] if place < len(some) else None for some in parts])
            for place in range(max([1, *map(len, parts)]))
        ]
        self.rend = facts("Rend", rends) if any(rends) else None
        self.precision = facts("Precision", precise) if PRECISION in self.classes else None

    def _add_tables(self) -> None:
        frame, rows, groups = self._frame, self._frame.blow_rows, self._frame.battle.groups
        clauses: list[Clause] = [(), *(group.defences.dr_unless for group in groups)]
        qualities = [row.blow.qualities for row in rows]
        self.overcomes = TruthTable(
            frame, "Overcomes", clauses, qualities, lambda clause, has: overcomes(has, clause)
        )
        self.weak_to = TruthTable(
            frame,
            "Weakness",
            [frozenset[tuple[str, int]](), *map(weak_qualities, groups)],
            qualities,
            lambda weak, has: weakness_to_qualities(dict(weak), has),
        )
        tags = [next((extra.versus for extra in row.blow.extras if extra.versus), "") for row in rows]
        self._tags = frozenset(tags)
        kinds = [frozenset[str](), *(group.tags & self._tags for group in groups)]
        self.banes = TruthTable(frame, "Is against", kinds, tags, frozenset.__contains__)
        alignments = [frozenset[str](), *(group.tags & ALIGNMENT_TAGS for group in groups)]
        self.aligned = TruthTable(
            frame, "Alignment", alignments, [r.blow.against for r in rows], alignment_to
        )

        dealt = [dealt_by(row.blow) for row in rows]
        self._dealt = frozenset[str]().union(*dealt)
        stoppable = [
            frozenset[str](),
            *(stoppers(group) & self._dealt for group in (*groups, NEW_REGENERATOR)),
        ]
        self.stops = TruthTable(
            frame, "Stops regeneration", stoppable, dealt, lambda stopped, has: bool(stopped & has)
        )

    def stopped_by(self, group: Group) -> int:
        """The group's row of `stops`."""
        return self.stops.place(stoppers(group) & self._dealt)

    def kind_of(self, group: Group) -> int:
        """The group's row of `banes`."""
        return self.banes.place(group.tags & self._tags)

    def take_typed(self, rolled: Column, with_hits: Column) -> None:
        """Pass Roll and Hits on to the attacks that they go to, which is to any where that is below 0."""
        table, roll, hits = self._frame.blow_working, self._clean(inputs.ROLL, -1), self._clean(inputs.HITS)

        def gets(taker: Column) -> Expr:
            return AND(self.first, OR(taker < 0, taker.equals(self.attack)))

        self.roll = table.step("Roll", IF(AND(self.unerring, gets(rolled)), roll, -1))
        typed = AND(self.takes_hits, gets(with_hits), hits > 0)
        self.hits = table.step("Hits", IF(typed, hits, self._roster_hits))


def weak_qualities(group: Group) -> frozenset[tuple[str, int]]:
    """Its weaknesses to what a weapon is, such as silver. Those to a type of damage are inputs."""
    return frozenset(each for each in group.defences.weaknesses.items() if each[0] not in DAMAGE_NAMES)


def _deals_damage(blow: Blow) -> bool:
    return blow.takes_roll or blow.kind is Kind.WEAPON
