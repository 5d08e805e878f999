"""The empty workbook that formulas are added to: its sheets, its axes and its input cells."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from battlesheet.engine.spares import fill_spares
from battlesheet.model import Battle, Blast, Effect, Group, RoundEntry
from battlesheet.model.rules import RULE_SETS
from battlesheet.workbook import inputs
from battlesheet.workbook.grid.formulas import Constant
from battlesheet.workbook.grid.tables import SINGLE, Axis, Column, Sheet, Table, Validation, numbered
from battlesheet.workbook.grid.values import Raw
from battlesheet.workbook.inputs import (
    ATTACKS,
    BATTLE,
    BLASTS,
    EFFECTS,
    GROUPS,
    INPUT_SHEETS,
    LABELLED,
    MATCHUPS,
    NUMBERED,
    ROUNDS,
    Input,
)
from battlesheet.workbook.inputs.changes import BlowRow, Changes, applies, apply_changes, rows_on, value_of
from battlesheet.workbook.working.copying import BlowTable, CopyingTable

PLAYERS, OVERVIEW, DICE = "Players", "Overview", "Dice"
VISIBLE = (
    BATTLE,
    ROUNDS,
    BLASTS,
    EFFECTS,
    PLAYERS,
    OVERVIEW,
    MATCHUPS,
    GROUPS,
    ATTACKS,
    inputs.SETTINGS,
    DICE,
)
HIDDEN = ("Working", "Blow working", "Replay", "Matchup working", "Side working", "Lists", "Incoming")
WORKING, BLOW_WORKING, REPLAY, MATCHUP_WORKING, SIDE_WORKING, LISTS, INCOMING = HIDDEN

HEADER_ROW = 4  # under a title, a hint and a line for warnings
_PLAIN_ROWS = {EFFECTS: Effect(), BLASTS: Blast(), ATTACKS: None}
_PLAIN_GROUP = Group("", "", "", hp=1)


class Frame:
    """`base` is the roster's battle with its blank rows, and `battle` is that with the GM's `changes`."""

    def __init__(self, base: Battle, changes: Changes) -> None:
        self.base, self.changes, self.typed_battle = base, changes, apply_changes(base, changes)
        self.battle = fill_spares(self.typed_battle)
        self.rules = RULE_SETS[base.settings.rules]
        self.rounds = self.battle.rounds
        self.sheets = {name: Sheet(name, hidden=name in HIDDEN) for name in VISIBLE + HIDDEN}
        self.rows = {sheet: rows_on(sheet, base) for sheet in INPUT_SHEETS}
        self.blow_rows: list[BlowRow] = list(self.rows[ATTACKS].values())

        self.groups, self.blows = Axis(list(self.rows[BATTLE])), Axis(list(self.rows[ATTACKS]))
        self.sides = Axis([(side,) for side in base.sides])
        self.groups.own(self.blows, [sum(len(a.blows) for a in group.attacks) for group in base.groups])
        self.blows.spans[self.blows] = [
            self.groups.spans[self.blows][g] for g in self.blows.links[self.groups]
        ]
        self.sides.own(self.groups, [len(groups) for groups in base.sides.values()])

        axes = dict.fromkeys((BATTLE, ROUNDS, GROUPS), self.groups) | {ATTACKS: self.blows}
        axes |= {sheet: Axis(list(self.rows[sheet])) for sheet in NUMBERED}
        self.tables = {name: Table(self.sheets[name], axis, top=HEADER_ROW) for name, axis in axes.items()}
        self.working = CopyingTable(self.sheets[WORKING], self.groups)
        self.blow_working = BlowTable(self.sheets[BLOW_WORKING], self.blows)
        self.working.mark_spares([group.spare is not None for group in base.groups])
        self.blow_working.mark_spares([row.group.spare is not None for row in self.blow_rows])
        self.single = Table(self.sheets[LISTS], SINGLE)
        self._working: dict[str, Table] = dict.fromkeys(LABELLED, self.single) | {ATTACKS: self.blow_working}
        self._working |= {sheet: Table(self.sheets[WORKING], axes[sheet]) for sheet in NUMBERED}

        self._typed: dict[Input, dict[int, Raw]] = {}
        places = {sheet: {key: place for place, key in enumerate(rows)} for sheet, rows in self.rows.items()}
        for address, raw in changes.items():
            self._typed.setdefault(address.input, {})[places[address.sheet][address.row]] = raw
        self.cells: dict[Input, Column] = {}
        for declared in self._inputs():
            self._add_input(declared)

    def working_for(self, sheet: str) -> Table:
        """The hidden table whose rows line up with this sheet's inputs."""
        return self._working.get(sheet, self.working)

    def about_groups(self, header: str, fact: Callable[[Group], Constant]) -> Column:
        """A stat, which a spare row takes from the group that it is like."""
        return self.working.copied(self.about_rows(header, fact))

    def about_rows(self, header: str, fact: Callable[[Group], Constant]) -> Column:
        return self.working.facts(header, [fact(group) for group in self.base.groups])

    def about_blows(
        self, header: str, fact: Callable[[BlowRow], Constant], *, selects: bool = False
    ) -> Column:
        return self.blow_working.facts(header, [fact(row) for row in self.blow_rows], selects=selects)

    def roster_values(self, declared: Input) -> list[Any]:
        """None in a row that the input does not apply to."""
        rows = self.rows[declared.sheet].values()
        return [
            value_of(declared, r) if declared.sheet == GROUPS or applies(declared, r) else None for r in rows
        ]

    def _inputs(self) -> Iterable[Input]:
        for sheet in INPUT_SHEETS:
            if sheet != ROUNDS:
                yield from filter(self._is_shown, inputs.inputs_on(sheet).values())
        for number in range(1, self.rounds + 1):
            yield from map(inputs.round_inputs(number).__getitem__, self.round_columns)

    @cached_property
    def round_numbers(self) -> Column:
        """From 1 to one past the last."""
        return Table(self.sheets[LISTS], numbered(self.rounds + 1)).labels("Round", range(1, self.rounds + 2))

    @cached_property
    def round_columns(self) -> list[str]:
        """The fields of RoundEntry that Rounds has."""
        groups, empty = (*self.base.groups, *self.battle.groups), RoundEntry()
        entries = [entry for group in groups for entry in group.record.values()]
        return [
            name
            for name, column in inputs.ROUND_COLUMNS.items()
            if column.wanted(self.battle)
            or any(getattr(each, name) != getattr(empty, name) for each in entries)
        ]

    def _is_shown(self, declared: Input) -> bool:
        if declared in self._typed or declared.wanted(self.battle):
            return True
        if declared.of_spares or declared.sheet in LABELLED:
            return False
        plain = _PLAIN_ROWS.get(declared.sheet, _PLAIN_GROUP)
        unused = None if plain is None else value_of(declared, plain)
        return any(value != unused for value in self.roster_values(declared))

    def _add_input(self, declared: Input) -> None:
        if declared.sheet in LABELLED:
            sheet = self.sheets[declared.shown_on or declared.sheet]
            table = Table(sheet, SINGLE, top=HEADER_ROW + len(sheet.tables), left=2, headed=False)
        else:
            table = self.tables[declared.sheet]
        rows = list(self.rows[declared.sheet].values())
        open_rows = [place for place, row in enumerate(rows) if applies(declared, row)]
        values: list[Raw] = [None] * len(rows)
        typed, write = self._typed.get(declared, {}), declared.kind.write
        for place in open_rows:
            values[place] = typed[place] if place in typed else write(value_of(declared, rows[place]))
        self.cells[declared] = table.add(
            declared.header, values=values, input=declared, validations=[Validation(open_rows)]
        )
