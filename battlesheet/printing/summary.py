"""The GM's summary, in pages."""

from dataclasses import dataclass

from battlesheet.engine.round.assessment import Assessment, GroupState
from battlesheet.printing.words import (
    armour_class,
    blank_zero,
    distance,
    feet,
    given_orders,
    hit_points,
    in_the_battle,
    is_fighting,
    remainder,
    short_id,
    struck,
)

_GROUPS_A_PAGE = 20
_SIDES_A_PAGE = 6  # each side's totals take a row too
_IF_ANY = ("Distance", "Fighting", "Wasted")


@dataclass(frozen=True)
class SummaryRow:
    state: GroupState
    own: dict[str, list[str]]  # by header
    attacks: list[str]
    aimed: dict[str, list[str]]  # by header, a line for each order


@dataclass(frozen=True)
class SummaryPage:
    rows: list[SummaryRow]

    @property
    def length(self) -> int:
        """The characters across the page that may not be cut short. The type shrinks to fit them."""
        rows = [
            {
                "Group": [short_id(row.state.group.id) * 2],
                "Standing": [f"{row.state.standing:,} of {row.state.history.mustered:,}"],
                **row.own,
                **row.aimed,
            }
            for row in self.rows
        ]
        return sum(max(len(text) for row in rows for text in (header, *row[header])) for header in rows[0])


def summary_pages(assessment: Assessment) -> list[SummaryPage]:
    pages: list[list[SummaryRow]] = [[]]
    rows = [_row(state, assessment) for state in in_the_battle(assessment.groups.values())]
    unused = [header for header in _IF_ANY if not any(text for row in rows for text in row.aimed[header])]
    for row in rows:
        for header in unused:
            del row.aimed[header]
        sides = {row.state.group.side, *(each.state.group.side for each in pages[-1])}
        if len(pages[-1]) == _GROUPS_A_PAGE or len(sides) > _SIDES_A_PAGE:
            pages.append([])
        pages[-1].append(row)
    return [SummaryPage(rows) for rows in pages if rows]


def _row(state: GroupState, assessment: Assessment) -> SummaryRow:
    field = assessment.field
    orders = given_orders(state) if is_fighting(state, field) else []
    own = {
        "AC": [str(armour_class(state.group, field))],
        "HP": [hit_points(state)],
        "Remainder": [remainder(state)],
    }
    aimed = {
        "Attacking": [
            short_id(target.id) if (target := struck(state, given, field)) else "" for given in orders
        ],
        "Distance": [feet(distance(state, assessment))],
        "Fighting": [given.fighting for given in orders],
        "Expected": [given.each for given in orders],
        "Wasted": [given.wasted for given in orders],
        "Damage": [
            blank_zero(given.order.result.damage) if given.verb == "kills" else given.outcome
            for given in orders
        ],
        "Kills": [blank_zero(given.order.result.would_kill) for given in orders],
        "Incoming": [blank_zero(state.incoming)],
    }
    return SummaryRow(state, own, [given.name for given in orders], aimed)
