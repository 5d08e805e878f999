"""The inputs on Rounds: for each round, the block that is pasted and then the GM's own columns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

from battlesheet.engine.round.regeneration import dealt_by, words_of
from battlesheet.engine.spares import NEW_REGENERATION_NOTE
from battlesheet.model import Battle, Kind, limits
from battlesheet.workbook.inputs.cell_types import AnyMark, CellType, Number, Text
from battlesheet.workbook.inputs.declaring import ROUNDS, Input, any_attack, any_blow, has_distance


@dataclass(frozen=True)
class RoundColumn:
    """`source` heads the cells of the block from which it is pasted."""

    suffix: str
    source: str
    kind: CellType
    help: str
    wanted: Callable[[Battle], bool] = lambda battle: True


def _number(least: int, most: int) -> Number:
    return Number(least, most, blank=None)


def _has_areas(battle: Battle) -> bool:
    return battle.settings.wounds_by_area and any_blow(lambda blow: blow.may_spread)(battle)


def _regenerates(battle: Battle) -> bool:
    return any(group.defences.regeneration for group in battle.groups)


def _may_stop_regeneration(battle: Battle) -> bool:
    """A spare row can be given regeneration at the table."""
    stops = any_blow(lambda blow: dealt_by(blow) & words_of(NEW_REGENERATION_NOTE))
    return _regenerates(battle) or (any(group.spare for group in battle.groups) and stops(battle))


_DAMAGE = Number(-limits.DAMAGE, limits.DAMAGE, whole=False, blank=None)
# Both are by the field of RoundEntry, in the order of the columns.
BLOCK = {
    "damage": RoundColumn(
        "", "Incoming", _DAMAGE, "Damage from the armies. Paste the block here, as values."
    ),
    "foe": RoundColumn(" foe", "Foe", Text(), "Whom it fought. It keeps that foe while it can."),
    "count": RoundColumn(
        " count", "Count", _number(0, limits.MEMBERS), "Its Count, as it was in this round."
    ),
    "hp": RoundColumn(" HP", "HP", _number(1, limits.HP), "Each member's HP, as it was in this round."),
    "area": RoundColumn(
        " area",
        "Area",
        Number(0, limits.DAMAGE, whole=False, blank=None),
        "The part of the armies' damage that areas dealt.",
        _has_areas,
    ),
    "caught": RoundColumn(
        " caught",
        "Caught",
        _number(0, limits.DAMAGE),
        "The members that the armies' areas caught.",
        _has_areas,
    ),
    "killed": RoundColumn(
        " killed",
        "Killed",
        _number(0, limits.DAMAGE),
        "The members that one area killed outright.",
        _has_areas,
    ),
    "slain": RoundColumn(
        " slain",
        "Slain",
        _number(0, limits.MEMBERS),
        "The members that quick kills took.",
        any_blow(lambda blow: blow.kind is Kind.KILL),
    ),
    "affected": RoundColumn(
        " affected",
        "Affected",
        _number(0, limits.MEMBERS),
        "Members who were turned against their own. Clear it when the effect ends.",
        any_blow(lambda blow: blow.kind is Kind.MIND),
    ),
    "regeneration": RoundColumn(
        " regen",
        "Regen",
        _number(0, limits.BONUS),
        "What each survivor regenerated. It is 0 where that was stopped.",
        _may_stop_regeneration,
    ),
    "used": RoundColumn(
        " used",
        "Used",
        Text(),
        "The limited attacks that it made.",
        any_attack(lambda attack: attack.uses is not None),
    ),
    "back_in": RoundColumn(
        " back in",
        "Back in",
        _number(0, limits.TIMES * limits.ROUNDS),
        "The round in which its breath is ready again. Type an earlier one if it has recharged.",
        any_attack(lambda attack: attack.recharge),
    ),
    "advance": RoundColumn(
        " advance",
        "Advance",
        _number(-limits.ADVANCE, limits.ADVANCE),
        "The feet that it moved towards the enemy.",
        has_distance,
    ),
}
OWN_COLUMNS = {
    "other": RoundColumn(" other", "", _DAMAGE, "Damage from PCs, and healing as a negative."),
    "members": RoundColumn(
        " members",
        "",
        Number(-limits.MEMBERS, limits.MEMBERS, blank=None, format="+0;-0;0"),
        "Minus for those who leave or are slain outright, plus for those who join.",
    ),
    "no_regen": RoundColumn(" no regen", "", AnyMark(), "Any mark stops regeneration.", _regenerates),
    "distance": RoundColumn(
        " distance",
        "",
        _number(0, limits.DISTANCE),
        "Only to correct it: its feet from the nearest enemy, as this round starts.",
        has_distance,
    ),
}
ROUND_COLUMNS = BLOCK | OWN_COLUMNS
PLAYED_BY = ("damage", "other", "members")  # a number in one of these shows that its round was played


@cache
def round_inputs(number: int) -> Mapping[str, Input]:
    """By the field of RoundEntry."""
    return {
        name: Input(ROUNDS, f"R{number}{each.suffix}", ("record", number, name), each.kind, each.help)
        for name, each in ROUND_COLUMNS.items()
    }
