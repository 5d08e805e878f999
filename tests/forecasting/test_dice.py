"""The dice against exact odds, and against the engine's averages."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from math import comb, sqrt
from types import SimpleNamespace

import numpy as np
import pytest

from battlesheet.engine.round.assessment import assess, assess_field
from battlesheet.forecasting.dice.hits import Hits
from battlesheet.forecasting.dice.landing import Landing, Line
from battlesheet.forecasting.dice.tables import Distribution, Tables
from battlesheet.forecasting.report import forecast_battle
from battlesheet.model import Battle, Effect, Feats, Group, Kind, Orders, Settings
from battlesheet.model.rules import RULE_SETS
from tests.forecasting import exact
from tests.forecasting.battles import Eventful, batch, battle, pasted
from tests.forecasting.exact import Unit
from tests.workbook.chance_stats import ChanceStats

DEVIATIONS = 4.5


def agrees(samples, expected, slack=1e-6):
    """Whether the mean of the samples is as near as luck allows."""
    return abs(samples.mean() - expected) <= DEVIATIONS * samples.std() / sqrt(len(samples)) + slack


def dealt(dice):
    """The next round's losses, with a row for each group."""
    incoming = dice.fight()
    amounts = incoming.losses._asdict() | {"slain": incoming.slain, "affected": incoming.affected}
    amounts["stops"] = incoming.stops_regeneration
    return SimpleNamespace(
        **{name: np.broadcast_to(each, dice.fields.shape) for name, each in amounts.items()}
    )


def first_round(attack, target="", count=1, battles=20_000, attacker="", **settings):
    """What group A does to group T in each of many battles."""
    fight = battle(
        f"id: A, side: West, name: Us, count: {count}, hp: 9, ac: 9, target: T, "
        f"attacks: '{attack}', {attacker}",
        f"id: T, name: Them, side: East, {target or 'count: 100, hp: 1000, ac: 10'}",
        **{"front": "unlimited"} | settings,
    )
    dice = batch(fight, battles)
    return dealt(dice), dice, fight


def shares(samples):
    return {value: count / len(samples) for value, count in Counter(samples.tolist()).items()}


@pytest.mark.parametrize("lost", [False, True])
@pytest.mark.parametrize("to_the_last", [False, True])
@pytest.mark.parametrize(
    "units",
    [
        (Unit(1, 12, 15, 5, 8, 2, threat=19), Unit(1, 16, 13, 3, 6, 1, multiplier=3)),
        (Unit(2, 9, 16, 6, 8, 3), Unit(5, 3, 12, 2, 4)),
        (Unit(3, 5, 14, 4, 6, -1, threat=18), Unit(3, 4, 14, 3, 4, 1)),
    ],
)
def test_small_battles_have_their_exact_odds(units, lost, to_the_last):
    battles, overkill = 12_000, "lost" if lost else "pooled"
    fight = battle(units[0].line("Red"), units[1].line("Blue"), rules="pf1", overkill=overkill)
    forecast = forecast_battle(fight, battles=battles, seed=7, to_the_last=to_the_last)
    *chances, rounds = exact.odds(*units, lost=lost, to_the_last=to_the_last)
    for side, chance in zip(forecast.sides, chances, strict=True):
        assert abs(side.chance - chance) < DEVIATIONS * sqrt(chance * (1 - chance) / battles)
    assert forecast.mean_rounds == pytest.approx(rounds, rel=0.025)


