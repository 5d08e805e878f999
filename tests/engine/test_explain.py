import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given

from battlesheet.engine.blow.attack import work_attack
from battlesheet.engine.blow.blows import Clash
from battlesheet.explanation.explaining import explain
from battlesheet.explanation.group_steps import damage_steps
from battlesheet.explanation.steps import attack_steps, number
from battlesheet.model.problems import BattlesheetError
from tests.engine import strategies as some
from tests.engine.battles import course
from tests.engine.random_battles import random_field

HAND_METHOD = {"ac": 15, "rules": "classic", "overkill": "pooled"}
SWORD = "longsword +7 (1d8+3/19-20)"
FLAMING = "longsword +8 (1d8+3/19-20 plus 1d6 fire)"
SNEAK = "dagger +6 (1d4+1/19-20 plus 3d6 sneak)"
FIREBALL = "fireball (6d6 fire, area, Ref DC 15 half)"
WAIL = "wail (kills, Fort DC 20)"


def check_sums(steps) -> int:
    """Redo each `working = result` as a doubting player would, and say how many there were."""
    sums = [found for step in steps if (found := re.search(r": ([^:]*) = (-?[\d.]+%?)", step))]
    for found in sums:
        working, result = (_calculate(side) for side in found.groups())
        assert working == pytest.approx(result, rel=1e-3, abs=5e-3), found.string
    return len(sums)


def _calculate(text: str) -> float:
    text = (
        re.sub(r"\((?:\d+d[\w ]+|\w+ feats|[a-z]+)\)", "", text).replace(" x ", " * ").replace("%", " / 100")
    )
    return eval(re.sub(r"[A-Za-z]", "", text))


@given(some.attacks, some.settings, some.targets, some.orders)
def test_every_sum_shown_is_right_and_the_last_is_the_expected_damage(attack, settings, target, orders):
    orders = replace(orders, damage_bonus=0, advantage=orders.advantage * (settings.rules == "dnd5e"))
    clash = Clash(settings, target, orders)
    result = work_attack(attack, clash, target.count)
    steps = list(attack_steps(result, clash))
    check_sums(steps)
    assert steps[-1].endswith(f" {number(result.expected)}")
    assert "".join(steps).isascii()


@pytest.mark.parametrize(
    ("attack", "options", "figures"),
    [
        (SWORD, {}, (0.6, 0.1, 4.95)),
        (SWORD, {"ties_hit": True}, (0.65, 0.1, 5.3625)),
        (SWORD, {"rules": "3.5"}, (0.65, 0.1, 5.3625)),
        (SWORD, {"rules": " Pathfinder", "ties_hit": False}, (0.6, 0.1, 4.95)),
        (SWORD, {"rules": "5E"}, (0.65, 0.1, 5.325)),
        (
            SWORD,
            {"rules": "5e", "resist": "slashing from nonmagical attacks"},
            (0.65, 0.1, 5.325 / 2 - 0.65 / 4),
        ),
        (SWORD, {"dr": "5/slashing"}, (0.6, 0.1, 4.95)),
        (SWORD, {"dr": 3, "reduction": "from-expected"}, (0.6, 0.1, 1.95)),
        (SWORD, {"concealment": "20%"}, (0.6, 0.1, 3.96)),
        (SWORD, {"fortification": "50%"}, (0.6, 0.1, 4.725)),
        (f"{SWORD} or sling +0 (1d4)", {}, (0.6, 0.1, 4.95)),
        ("longsword +7/+2 (1d8+3/19-20)", {}, (0.6, 0.1, 7.8375)),
        ("longsword +7/+2 (1d8+3/19-20)", {"moved": True}, (0.6, 0.1, 4.95)),
        ("+4 (1d6+2)", {"rules": "dnd5e", "advantage": True}, (0.75, 0.0975, 4.46625)),
        ("+4 (1d6+2)", {"rules": "dnd5e", "disadvantage": True}, (0.25, 0.0025, 1.38375)),
        (FLAMING, {"ac": 18, "dr": 5, "resist": "fire 2", "rules": "war"}, (0.55, 0.1, 2.596458)),
        (FLAMING, {"ac": 18, "vulnerable": "fire"}, (0.5, 0.1, 6.75)),
        (SNEAK, {"ac": 14, "immune": "criticals", "rules": "war"}, (0.65, 0.1, 2.377375)),
        ("ray +5 touch (4d6 fire)", {"touch": 10}, (0.75, 0.05, 11.025)),
        ("bow +7 (1d8 plus 2d6 vs orc)", {"tags": "Orc, evil"}, (0.6, 0.05, 7.035)),
        ("bow +7 (1d8 plus 2d6 vs orc)", {}, (0.6, 0.05, 2.835)),
        (FIREBALL, {"ac": None, "dr": 10}, (1, 0, 21)),
        (FIREBALL, {"area_saves": True, "saves": "Ref +4"}, (1, 0, 15.75)),
        (FIREBALL, {"rules": "pf1", "saves": "Ref +4", "target_feats": "evasion"}, (1, 0, 10.5)),
        ("swarm (1d6+1)", {"dr": 3}, (1, 0, 5 / 3)),
        ("cannon (10-60, 40%)", {}, (0.4, 0, 14)),
    ],
)
def test_the_figures(attack, options, figures):
    told = explain(attack, **HAND_METHOD | options)
    assert (told.phit, told.pcrit, told.expected_damage) == pytest.approx(figures, abs=1e-6)
    assert check_sums(told.steps) or attack == FIREBALL
    assert not told.warnings


