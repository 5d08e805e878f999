"""The engine against playing out every roll, with all rule sets and abilities in combination."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import hypothesis
import pytest
from hypothesis import given
from hypothesis import strategies as st

from battlesheet.engine.blow.attack import work_attack
from battlesheet.engine.blow.blows import Clash, strike
from battlesheet.engine.blow.clash import Situation
from battlesheet.engine.blow.dice import Roll, exact_average
from battlesheet.engine.blow.outcomes import Result, attack_outcomes, blow_outcomes
from battlesheet.engine.round.assessment import assess
from battlesheet.model import Attack, Battle, Blow, Dice, Feats, Group, Kind
from battlesheet.model.rules import RULE_SETS
from tests.engine import strategies as some
from tests.engine.enumerated_d20 import totals
from tests.engine.enumeration import Table

tables = st.builds(Table, some.settings, some.targets, some.orders, some.situations, some.rarely)


def clash_at(table):
    return Clash(
        table.settings, table.target, table.orders, situation=table.situation, reckless=table.reckless
    )


def under(table, **settings):
    return replace(table, settings=replace(table.settings, **settings))


def order_of(attack, settings, target, orders, count, offensive=0):
    feats = Feats(offensive=offensive)
    attacker = Group("A", "Us", "Us", 10, count, count, feats=feats, attacks=(attack,), orders=orders)
    return assess(Battle("", settings, (attacker, target))).groups["A"].main.result


@pytest.mark.parametrize("rules", RULE_SETS)
@given(some.weapons, tables)
def test_a_weapon_blow(rules, blow, table):
    table = under(table, rules=rules)
    result = strike(blow, clash_at(table))
    assert (result.phit, result.pcrit) == (table.phit(blow), table.pcrit(blow))
    assert result.expected == table.blow(blow)


@hypothesis.settings(max_examples=200)
@given(some.areas, tables)
def test_an_area_blow(blow, table):
    assert strike(blow, clash_at(table)).expected == table.blow(blow)


@given(some.attacks, some.settings, some.targets, some.orders, st.integers(1, 100), st.integers(0, 3))
def test_a_groups_whole_attack(attack, settings, target, orders, count, offensive):
    result = order_of(attack, settings, target, orders, count, offensive)
    expected = Table(settings, target, orders, Situation(ally=count > 1)).attack(attack)
    assert result.expected == expected

    exact = (
        expected
        * count
        * Fraction(100 + 5 * offensive, 100)
        * Fraction(100 - 5 * target.feats.defensive, 100)
    )
    damage = int(exact) + (exact % 1 >= 0.5)
    if hits := attack.blows[0].hits:
        damage = min(damage, min(hits, target.count) * count * target.hp)
    assert result.damage == damage


@given(some.saves, st.none() | st.integers(1, 5), some.settings, some.targets, some.orders, st.integers(1, 9))
def test_quick_kills_and_mind_effects(save, hits, settings, target, orders, count):
    blow = Blow("wail", Kind.KILL, save=save, hits=hits, magical=True, caster_level=5)
    exposed = min(target.count, hits * count) if hits else target.count
    table, defences = Table(settings, target, orders), target.defences
    failing = exposed * table.fails(blow) / (2 if defences.incorporeal and table.plays("pf1") else 1)
    failed = 0 if hits and defences.swarm and table.plays("dnd35", "pf1") else int(failing)

    kill = order_of(Attack("attack", (blow,)), settings, target, orders, count)
    mind = order_of(Attack("attack", (replace(blow, kind=Kind.MIND),)), settings, target, orders, count)
    assert (kill.damage, kill.would_kill, kill.would_affect) == (0, failed, 0)
    assert (mind.damage, mind.would_kill, mind.would_affect) == (0, 0, int(failing))


@pytest.mark.parametrize("minus", [0, 12, 13, 70, 143, 144, 500])
def test_reduction_at_the_ends_of_a_large_pool(minus):
    ways = totals(Dice(12, 12))
    through = Fraction(sum(count * max(0, total - minus) for total, count in ways.items()), ways.total())
    assert exact_average(Roll((Dice(12, 12),)), minus) == through
    halved = Fraction(
        sum(count * (max(0, total - minus) // 2) for total, count in ways.items()), ways.total()
    )
    assert exact_average(Roll((Dice(12, 12),)), minus, 2) == halved


@given(some.weapons | some.areas, st.sampled_from([name for name in RULE_SETS if name != "war"]), tables)
def test_the_chance_of_every_total(blow, rules, table):
    table, chances = under(table, rules=rules, reduce_from_expected=False), Counter()
    for outcome in blow_outcomes(blow, clash_at(table)):
        for total, ways in outcome.distribution.ways.items():
            chances[total] += outcome.chance * Fraction(ways, outcome.distribution.all_ways)
    assert chances == table.damage_chances(blow)


@given(some.attacks, tables)
def test_an_attacks_outcomes_average_to_its_expected_damage(attack, table):
    # The shortcut is not linear, so it would be taken off each turn's blows differently.
    if table.is_5e:
        table = under(table, reduce_from_expected=False)
    total, unspent, clash = 0, 1, clash_at(table)
    for each in attack_outcomes(attack, clash):
        assert sum(outcome.chance for outcome in each.outcomes) == 1
        first, later = (
            sum(
                outcome.chance * sum(p.distribution().average for p in outcome.damage) for outcome in outcomes
            )
            for outcomes in (each.outcomes, each.after_sneak or each.outcomes)
        )
        for _ in range(each.made):
            total += unspent * first + (1 - unspent) * later
            if each.after_sneak:
                unspent *= sum(outcome.chance for outcome in each.outcomes if outcome.result is Result.MISS)
    caught = min(attack.blows[0].hits or 1, table.target.count) + attack.blows[0].first_twice
    assert total * caught == table.attack(attack) == work_attack(attack, clash, table.target.count).expected
