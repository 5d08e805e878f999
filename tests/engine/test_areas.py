"""An area wounds all whom it catches, and kills only those whom it would kill."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battlesheet.engine.round.arithmetic import EXACT
from battlesheet.engine.round.wounds import Hardiness, Losses, Ranks, hp_left, suffer
from tests.engine.battles import after, field_of, now, them, typing, us

OGRES = them(count=5, hp=59, ac=11)
MAGE = us(count=1, attacks="blaze (28 fire, area, hits 5)")


def blasts(*rounds, caught=5, damage=28, **keys):
    return [{"round": n, "target": "T", "damage": damage, "caught": caught} | keys for n in rounds]


def standing(field, rounds):
    return [step.standing for step in after(field, rounds).histories["T"].steps[:rounds]]


@pytest.mark.parametrize(("overkill", "left"), [("lost", [5, 5, 0]), ("pooled", [3])])
def test_five_ogres_and_three_fireballs(overkill, left):
    assert standing(field_of(MAGE, OGRES, overkill=overkill), len(left)) == left
    assert standing(field_of(us(), OGRES, overkill=overkill, blasts=blasts(1, 2, 3)), len(left)) == left


@pytest.mark.parametrize(("fireballs", "left"), [(2, 5), (3, 0)])
def test_fireballs_in_one_round_add_up_on_each(fireballs, left):
    assert standing(field_of(MAGE | {"count": fireballs}, OGRES), 1) == [left]
    assert standing(field_of(us(), OGRES, blasts=blasts(*[1] * fireballs)), 1) == [left]


def test_weapons_finish_the_wounded_first_and_sooner():
    field = after(field_of(us(), OGRES | {"count": 8}, blasts=blasts(1)))
    assert typing(field, "T", other=Fraction(5 * 31 + 58)).histories["T"].standing == 3
    assert typing(field, "T", other=Fraction(5 * 31 + 59)).histories["T"].standing == 2


def test_an_area_kills_no_more_than_it_catches():
    assert standing(field_of(MAGE, them(count=40, hp=7)), 2) == [35, 30]


def test_those_who_fail_the_save_die_and_the_rest_are_wounded():
    field = field_of(us(), them(count=20, hp=20, saves="Dex +0"), blasts=blasts(1, caught=10, dc=11))
    history = after(field).histories["T"]
    assert (history.standing, history.hp_left) == (15, 10 * 20 + 5 * 6)


def test_each_of_the_wounded_regenerates():
    field = field_of(us(), OGRES | {"regeneration": "10 (acid)"}, blasts=blasts(1))
    assert [after(field, n).histories["T"].hp_left for n in (1, 2, 3)] == [5 * 41, 5 * 51, 5 * 59]


def test_healing_reaches_the_wounded():
    field = after(field_of(us(), OGRES, blasts=blasts(1)))
    assert typing(field, "T", other=Fraction(-40)).histories["T"].hp_left == 5 * 39


def test_would_lose_allows_for_old_wounds():
    assert [now(after(field_of(MAGE, OGRES), n), "T").would_lose for n in range(3)] == [0, 0, 5]


@given(st.integers(2, 12), st.integers(2, 40), st.lists(st.integers(1, 45), max_size=4), st.integers(0, 200))
def test_areas_on_a_whole_group_and_then_weapons_against_single_soldiers(count, hp, areas, weapons):
    ranks, soldiers, body = Ranks(count), [hp] * count, Hardiness(hp, False, True)
    for damage in areas:
        killed = ranks.members * (damage >= hp)
        dealt = ranks.members * min(damage, hp)
        ranks = suffer(EXACT, ranks, Losses(dealt, dealt, ranks.members, killed), body)
        soldiers = [left - damage for left in soldiers if left > damage]
    ranks = suffer(EXACT, ranks, Losses(weapons), body)
    while soldiers and weapons >= soldiers[0]:
        weapons -= soldiers.pop(0)
    assert (ranks.members, hp_left(EXACT, ranks, hp)) == (len(soldiers), max(0, sum(soldiers) - weapons))


@given(st.integers(2, 12), st.integers(2, 40), st.lists(st.tuples(st.integers(1, 12), st.integers(1, 45))))
def test_areas_take_no_more_hit_points_than_they_deal_and_heal_nobody(count, hp, areas):
    ranks, body = Ranks(count), Hardiness(hp, False, True)
    for caught, damage in areas:
        caught, before = min(caught, ranks.members), hp_left(EXACT, ranks, hp)
        dealt = caught * min(damage, hp)
        ranks = suffer(EXACT, ranks, Losses(dealt, dealt, caught, caught * (damage >= hp)), body)
        rounding = Fraction(ranks.wounded, 2)  # the wounded share one whole number
        assert -rounding <= before - hp_left(EXACT, ranks, hp) <= dealt + rounding
        assert ranks.wounded <= ranks.members
        assert ranks.wound < hp


def test_a_spell_that_strikes_several_wounds_each_of_them():
    caster = us(count=1, attacks="bolts (40 electricity, auto, hits 4)")
    ogres = them(count=4, hp=59)
    assert [now(after(field_of(caster, ogres, rules="dnd5e"), n), "T").standing for n in (1, 2)] == [4, 0]


@pytest.mark.parametrize(("written", "typed", "hp", "left"), [(1, 4, 61, 4), (4, 1, 60, 3)])
def test_typed_hits_decide_whether_spells_are_spread_or_aimed(written, typed, hp, left):
    casters = us(count=2, hits=typed, attacks=f"bolts (30 electricity, auto, hits {written})")
    assert now(after(field_of(casters, them(count=4, hp=hp), rules="dnd5e"), 1), "T").standing == left


@pytest.mark.parametrize(("hp", "left"), [(59, 39), (60, 39), (61, 40)])
def test_the_first_target_alone_falls_to_a_double_stroke(hp, left):
    caster = us(count=1, attacks="arc (30 electricity, auto, hits 21, first twice)")
    assert now(after(field_of(caster, them(count=40, hp=hp), rules="dnd35"), 1), "T").standing == left


@pytest.mark.parametrize(("count", "left"), [(100, 80), (20, 0)])
def test_a_death_spell_fells_one_member_at_most(count, left):
    casters = us(count=20, attacks="finger of death (CL 13, DC 14)")
    field = field_of(casters, them(count=count, hp=4, saves="Fort +3"), rules="dnd35")
    assert now(field, "A").main.result.would_kill == 20
    assert now(after(field, 1), "T").standing == left
