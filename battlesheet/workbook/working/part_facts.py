"""Each blow's damage sorted by type, as constants: a set of columns for each part that some blow has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from battlesheet.engine.blow.parts import WHENS, Part, halved_by_incorporeal, resisted
from battlesheet.model import Clause, Dice, Extra, Group, When
from battlesheet.workbook.grid.tables import Column, Table
from battlesheet.workbook.working.frame import Frame
from battlesheet.workbook.working.truth_table import TruthTable


@dataclass(frozen=True)
class ExtraFacts:
    text: Column
    text_twice: Column
    lowest: Column
    highest: Column
    flat: Column
    variance: Column


@dataclass(frozen=True)
class PartFacts:
    """Extras that no blow has are None, or left out."""

    present: Column
    is_own: bool
    damage_type: Column  # a place in BlowFacts.types, from 1; 0 is a type that nothing guards against
    type_is_unknown: Column
    classes: Mapping[str, Column]  # whether it is in each of BlowFacts.classes
    resisted: TruthTable
    meets_dr: Column
    halved_by_incorporeal: Column
    after_save: Column
    bursts: Column  # it has dice on a critical
    subtracted: ExtraFacts | None
    sneak: Mapping[When, ExtraFacts]
    added: Mapping[When, ExtraFacts]
    versus: ExtraFacts | None
    on_critical: ExtraFacts | None


def resistance_clauses(group: Group, name: str) -> tuple[Clause, Clause]:
    """What overcomes the resistance, and what alone meets it."""
    defences = group.defences
    return defences.resistances_unless.get(name, ()), defences.resistances_only.get(name, ())


def part_facts(
    frame: Frame, name: str, found: Sequence[Part | None], types: Sequence[str], classes: Sequence[str]
) -> PartFacts:
    """`found` has the part of each blow that has it."""
    table, parts = frame.blow_working, [part or Part(None, meets_dr=False) for part in found]
    places = {damage_type: number for number, damage_type in enumerate(types, 1)}
    clauses = (
        resistance_clauses(group, each) for group in frame.battle.groups for each in (*types, *classes)
    )

    def by_when(label: str, rows: Sequence[tuple[Extra, ...]]) -> dict[When, ExtraFacts]:
        some = {when: [tuple(e for e in extras if e.when is when) for extras in rows] for when in WHENS}
        return {
            when: facts for when in WHENS if (facts := _extras(table, f"{name} {label} {when}", some[when]))
        }

    return PartFacts(
        table.facts(name, [part is not None for part in found]),
        any(part.is_own for part in parts),
        table.facts(f"{name} type", [places.get(part.damage_type or "", 0) for part in parts], selects=True),
        table.facts(f"{name} is of unknown type", [part.type_is_unknown for part in parts]),
        {each: table.facts(f"{name} is {each}", [each in part.names for part in parts]) for each in classes},
        TruthTable(
            frame,
            f"{name} is resisted",
            [((), ()), *clauses],
            [part.qualities for part in parts],
            lambda pair, has: resisted(has, *pair),
        ),
        table.facts(f"{name} meets DR", [part.meets_dr for part in parts]),
        table.facts(
            f"{name} is halved by the incorporeal",
            [
                halved_by_incorporeal(r.blow, p, frame.rules)
                for r, p in zip(frame.blow_rows, parts, strict=True)
            ],
        ),
        table.facts(f"{name} allows a save", [part.after_save for part in parts]),
        table.facts(f"{name} has dice on a critical", [bool(part.on_critical) for part in parts]),
        _extras(table, f"{name} subtracted", [part.subtracted for part in parts]),
        by_when("sneak", [part.sneak for part in parts]),
        by_when("added", [part.added for part in parts]),
        _extras(table, f"{name} against one kind", [(part.versus,) if part.versus else () for part in parts]),
        _extras(table, f"{name} on a critical", [part.on_critical for part in parts]),
    )


def _extras(table: Table, name: str, rows: Sequence[tuple[Extra, ...]]) -> ExtraFacts | None:
    def text(extras: tuple[Extra, ...], times: int) -> str:
        return "".join(f" {Dice(e.dice.count * times, e.dice.sides)}" for e in extras if e.dice.count)

    if not any(rows):
        return None
    return ExtraFacts(
        table.facts(f"{name} dice", [text(extras, 1) for extras in rows]),
        table.facts(f"{name} dice twice", [text(extras, 2) for extras in rows]),
        table.facts(f"{name} lowest", [sum(e.dice.count for e in extras) for extras in rows]),
        table.facts(f"{name} highest", [sum(e.dice.count * e.dice.sides for e in extras) for extras in rows]),
        table.facts(f"{name} flat", [sum(e.modifier for e in extras) for extras in rows]),
        table.facts(
            f"{name} variance",
            [sum(e.dice.count * (e.dice.sides**2 - 1) for e in extras) / 12 for extras in rows],
        ),
    )
