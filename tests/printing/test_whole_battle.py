"""Retargeting, effects, arrivals and flight, as `status` and the kit show them."""

import pytest

from battlesheet.notation.attacks import read_attacks
from battlesheet.printing.kit import render_kit
from battlesheet.printing.report import status_report
from battlesheet.roster.loading import read_roster
from battlesheet.sources.files import NamedBytes
from tests.printing.battles import battle, group
from tests.printing.test_kit import Page
from tests.printing.test_terminal import row, shown

ROSTER = """\
rules: pf1
retarget: auto
flight: manual
alliances: [[Vale, Hills]]
effects:
  - {effect: Bless, who: Vale, from: 2, rounds: 3, to_hit: 1, ac_bonus: 2}
  - {effect: Haste, who: Vale, from: 9, extra_blows: 1}
groups:
  - {id: A, name: Wardens, side: Vale, count: 10, hp: 10, ac: 15, attacks: axe +4 (1d8), target: G1,
     commander: Ash, morale: 25%, record: R1 30}
  - {id: L, name: Riders, side: Hills, count: 5, hp: 9, ac: 14, attacks: lance +4 (1d8), arrives: 4,
     target: Fen}
  - {id: G1, name: Imps, side: Fen, count: 9, hp: 5, ac: 12, attacks: bite +1 (1d4), target: A, fled: yes}
  - {id: G2, name: Toads, side: Fen, count: 9, hp: 5, ac: 12}
  - {id: D, name: Drake, side: Fen, role: leader, hp: 212, ac: 20, damage_taken: 211, target: A,
     attacks: "breath (4d6 fire, 30-ft. cone, hits 3, Ref DC 15 half, every 1d4 rounds)"}
  - {id: T, name: Trolls, side: Bog, count: 0, hp: 60, ac: 16, commander: Birch}
"""


@pytest.fixture(scope="module")
def fight():
    return read_roster(NamedBytes("ford.yaml", ROSTER.encode())).battle


def test_the_report(fight):
    report = status_report(fight)
    wardens, riders, imps, _, drake, _ = report.groups
    assert report.round == 2
    assert (wardens.attacking, wardens.effects, wardens.breaking, wardens.hp_left) == (
        "G2",
        ["Bless"],
        True,
        None,
    )
    assert (wardens.status, wardens.alerts) == (["Breaking.", "Under Bless."], ["Breaking."])
    assert (riders.reserve, riders.arrives, riders.attacking, imps.fled) == (True, 4, None, True)
    assert (drake.hp_left, drake.strength) == (1, 1 / 212)
    assert (drake.attacks[0].area, drake.attacks[0].recharge) == ("30-ft. cone", "every 1d4 rounds")


def test_the_terminal(fight):
    text = shown(fight, width=120)
    assert "pf1 rules, round 2" in text
    assert row(text, "A")[2:8] == ["7/10", "######..", "17", "10", "axe", "G2"]
    assert row(text, "D")[3:6] == ["#.......", "20", "1/212"]
    assert row(text, "G1") == ["G1", "Imps", "9/9", "########", "12", "5"]
    assert "! A: Breaking.\n- A: Under Bless.\n" in text
    assert "- L: Arrives in round 4." in text


def test_the_cards(fight):
    text = Page(render_kit(fight, only=["cards"])).text
    assert "AC 17 Attacks G2 Toads 7 with axe" in text
    assert (
        "Effects: Bless (+1 to hit, +2 AC, to the end of round 4) Morale: breaks after losing more than 25%"
        in text
    )
    assert "HP 212 HP left 1 " in text
    assert "30-ft. cone" in text
    assert "every 1d4 rounds" in text
    assert "AC 12 Fled. G2 Toads" in text


def test_models_and_effects_yet_to_begin_are_out_of_sight(fight):
    for text in (shown(fight), Page(render_kit(fight)).text, render_kit(fight, markdown=True)):
        assert not [word for word in ("Trolls", "Bog", "Birch", "Haste") if word in text]


def test_wasted_is_shown_only_where_overkill_is_lost():
    # Every hit deals 20 to a member of 10 HP, so it counts for 10: 8 attackers hit 95% of the time.
    maul = read_attacks("maul +30 (20/x1)").attacks
    groups = group("A", attacks=maul, target="Z", commander="Ash"), group("Z", "Fen", count=80)
    lost, pooled = battle(*groups, rules="pf1", overkill_lost=True), battle(*groups, rules="pf1")
    assert status_report(lost).groups[0].wasted == 0.5
    assert row(shown(lost, width=120), "A")[-3:] == ["19", "50%", "76"]
    assert "8 with maul, 19 each, 50% wasted damage 76" in Page(render_kit(lost, only=["cards"])).text
    assert "8 with maul, 19 each, less overkill damage 76" in Page(render_kit(lost, only=["handouts"])).text
    assert "maul Z 19 50% 76" in Page(render_kit(lost, only=["summary"])).text
    assert "wasted" not in (shown(pooled, width=120) + Page(render_kit(pooled)).text).lower()


def test_a_death_spell_shows_its_damage_beside_its_kills():
    curse = read_attacks("curse (kills, hits 1, Fort DC 11, 4 on a save)").attacks
    fight = battle(group("A", attacks=curse, target="Z"), group("Z", "Fen", count=80), rules="dnd35")
    assert "kills 4 and deals 16" in shown(fight, width=120)
    card = Page(render_kit(fight, only=["cards"])).text
    assert "8 with curse, 2 each kills 5" in card
    assert "It slays 4 outright, and deals 16 to those who save." in card
    assert "curse Z 2 16 5" in Page(render_kit(fight, only=["summary"])).text
