"""What a group's stat card says."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil, floor

from battlesheet.engine.notes import notes
from battlesheet.engine.round.assessment import Assessment, GroupState
from battlesheet.engine.round.damage import feats_factor
from battlesheet.engine.round.field import Field
from battlesheet.model import Attack, Group, Size, farthest
from battlesheet.model.degrees import HALF
from battlesheet.notation.attacks import name_after_weapons
from battlesheet.notation.defences import write_defences
from battlesheet.notation.stats import write_feats
from battlesheet.notation.writing import write_attack
from battlesheet.printing.strips import Strip, damage_strip, wound_strip
from battlesheet.printing.what_if import WhatIf
from battlesheet.printing.words import (
    GivenOrder,
    armour_class,
    effect_in_words,
    figure,
    given_orders,
    is_alone,
    is_fighting,
    isolated,
    isolated_words,
    plain,
)

_TELLS_SAVES = re.compile("Save needs|target's save|Target immune")
_LONGEST_LINE = 400
_LONGEST_WEAPON = 60
_ROWS = 46  # of type on a card that is a page tall, besides its fixed parts
_ROW_LENGTH = 50  # on a narrow card


@dataclass(frozen=True)
class Line:
    """An attack, or with no `expected`, a line of defences, feats or notes."""

    heading: str
    text: str
    expected: str | None = None
    chosen: bool = False


@dataclass(frozen=True)
class OrderHeading:
    """An order as it stands at the top of a card."""

    given: GivenOrder
    shown: bool  # whether its figure is printed
    effort: str


@dataclass(frozen=True)
class Card:
    state: GroupState
    ac: int
    orders: tuple[OrderHeading, ...]
    remarks: tuple[str, ...]
    lines: tuple[Line, ...]
    strip: Strip | None

    @property
    def stats(self) -> dict[str, str]:
        state, group = self.state, self.state.group
        alone = is_alone(state)
        stats = {
            "Standing": f"{state.standing:,}"
            + f" of {state.history.mustered:,}" * (state.standing != state.history.mustered),
            "HP" if alone else "HP each": figure(group.hp),
            "HP left" if alone else "Remainder": figure((state.hp_left or 0) if alone else state.remainder),
            "AC": str(self.ac),
        }
        if group.speed is not None:
            stats["Speed"] = figure(group.speed)
        if group.init is not None:
            stats["Init"] = f"{group.init:+}"
        return stats

    @property
    def wide(self) -> bool:
        strip, group = self.strip, self.state.group
        long_numbers = strip and (strip.boxes[0].number > 999 or strip.digits * strip.columns > 50)
        return bool(long_numbers) or len(group.id + group.name) > 100 or group.hp > 99_999

    @property
    def lines_by_card(self) -> list[list[Line]]:
        """The lines on the card itself, then on each card that continues it: none is taller than a page."""
        group, across = self.state.group, _ROW_LENGTH * (1 + self.wide)
        below_name = _ROWS - 2 * _rows(group.id + group.name, across)
        room = below_name - _rows(" ".join(self.remarks), across) - (self.strip.height if self.strip else 0)
        cards: list[list[Line]] = [[]]
        for line in self.lines:
            rows = _rows(line.heading + line.text, across)
            if rows > room:
                cards.append([])
                room = below_name
            cards[-1].append(line)
            room -= rows
        return cards


def make_card(group: Group, assessment: Assessment, *, secret: bool = False) -> Card:
    """A `secret` card is for a player: it leaves out what would tell the enemy's hit points and saves."""
    field, state = assessment.field, assessment.groups[group.id]
    ac, said = armour_class(group, field), [plain(note, _LONGEST_LINE) for note in notes(state, assessment)]
    if not is_fighting(state, field):
        return Card(state, ac, (), tuple(said), (), None)

    what_if = WhatIf(assessment, group, secret)
    state = what_if.state(state.standing)
    orders = given_orders(state)
    headings = tuple(_heading(given, what_if) for given in orders if given.order.target)
    said = [*_explained(said, orders, what_if)]
    lines = (*_attacks(state, Assessment(what_if, assessment.groups)), *_details(group, field))
    if is_alone(state):
        strip = wound_strip(ceil(group.hp - state.remainder))
    else:
        strip = damage_strip(what_if, state.standing)
    return Card(state, ac, headings, tuple(map(isolated_words, said)), lines, strip)


def _rows(text: str, across: int) -> float:
    """Errs on the high side: capitals and other broad letters count double. The third is padding."""
    length = sum(2 if letter.isupper() or letter in "mw@%" or letter > "\u024f" else 1 for letter in text)
    return ceil(length / across) + 1 / 3