@pytest.mark.parametrize(
    ("attack", "options", "said"),
    [
        (SWORD, {}, "classic counts a tie with the AC as a miss"),
        (SWORD, {"ties_hit": True}, "--ties-hit counts a tie with the AC as a hit"),
        (SWORD, {}, "+7 hits AC 15 on 9 to 20"),
        (SWORD, {"ac": 5}, "on 2 to 20, since a 1 always misses"),
        (SWORD, {"ac": 40}, "on a 20, since a 20 always hits"),
        (SWORD, {"ac": 40, "rules": "5e"}, "on 19 to 20, since a critical always hits"),
        (SWORD, {"ac": 40, "rules": "war"}, "on a 20, since a miss is no threat"),
        (SWORD, {"dr": "3/magic"}, "DR 3/magic comes off each possible roll: 4.5 a hit, 12 a critical."),
        (SWORD, {"dr": "3/slashing"}, "DR 3/slashing makes no difference."),
        (FLAMING, {"immune": "fire"}, "Immunity to fire cancels that damage: 7.5 a hit"),
        (
            SWORD,
            {"rules": "5e", "resist": "slashing"},
            "Resistance to slashing halves that damage, rounding down: 3.5",
        ),
        ("knife +2 (1d4-2)", {"rules": "war"}, "which makes it 1.25"),
        ("bite +5 (1d6+3 plus grab)", {}, "Not counted: grab."),
        (f"{SWORD} or sling +0 (1d4)", {}, "Or sling:"),
        (SWORD, {"count": 10}, "4.95 x 10 attackers = 49.5, rounded to 50"),
        (SWORD, {"count": 100, "feats": "offensive 2", "target_feats": "defensive"}, "rounded to 517"),
        (SWORD, {"count": 10, "feats": "cleave", "hp": 10}, "49.5 + 5 x 4.95 = 74.25, rounded to 74"),
        (FIREBALL, {}, "The save is ignored"),
        (FIREBALL, {"count": 6, "roll": 22}, "22 x 6 attackers = 132"),
        (FIREBALL, {"count": 7, "hp": 33}, "147 damage at 33 HP each is 4 dead and 15 over"),
        (FIREBALL, {"count": 7, "hp": 33, "standing": 3}, "leaves none of 3 standing"),
        ("breath (6d8 cold, area, hits 4)", {"hp": 5}, "4 caught x 1 attacker x 5 HP = 20"),
        (WAIL, {"saves": "Fort +6", "standing": 80}, "Would kill: 13/20 x 80 exposed = 52"),
        (WAIL, {"saves": "Fort +6"}, "Would kill: 13 of every 20"),
        (
            "curse (kills, hits 1, Fort DC 11, 4 on a save)",
            {"count": 8, "hp": 10, "saves": "Fort +0"},
            "16 damage at 10 HP each, with the 4 slain, is 5 dead and 6 over",
        ),
        (WAIL, {"immune": "death"}, "The target is immune."),
        ("confusion (confuses, hits 3, Will DC 11)", {}, "10/20 x 3 exposed = 1.5, rounded down to 1"),
    ],
)
def test_the_words(attack, options, said):
    steps = explain(attack, **HAND_METHOD | options).steps
    assert said in "\n".join(steps)
    check_sums(steps)


def test_rule_sets_that_follow_the_books_say_nothing_of_ties():
    assert "tie" not in "\n".join(explain(SWORD, ac=15, rules="pf1").steps)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"attack": "longsword +7 (1d8+"}, "^attack: "),
        ({"attack": " "}, "^attack: "),
        ({"attack": "club +1 (999999d999999)"}, "^attack: .*100"),
        ({"ac": None}, "^--ac: "),
        ({"ac": 10**6}, "^--ac: .*1,?000"),
        ({"rules": "clasic"}, '^--rules: .*did you mean "classic"'),
        ({"reduction": "x"}, "^--reduction: .*per-hit, from-expected"),
        ({"advantage": True}, "^--advantage: classic has no such rule"),
        ({"disadvantage": True, "rules": "pf1"}, "^--disadvantage: pf1 has no such rule"),
        ({"advantage": True, "disadvantage": True, "rules": "5e"}, "^--advantage: .*--disadvantage"),
        ({"strides": 1}, "^--strides: classic has no such rule"),
        ({"strides": 4, "rules": "pf2e"}, "^--strides: 4 is out of range"),
        ({"charging": True, "rules": "pf2e"}, "^--charging: pf2e has no charge"),
        ({"charging": True, "distance": 30}, "^--charging: .*--distance"),
        ({"distance": -5}, "^--distance: "),
        ({"cover": "hlaf"}, '^--cover: .*"half"'),
        ({"dr": -1}, "^--dr: "),
        ({"resist": "fyre 5"}, '^--resist: .*"fire"'),
        ({"count": 0}, "^--count: "),
        ({"count": 1_000_001}, "^--count: .*1,000,000"),
        ({"hp": 0}, "^--hp: "),
        ({"standing": 0}, "^--standing: "),
        ({"roll": -1}, "^--roll: "),
        ({"target_feats": "evasoin"}, "^--target-feats: "),
        ({"count": 0, "hp": "lots"}, "^--count: .*\n--hp: "),
    ],
)
def test_bad_input_names_the_option(options, said):
    with pytest.raises(BattlesheetError) as raised:
        explain(**HAND_METHOD | {"attack": SWORD} | options)
    assert re.search(said, str(raised.value))