@pytest.mark.parametrize("count", [40, 700])  # hit by hit, and in bulk
def test_kills_have_their_exact_distribution(count):
    attacker, target = Unit(count, 9, 10, 6, 6, 1, threat=19), Unit(count, 7, 14, 0, 4)
    _, dice, _ = first_round(
        "club +6 (1d6+1/19-20)", f"count: {count}, hp: 7, ac: 14", count, rules="pf1", overkill="lost"
    )
    step = np.zeros((7, 7, 2))  # from one wound to another, with no kill or with one
    for wounds in range(7):
        for damage, chance in exact.blow(attacker, target).items():
            step[wounds, 0 if wounds + damage >= 7 else wounds + damage, int(wounds + damage >= 7)] += chance
    chances = np.zeros((count + 1, 7))
    chances[0, 0] = 1
    for _ in range(count):
        chances = chances @ step[:, :, 0] + np.roll(chances @ step[:, :, 1], 1, axis=0)
    rolled = (count - dice.fields.standing[1]) * 7 + dice.fields.ranks.damage[1]
    found = np.bincount(rolled.astype(int), minlength=chances.size) / len(rolled)
    assert abs(np.cumsum(found - chances.ravel())).max() < 2 / sqrt(len(rolled))
    assert abs(found.reshape(-1, 7).sum(axis=0) - chances.sum(axis=0)).max() < 0.015


@pytest.mark.parametrize("hp", [30, 900, 5000])
def test_millions_of_hits_kill_as_many_as_when_landed_one_by_one(hp):
    tables, random = Tables(), np.random.default_rng(3)
    table = tables.add(Distribution.of(np.arange(3.0, 23), np.arange(20.0, 0, -1)))
    landing, orders = Landing(tables), 400

    def land(hits, wounds):
        ids, counts = np.full(orders, table), np.full(orders, hits)
        none = np.zeros(orders)
        line = landing.land(ids[None], counts[None], ids, Line(none, none + hp, wounds, none, none), random)
        return -line.standing, line.remainder

    total, wounds = np.zeros(orders), np.zeros(orders)
    for _ in range(40):
        kills, wounds = land(250, wounds)
        total += kills * hp
    at_once = land(10_000, np.zeros(orders))
    assert agrees(at_once[0] * hp + at_once[1] - total - wounds, 0, slack=20)
    assert (land(10_000_000, np.zeros(orders))[0] * hp).mean() == pytest.approx(
        1000 * (total + wounds).mean(), rel=2e-3
    )


def test_a_table_gives_each_value_its_chance():
    tables, chances = Tables(), np.array([0.9, 0.0993, 0.0005, 0.0002])
    tables.add(Distribution(np.ones(1), np.ones(1)))
    table = tables.add(Distribution(np.array([1.0, 2.5, 40, 1000]), chances))
    found = shares(tables.draw(np.full(1000, table), 400, np.random.default_rng(1)).ravel())
    for value, chance in zip((1, 2.5, 40, 1000), chances, strict=True):
        assert abs(found[value] - chance) < DEVIATIONS * sqrt(chance / 400_000)


@pytest.mark.parametrize("chance", [0, 0.05, 0.5, 0.83, 1])
def test_hits_are_binomial_from_a_table_and_past_its_end(chance):
    counts, times = np.array([0, 1, 7, 127, 128, 900]), 20_000
    lines = np.arange(len(counts) * times) % 2
    hits, random = Hits(), np.random.default_rng(2)
    hits.draw(np.ones(1000, int), np.zeros(1000, int), np.array([0.3]), random)
    drawn = hits.draw(counts.repeat(times), lines, np.array([chance, chance]), random).reshape(-1, times)
    for count, found in zip(counts.tolist(), drawn, strict=True):
        chances = [comb(count, n) * chance**n * (1 - chance) ** (count - n) for n in range(count + 1)]
        apart = np.cumsum(np.bincount(found, minlength=count + 1) / times - chances)
        assert abs(apart).max() < 2 / sqrt(times)