def _heading(given: GivenOrder, what_if: WhatIf) -> OrderHeading:
    order, result, shown = given.order, given.order.result, what_if.shown(given)
    fighting = f"{given.fighting} of {order.willing:,}" if given.fighting else f"{order.willing:,}"
    effort = f"{fighting} with {isolated(plain(given.name, 30))}"
    if order.situation.distance:
        effort += f" at {order.situation.distance:,} ft."
    elif what_if.falls_short and not given.second:
        effort += " once in reach"
    if given.each:
        effort += f", {given.each}" + " each" * (result.attackers != 1)
        # A player who multiplies should see why the total is something else.
        group, product = what_if.group, floor(result.expected * result.attackers * (1 - result.wasted) + HALF)
        has_feats = group.feats.cleave or (order.target and feats_factor(group, order.target) != 1)
        if shown and has_feats and result.damage != product:
            effort += " before feats"
        if shown and given.wasted:
            effort += ", less overkill" if what_if.secret else f", {given.wasted} wasted"
    return OrderHeading(given, shown, effort)


def _explained(said: list[str], orders: list[GivenOrder], what_if: WhatIf) -> Iterator[str]:
    secret = what_if.secret
    for note in said:
        # The effects have a line of their own.
        if not (note.startswith("Under ") or (secret and _TELLS_SAVES.search(note))):
            yield note
    if secret and any(given.verb for given in orders):
        yield "The GM says how many fail the save."
    for result in (given.order.result for given in orders if given.verb and not secret):
        if result.damage:
            yield f"It slays {result.slain:,} outright, and deals {result.damage:,} to those who save."
    if any(what_if.capped(given) for given in orders):
        yield f"{'The GM caps damage' if secret else 'Damage is capped'} at the HP of those caught."


def _attacks(state: GroupState, assessment: Assessment) -> Iterator[Line]:
    field, rules = assessment.field, assessment.field.battle.settings.rules
    expected = {result.attack.name: figure(result.expected) for result in assessment.attacks(state)}
    # The figures are against the main target: a second order aimed elsewhere has its own, above.
    in_use = [order.attack for order in (state.main, state.second) if order.target is state.main.target]
    for attack in state.group.attacks:
        blows = tuple(replace(blow, weapon=plain(blow.weapon, _LONGEST_WEAPON)) for blow in attack.blows)
        text = write_attack(Attack(name_after_weapons(blows), blows, recharge=attack.recharge), rules)
        if len({blow.weapon for blow in blows}) == 1:
            text = text.removeprefix(plain(attack.name, _LONGEST_WEAPON) + " ")
        if field.battle.settings.distance is not None and (
            most := farthest(blows[0], assessment.plans.rules.game)
        ):
            text += f"; up to {most:,} ft."
        if (left := field.uses_left(state.group, attack)) is not None:
            text += f"; {attack.uses}/day" + f", {figure(left)} left" * (left != attack.uses)
        yield Line(
            isolated(plain(attack.name)),
            isolated_words(
                plain(text + ("; legendary" if attack.legendary else "; extra" * attack.extra), _LONGEST_LINE)
            ),
            "" if blows[0].only_forces_a_save else expected.get(attack.name, ""),
            chosen=attack in in_use,
        )


def _details(group: Group, field: Field) -> Iterator[Line]:
    orders, defences = group.orders, write_defences(group.defences, field.battle.settings.rules)
    counted = {
        f"{orders.to_hit:+} to hit": orders.to_hit,
        f"{orders.damage_bonus:+} damage": orders.damage_bonus,
        f"{orders.ac_bonus:+} AC": orders.ac_bonus,
        "moved": orders.moved,
        "advantage" if orders.advantage > 0 else "disadvantage": orders.advantage,
        f"hits {orders.hits}": orders.hits,
        f"{field.affected(group):,} affected": field.affected(group),
    }
    ground = {
        group.size.capitalize(): group.size is not Size.MEDIUM,
        f"flies {group.fly_speed:,} ft.": group.fly_speed,
        f"holds a front of {group.front} ft.": group.front,
        "only missiles and flyers reach it": group.front == 0,
        f"ordered to {orders.stance}": orders.stance and field.battle.settings.distance is not None,
    }
    breaks = "flees" if field.battle.settings.auto_flight else "breaks"
    named = {"dr": "DR ", "sr": "SR ", "saves": "", "traits": ""}
    details = {
        "Ground": "; ".join(words for words, value in ground.items() if value),
        "Modifiers": ", ".join(words for words, value in counted.items() if value),
        "Effects": "; ".join(filter(None, map(effect_in_words, field.effects_on(group)))),
        "Morale": ""
        if group.morale is None
        else f"{breaks} after losing more than {figure(100 * group.morale)}%",
        "Defences": "; ".join(
            named.get(key, key + " ") + text for key, text in defences.items() if key != "ac"
        ),
        "Feats": "; ".join(filter(None, (write_feats(group.feats), "untrained" * (not group.feats.trained)))),
        "Not counted": "; ".join(group.not_counted),
    }
    for heading, text in details.items():
        if text:
            yield Line(heading, isolated_words(plain(text, _LONGEST_LINE)))
    if group.notes:
        yield Line("Notes", isolated(plain(group.notes, _LONGEST_LINE)))
