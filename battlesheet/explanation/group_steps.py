"""From one attacker's expected damage to the group's, and the members that it fells, in words."""

from collections.abc import Iterator
from fractions import Fraction

from battlesheet.engine.blow.attack import AttackResult
from battlesheet.engine.blow.blows import FACE, Clash
from battlesheet.engine.blow.overkill import hit_size, hits_to_fell, wasted_share
from battlesheet.engine.round.damage import OrderResult, Victim, feats_factor, toll_on_each
from battlesheet.engine.round.ground import SQUARE, half_places
from battlesheet.explanation.steps import number, percent
from battlesheet.model import Attack, Group
from battlesheet.model.rules import CLEAVE_AC


def damage_steps(
    group: Group, result: AttackResult, order: OrderResult, clash: Clash, victim: Victim
) -> Iterator[str]:
    if order.losses.caught:
        yield from _area_steps(clash.target, result, order)
        return
    if order.wasted:
        yield from _overkill_steps(clash.target, result, order)
    yield from _group_steps(group, result, order, clash, victim)


def _overkill_steps(target: Group, result: AttackResult, order: OrderResult) -> Iterator[str]:
    made = [worked for worked, times in zip(result.blows, result.made, strict=True) if times]
    for worked in made:
        if worked.meeting and worked.expected:
            blow, hits = worked.meeting.blow, hits_to_fell(worked.meeting, target.hp)
            name = f" ({blow.weapon} {worked.bonus:+})" * (len(made) > 1)
            yield (
                f"Overkill{name}: {target.hp} HP take {number(hits)} hit{'s' * (hits != 1)} of"
                f" {number(hit_size(worked))}, so {percent(wasted_share(worked, target.hp))} is wasted."
            )
    if len(made) > 1:
        yield f"Wasted in all: {percent(order.wasted)}"
    elif not made[0].meeting:
        yield f"Overkill: it strikes one member of {target.hp} HP, so {percent(order.wasted)} is wasted."


def room_steps(group: Group, target: Group, attack: Attack, fighting: int | Fraction) -> Iterator[str]:
    """`target.front` is the width of any place that it holds."""
    if fighting == group.count:
        return
    places = fighting * Fraction(half_places(group, attack), 2)
    if target.front is not None and places * SQUARE == target.front:
        yield f"Room in a front of {target.front} feet: {target.front} / {SQUARE} = {number(places)} places"
    else:
        each = f"{number(places / target.count)} for each {target.size.capitalize()} target"
        yield f"Room: {each} x {target.count} = {number(places)} places"
    takes = number(Fraction(half_places(group, attack), 2))
    yield f"Each attacker takes {takes}, so {number(fighting)} of the {group.count} fight."


def _group_steps(
    group: Group, result: AttackResult, order: OrderResult, clash: Clash, victim: Victim
) -> Iterator[str]:
    target = clash.target
    offensive = group.feats.offensive * group.feats.trained
    defensive = target.feats.defensive * target.feats.trained
    counted = feats_factor(group, target) * (1 - order.wasted)
    named = f" x {percent(1 - order.wasted)} (not wasted)" * bool(order.wasted)
    named += f" x {percent(1 + FACE * offensive)} (offensive feats)" * bool(offensive)
    named += f" x {percent(1 - FACE * defensive)} (defensive feats)" * bool(defensive)
    exact = order.expected * order.attackers * counted
    attackers = f"{number(order.attackers)} attacker{'s' * (order.attackers != 1)}"
    yield f"Group damage: {number(order.expected)} x {attackers}{named} = {_rounded(exact)}"

    rounded, first = int(exact + Fraction(1, 2)), result.blows[0]
    if order.damage > rounded:
        if clash.rules.cleave_follows_a_hit:
            earned = order.attackers * first.phit * (1 - first.miss_chance)
            why = f"hit, at {CLEAVE_AC} to the attacker's AC"
        else:
            kills = (victim.remainder + rounded) // target.hp
            earned, why = Fraction(min(order.attackers, victim.standing, kills)), "kill"
        more = f"{number(exact)} + {number(earned)} x {number(first.expected)}{named}"
        cleaved = exact + earned * first.expected * counted
        yield f"Cleave adds a blow for each {why}: {more} = {_rounded(cleaved)}"
    elif order.damage < rounded:
        most = f"{result.caught} caught x {attackers} x {target.hp} HP"
        if result.attack.blows[0].on_save:
            most = f"{number(Fraction(order.damage, target.hp))} who save x {target.hp} HP"
        yield f"Those caught can take no more than they have: {most} = {order.damage}"


def _area_steps(target: Group, result: AttackResult, order: OrderResult) -> Iterator[str]:
    """Where an area's damage stays with those whom it caught."""
    (fells, _), losses = toll_on_each(result, target.hp), order.losses
    if order.attackers > 1:
        yield f"Caught: {result.caught} x {number(order.attackers)} attackers = {losses.caught}"
    chance = f"{losses.caught} caught x {percent(fells)} who take {target.hp} or more"
    yield f"Killed outright: {chance} = {_rounded(losses.caught * fells)}"
    wounds = losses.damage - losses.killed * target.hp
    yield f"Group damage: {losses.killed} x {target.hp} HP + {wounds} in wounds = {losses.damage}"


def toll(target: Group, order: OrderResult) -> str:
    if order.would_kill == target.count:
        return f"leaves none of {target.count} standing"
    if order.losses.caught:
        wounded = min(order.losses.caught, target.count) - order.would_kill
        return f"is {order.would_kill} dead and {wounded} wounded"
    return f"is {order.would_kill} dead and {number(order.left_over)} over"


def _rounded(exact: Fraction) -> str:
    return number(exact) + f", rounded to {int(exact + Fraction(1, 2))}" * (exact.denominator > 1)