@pytest.mark.parametrize(
    ("attack", "options", "option"),
    [
        ("ray +5/+0 touch (4d6 fire)", {}, "--touch"),
        (WAIL, {"saves": "Ref +2"}, "--saves"),
        (SWORD, {"roll": 9}, "--roll"),
        (SWORD, {"moved": True, "rules": "5e"}, "--moved"),
        (SWORD, {"feats": "cleave"}, "--feats"),
        (FIREBALL, {"feats": "evasion"}, "--feats"),
        (SWORD, {"target_feats": "offensive 2"}, "--target-feats"),
        ("inflict (2d8 negative, auto)", {"tags": "undead"}, "--tags"),
    ],
)
def test_what_is_missing_or_unused_gets_one_warning(attack, options, option):
    (warning,) = explain(attack, **HAND_METHOD | options).warnings
    assert (warning.severity, warning.message.partition(":")[0]) == ("warning", option)


@pytest.mark.parametrize(
    ("value", "text"), [(0, "0"), (100, "100"), (Fraction(5, 3), "1.6667"), (Fraction(-1, 2), "-0.5")]
)
def test_numbers_have_at_most_four_decimals(value, text):
    assert number(value) == text


def test_the_manuals_comparison_of_the_rule_sets():
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(.*)` \| `(--.*)` \| (.*) \|$", page, re.MULTILINE)
    assert rows
    for attack, target, figures in rows:
        options = dict(re.findall(r"--(\w+) (\S+)", target))
        told = (explain(attack, rules=rules, **options) for rules in ("classic", "war", "pf1", "dnd5e"))
        assert " | ".join(f"{each.expected_damage:.2f}" for each in told) == figures


@pytest.mark.parametrize(
    ("attack", "options", "said"),
    [
        (
            "club +2 (1d4)",
            {"rules": "5e", "ac": 19, "count": 1000, "standing": 1, "target_size": "huge"},
            ["Each attacker takes 1, so 16 of the 1000 fight.", "Group damage: 0.625 x 16 attackers = 10"],
        ),
        (
            "pike +2 (1d10, reach)",
            {"ac": 15, "count": 100, "front": "10 ft.", "size": "large"},
            [
                "Room in a front of 10 feet: 10 / 5 = 2 places",
                "Each attacker takes 1, so 2 of the 100 fight.",
            ],
        ),
        (
            SWORD,
            {"ac": 15, "count": 10, "standing": 1, "front": "unlimited"},
            ["Group damage: 5.3625 x 10 attackers = 53.625, rounded to 54"],
        ),
        (
            SWORD,
            {"rules": "pf1", "ac": 15, "count": 10, "feats": "cleave"},
            [
                "Cleave adds a blow for each hit, at -2 to the attacker's AC:"
                " 53.625 + 6.5 x 5.3625 = 88.4813, rounded to 88"
            ],
        ),
        (
            "blaze (28 fire, area, hits 5)",
            {"hp": 59, "standing": 5},
            [
                "Would kill: 140 damage at 59 HP each is 0 dead and 5 wounded.",
                "With --overkill pooled, none is wasted: 140 damage is 2 dead and 22 over.",
            ],
        ),
        (
            "blaze (28 fire, area, hits 4, Ref DC 11 half)",
            {"hp": 20, "count": 2, "saves": "Ref +0"},
            ["Group damage: 4 x 20 HP + 56 in wounds = 136"],
        ),
    ],
)
def test_room_cleave_and_wounds_in_words(attack, options, said):
    explanation = explain(attack, **options)
    assert [line for line in explanation.steps if line in said] == said
    assert not explanation.warnings


@pytest.mark.parametrize("seed", range(15))
def test_the_steps_of_an_order_in_a_battle_end_on_its_damage(seed):
    for assessment in course(random_field(seed), 3):
        for state in assessment.groups.values():
            group, order, plans = state.group, state.main, assessment.plans
            if order.result.damage:
                given = group, order.attack, order.target, order.situation
                clash, victim = plans.clash(group, order.target, order.situation), plans.victim(order.target)
                *_, last = damage_steps(group, plans.work(*given), order.result, clash, victim)
                assert last.endswith(f" {order.result.damage}")