def random_clash(seed):
    """Any attack against any defences. The target is too large to be wiped out."""
    chance = ChanceStats(seed)
    chance.richness = max(chance.richness, 0.35)
    attacks = tuple(replace(chance.attack(name), recharge=None) for name in ("first", "second"))
    count = chance.choice((1, 5, 40, 3000))
    attacks = tuple(a if a.uses is None or a.uses > a.spent else replace(a, uses=None) for a in attacks)
    orders = Orders(
        "first",
        "T",
        second=chance.maybe("second", ""),
        share=Fraction(chance.randint(1, 4), 4),
        to_hit=chance.maybe(2, 0),
        damage_bonus=chance.maybe(1, 0),
        moved=chance.maybe(chance.flag(), False),
        advantage=chance.maybe(chance.choice((1, -1)), 0),
        roll=chance.maybe(Fraction(17)),
        hits=chance.maybe(3),
        affected=chance.maybe(count // 5, 0),
    )
    if count == 1:
        attacks = tuple(replace(attack, spent=Fraction(0)) for attack in attacks)
    feats = Feats(offensive=chance.maybe(2, 0))
    attacker = Group("A", "Us", "West", 900, count, count, attacks=attacks, orders=orders, feats=feats)
    target = Group(
        "T",
        "Them",
        "East",
        900,
        900_000,
        900_000,
        tags=chance.some(["orc"]),
        defences=chance.defences(),
        feats=Feats(defensive=chance.maybe(3, 0), evasion=chance.maybe(chance.randint(1, 2), 0)),
        orders=Orders(ac_bonus=chance.maybe(2, 0)),
    )
    effects = (
        Effect("Haste", "West", to_hit=1, extra_blows=1),
        Effect("Ward", "T", 1, 1, ac_bonus=1, save_bonus=2),
    )
    settings = Settings(
        chance.choice(list(RULE_SETS)), True, chance.flag(), chance.flag(), chance.random() < 0.2
    )
    return Battle("Clash", settings, (attacker, target), chance.maybe(effects, ()))


@pytest.mark.parametrize("seed", range(120))
def test_the_mean_first_round_is_the_engines(seed):
    clash = random_clash(seed)
    losses, engine = dealt(batch(clash, 4000, seed)), assess(clash).groups
    orders = [order for order in (engine["A"].main, engine["A"].second) if order.attack]
    slain = sum(o.result.would_kill for o in orders if o.attack.blows[0].kind is Kind.KILL)
    # The engine rounds each order's damage to the nearest point, and those who fail a save down.
    assert agrees(losses.damage[1], engine["T"].incoming, slack=0.5 * len(orders))
    assert agrees(losses.damage[0], engine["A"].incoming, slack=0.5)
    assert agrees(losses.slain[1], min(900_000, slain), slack=len(orders))
    assert agrees(losses.affected[1], min(900_000, sum(o.result.would_affect for o in orders)), len(orders))


@pytest.mark.parametrize("overkill", ["pooled", "lost"])
@pytest.mark.parametrize(
    ("attack", "attacker"),
    [
        ("sword +7 (1d8+3/19-20)", ""),
        ("sword +7 (1d8+3/19-20)", "feats: cleave"),
        ("axe +9/+4 (1d12+4/x3)", "feats: 'offensive 3, cleave'"),
        ("bite +8 (2d6+4), 2 claws +6 (1d4+2)", ""),
        ("claw +6 (1d6+2), swarm (1d4)", "feats: offensive 2"),
    ],
)
@pytest.mark.parametrize("count", [150, 20_000])
def test_cleave_and_overkill_agree_with_the_engine(attack, attacker, overkill, count):
    """The engine's share wasted is an approximation, and its first member is not unhurt as the dice's is."""
    target = "count: 100000, hp: 13, ac: 15, feats: defensive"
    losses, _, fight = first_round(attack, target, count, 1000, attacker, rules="pf1", overkill=overkill)
    close = 0.03 if overkill == "lost" else 0.007
    assert losses.damage[1].mean() == pytest.approx(assess(fight).groups["T"].incoming, rel=close)


def test_one_blow_fells_one_member_unless_damage_is_pooled():
    for overkill, most in (("lost", 1), ("pooled", 5)):
        _, dice, _ = first_round("maul +30 (15)", "count: 9, hp: 6, ac: 10", rules="pf1", overkill=overkill)
        assert 9 - dice.fields.standing[1].min() == most


def test_a_breath_is_rolled_once_and_each_member_saves():
    losses, *_ = first_round("breath (1d2+9 fire, area, hits 2, Ref DC 11 negates)", rules="pf1")
    expected = {0: 1 / 4, 10: 1 / 4, 11: 1 / 4, 20: 1 / 8, 22: 1 / 8}
    assert shares(losses.damage[1]) == pytest.approx(expected, abs=0.015)


def test_those_caught_take_no_more_than_they_have():
    losses, *_ = first_round("breath (10d8 fire, area, hits 3)", "count: 50, hp: 6, ac: 10", count=2)
    assert set(losses.damage[1]) == {36}


@pytest.mark.parametrize("target", ["count: 100, hp: 50, ac: 10", "hp: 500, ac: 10"])
@pytest.mark.parametrize("attack", ["finger of death (CL 13, DC 11)", "chain lightning (CL 12, DC 11)"])
def test_damage_on_a_save_and_on_the_first_target_keep_their_average(attack, target):
    losses, _, fight = first_round(attack, target, rules="dnd35")
    assert agrees(losses.damage[1], assess(fight).groups["A"].main.result.damage, slack=0.5)


def test_every_death_spell_hurts_a_lone_target_that_saves():
    target = "hp: 5000, ac: 10, saves: Fort +20"
    losses, _, fight = first_round("finger of death (CL 13, DC 14)", target, count=6, rules="dnd35")
    saved = losses.damage[1][losses.damage[1] > 0]
    assert saved.mean() == pytest.approx(assess(fight).groups["A"].main.result.damage, rel=0.02)


def test_the_dice_strike_only_the_first_target_twice():
    losses, *_ = first_round(
        "arc (30, auto, hits 21, first twice)", "count: 40, hp: 50, ac: 10", rules="dnd35", overkill="lost"
    )
    assert (set(losses.killed[1]), set(losses.damage[1])) == ({1}, {50 + 20 * 30})


def test_sneak_dice_count_once_a_turn_in_5e():
    losses, *_ = first_round("3 daggers +0 (1 plus 100 sneak)", rules="5e")
    assert losses.damage[1].max() == 103
    assert agrees(losses.damage[1] > 100, 1 - 0.45**3)


def test_a_lone_creature_can_fail_its_save():
    losses, *_ = first_round(
        "wail (kills, Fort DC 16)", "count: 1, hp: 80, ac: 10, saves: Fort +5", rules="pf1"
    )
    assert agrees(losses.slain[1], 0.5)


@pytest.mark.parametrize(
    ("recharge", "chances"),
    [("recharge 5-6", [1, 1 / 3, 1 / 3, 1 / 3]), ("every 1d4 rounds", [1, 1 / 4, 5 / 16, 25 / 64])],
)
def test_a_breath_recharges_by_its_own_dice(recharge, chances):
    losses, dice, _ = first_round(f"breath (50 fire, area, {recharge}) or bite (3, auto)", battles=5000)
    for chance in chances:
        assert set(losses.damage[1]) <= {3, 50}
        assert agrees(losses.damage[1] == 50, chance)
        losses = dealt(dice)


def test_a_typed_roll_stands_for_one_round():
    *_, fight = first_round("fan (2d4 fire, area)", battles=1)
    attacker = replace(fight.groups[0], orders=replace(fight.groups[0].orders, roll=Fraction(8)))
    dice = batch(replace(fight, groups=(attacker, fight.groups[1])), 2000)
    assert set(dealt(dice).damage[1]) == {8}
    assert set(dealt(dice).damage[1]) == set(range(2, 9))


@pytest.mark.parametrize(
    ("attack", "count"),
    [
        ("cannon (0-1000000000, 40%)", 3),
        ("cannon (10-60000, 40%)", 5000),
        ("doom +9 (40d100 plus 30d90 fire)", 900),
    ],
)
def test_the_widest_rolls_keep_their_average(attack, count):
    losses, _, fight = first_round(attack, "count: 1000000, hp: 1000000, ac: 10", count, 3000, rules="pf1")
    assert agrees(losses.damage[1], assess(fight).groups["T"].incoming)


@pytest.mark.parametrize(
    ("hits", "hp"), [(30, 12), (2000, 12), (20_000, 900)]
)  # one by one, and two ways in bulk
@pytest.mark.parametrize("wounded_share", [0.3, 3])
def test_weapons_finish_the_wounded_first(hits, hp, wounded_share):
    orders, wound, random = 300, hp * 2 // 3, np.random.default_rng(5)
    wounded = round(wounded_share * hits * 4.5 / (hp - wound + 2))
    weak, borne, felled = np.full(orders, wounded), np.zeros(orders), np.zeros(orders)
    for _ in range(hits):
        borne += random.integers(1, 9, orders)
        falls = borne >= hp - wound * (weak > 0)
        weak, felled, borne = weak - falls, felled + falls, borne * ~falls

    tables = Tables()
    ids, same = np.full(orders, tables.add(Distribution.of(np.arange(1.0, 9), np.ones(8)))), np.ones(orders)
    line = Line(10**6 * same, hp * same, 0 * same, wounded * same, wound * same)
    after = Landing(tables).land(ids[None], np.full((1, orders), hits), ids, line, random)
    assert agrees(line.standing - after.standing - felled, 0, slack=0.05)
    assert agrees(after.wounded - np.maximum(0, weak), 0, slack=0.05)


def test_an_area_wounds_all_whom_it_catches_and_kills_only_those_whom_it_would_kill():
    options = {"rules": "5e", "overkill": "lost", "battles": 4000}
    losses, dice, _ = first_round("blaze (8d6 fire, area, hits 5)", "count: 5, hp: 59, ac: 10", **options)
    assert set(dice.fields.standing[1]) == set(dice.fields.ranks.wounded[1]) == set(losses.caught[1]) == {5}
    dice.fight()
    sixteen_dice = reduce(np.convolve, [np.ones(6) / 6] * 16)
    assert set(dice.fields.standing[1]) == {0, 5}
    assert agrees(dice.fields.standing[1] == 0, sixteen_dice[59 - 16 :].sum())

    losses, *_ = first_round(
        "blaze (12 fire, area, hits 2, Dex DC 11 half)", "count: 9, hp: 10, ac: 10", **options
    )
    assert set(zip(losses.killed[1], losses.area[1], strict=True)) == {(0, 12), (1, 16), (2, 20)}
    assert agrees(losses.killed[1], 1)


def test_only_fire_that_hits_stops_regeneration():
    troll = "hp: 500, ac: 11, regeneration: 10 (acid or fire)"
    losses, dice, _ = first_round("torch +0 (2 fire), darts (20, auto)", troll, rules="5e")
    assert agrees(losses.stops[1], 0.5)
    assert set(dice.fields.ranks.damage[1]) == {10, 22}


def test_a_share_of_a_place_is_the_chance_of_it():
    fight = battle(
        *(
            f"id: {id}, name: {id}s, side: West, count: 10, hp: 9, ac: 9, attacks: 'paw +30 (1)'"
            for id in "ABC"
        ),
        "id: T, name: Them, side: East, hp: 500, ac: 10",
        rules="5e",
    )
    damage = dealt(batch(fight, 4000)).damage[3]
    assert damage.max() == 9
    assert agrees(damage, 8 * 0.95)


@pytest.mark.parametrize("seed", range(40))
def test_the_mean_round_of_a_whole_battle_is_the_engines(seed):
    """With pooled damage the engine's average is exact, but for its rounding and a Cleave earned by kills."""
    fight = Eventful(seed).battle()
    groups = (
        replace(
            g, hp=40 * g.hp, feats=replace(g.feats, cleave=g.feats.cleave and fight.settings.rules == "pf1")
        )
        for g in fight.groups
    )
    fight = replace(fight, groups=tuple(groups), settings=replace(fight.settings, overkill_lost=False))
    field = pasted(fight, seed % 4).field
    assessment = assess_field(field)
    aimed = Counter(o.target.id for s in assessment.groups.values() for o in (s.main, s.second) if o.target)
    for damage, (id, state) in zip(
        dealt(batch(field.battle, 1500, seed)).damage, assessment.groups.items(), strict=True
    ):
        assert agrees(damage, state.incoming, slack=0.5 * (aimed[id] + 1))
