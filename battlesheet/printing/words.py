"""Numbers, names and states in the words that the terminal and the page share."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import floor

from battlesheet.engine.effect_words import what_it_does
from battlesheet.engine.effects import Active, under_effects
from battlesheet.engine.round.assessment import Assessment, GroupState, Order
from battlesheet.engine.round.field import Field
from battlesheet.engine.round.sides import SideState
from battlesheet.model import Battle, Group, Kind, Role

# Control codes, halves of characters, and the marks that would turn round the text after a name.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LEFTWARD = "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]+"
_LEFTWARD_WORDS = re.compile(f"{_LEFTWARD}(?: {_LEFTWARD})*")


def plain(text: str, most: int | None = None) -> str:
    """A user's text on one line, cut to `most` characters."""
    line = _UNPRINTABLE.sub("", " ".join(text.split()))
    return line if most is None or len(line) <= most else line[: most - 3].rstrip() + "..."


def isolated(line: str) -> str:
    """Fence right-to-left text, which would otherwise draw in the numbers beside it."""
    return f"\u2068{line}\u2069" if _LEFTWARD_WORDS.search(line) else line


def short_id(id: str) -> str:
    """A long id loses its middle, since the parts of a split group differ only at the end."""
    line = plain(id)
    return isolated(line if len(line) <= 10 else f"{line[:6]}…{line[-3:]}")


def isolated_words(line: str) -> str:
    """Fence right-to-left words in a line that mixes them with numbers, such as an attack."""
    return _LEFTWARD_WORDS.sub(lambda words: isolated(words[0]), line)


def figure(amount: Fraction | int) -> str:
    """At most two decimals, with halves rounded up as the workbook shows them."""
    if isinstance(amount, int):
        return f"{amount:,}"
    whole, hundredths = divmod(floor(amount * 100 + Fraction(1, 2)), 100)
    return f"{whole:,}.{hundredths:02}".rstrip("0").rstrip(".")


def blank_zero(amount: Fraction | int) -> str:
    return figure(amount) if amount else ""


def armour_class(group: Group, field: Field) -> int:
    """With its AC bonus and the effects on it."""
    return group.defences.ac + under_effects(group, field.effects_on(group)).orders.ac_bonus


def in_the_battle(states: Iterable[GroupState]) -> list[GroupState]:
    """Without the groups that have never had members, which are only models for spare rows."""
    return [state for state in states if state.group.count or state.group.start or state.history.gained]


def is_fighting(state: GroupState, field: Field) -> bool:
    """Or waiting to, in reserve."""
    return bool(state.standing) and state.group.id not in field.fled


def is_alone(state: GroupState) -> bool:
    return state.history.mustered == 1 and state.hp_left is not None


def hit_points(state: GroupState) -> str:
    """Each member's, or for a wounded individual, what is left of them."""
    left, whole = state.hp_left, figure(state.group.hp)
    return (
        f"{figure(left)}/{whole}"
        if left is not None and is_alone(state) and left != state.group.hp
        else whole
    )


def remainder(state: GroupState) -> str:
    return "" if is_alone(state) else blank_zero(state.remainder)


def steps_of(share: Fraction, steps: int) -> int:
    """A share in whole steps: none only when it is nothing, and all only when it is whole."""
    return max(int(share > 0), min(steps - (share < 1), floor(share * steps + Fraction(1, 2))))


def distance(state: GroupState, assessment: Assessment) -> int | None:
    """The feet to its foe or, with none, to the nearest enemy. None where the battle has no distance."""
    field, plans, foe = assessment.field, assessment.plans, assessment.attacking(state)
    if field.battle.settings.distance is None or not field.on_field(state.group):
        return None
    return plans.gap(state.group, foe) if foe else plans.positions.to_nearest(state.group)


def feet(amount: int | None) -> str:
    return "" if amount is None else f"{amount:,}"


def moment(battle: Battle) -> str:
    return f"{battle.settings.rules} rules, round {battle.round}"


def effect_in_words(effect: Active) -> str:
    """Such as `Bless (+1 to hit, to the end of round 5)`."""
    name, details = plain(effect.name, 60), what_it_does(effect)
    return f"{name} ({details})" if name and details else name or details


def allegiance(group: Group) -> str:
    role = {Role.PC: "PC", Role.NPC: "NPC", Role.LEADER: "leader"}.get(group.role)
    side, commander = (isolated(plain(name, 30)) for name in (group.side, group.commander))
    return " · ".join(part for part in (side, role, commander and f"commander {commander}") if part)


def side_totals(side: SideState) -> str:
    said = []
    if side.start:
        lost = f", {steps_of(side.lost, 100)}% lost" if side.lost else ""
        said.append(f"{side.standing:,} of {side.start:,} troops{lost}")
    if side.leaders:
        said.append(f"{side.leaders_standing:,} of {side.leaders:,} leader{'s' * (side.leaders > 1)}")
    return "; ".join(said) or "no troops on the field"


@dataclass(frozen=True)
class GivenOrder:
    """An order that a group has been given, and what comes of it."""

    order: Order
    second: bool = False
    agreed: bool = False

    @property
    def name(self) -> str:
        return self.order.attack.name if self.order.attack else "agreed damage"

    @property
    def verb(self) -> str:
        """Empty for an order that deals damage."""
        kind = self.order.attack.blows[0].kind if self.order.attack and not self.agreed else Kind.WEAPON
        return {Kind.KILL: "kills", Kind.MIND: "affects"}.get(kind, "")

    @property
    def amount(self) -> int:
        result = self.order.result
        return result.would_kill + result.would_affect if self.verb else result.damage

    @property
    def each(self) -> str:
        """One attacker's expected damage, where there is such a thing."""
        expected = self.order.result.expected
        return figure(expected) if self.order.target and (expected or not self.verb) else ""

    @property
    def fighting(self) -> str:
        """How many find room to strike, where that is not all who would."""
        attackers = self.order.result.attackers
        return figure(attackers) if self.order.reaches and attackers < self.order.willing else ""

    @property
    def wasted(self) -> str:
        """The share of its damage that is lost to overkill, where any is."""
        share = self.order.result.wasted
        return f"{floor(share * 100 + Fraction(1, 2))}%" if share else ""

    @property
    def caption(self) -> str:
        return "second order " * self.second + (self.verb or "damage")

    @property
    def outcome(self) -> str:
        result = self.order.result
        if self.verb and result.damage:
            return f"{self.verb} {result.slain:,} and deals {result.damage:,}"
        acts = self.order.target and result.attackers
        return f"{self.verb} {self.amount:,}".strip() if acts else ""


def given_orders(state: GroupState) -> list[GivenOrder]:
    agreed = state.plan.agreed is not None
    orders = (GivenOrder(state.main, agreed=agreed), GivenOrder(state.second, second=True))
    return [given for given in orders if given.order.attack or given.agreed]


def struck(state: GroupState, given: GivenOrder, field: Field) -> Group | None:
    """Whom the order really strikes: nobody, unless both are on the field."""
    target = given.order.target
    return target if target and field.on_field(target) and field.on_field(state.group) else None
