"""Spells by name."""

import re

import pytest

from battlesheet import explain
from battlesheet.model.games import GAMES
from battlesheet.notation.attacks import read_attacks
from battlesheet.notation.errors import NotationError
from battlesheet.notation.spell_tables import SPELL_LISTS
from battlesheet.notation.spells import spell_line, spell_named
from battlesheet.notation.writing import write_attack
from tests.notation.examples import check_refusal, only_blow, table


@table(
    "rules named inside",
    """
    pf1     | fireball (CL 7, DC 16)            | 7d6 fire, 20-ft. radius, hits about 13, Ref DC 16 half
    classic | fireball (CL 12th; DC 16)         | 10d6 fire, 20-ft. radius, Ref DC 16 half
    pf1     | Fireball (CL 7 DC 16, hits 5)     | 7d6 fire, 20-ft. radius, hits 5, Ref DC 16 half
    war     | fireball (CL 5, Ref DC 9, 3/day)  | 5d6 fire, 20-ft. radius, Ref DC 9 half, 3/day
    war     | fireball (CL 5, DC 9, 40-ft. radius) | 5d6 fire, 40-ft. radius, Ref DC 9 half
    dnd35   | magic missile (CL 2)              | 1d4+1 force, auto
    dnd35   | magic missile (CL 3, at will)     | 2d4+2 force, auto
    dnd35   | magic missile (caster level 20)   | 5d4+5 force, auto
    dnd35   | flaming sphere (DC 13)            | 2d6 fire, area, hits 1, Ref DC 13 negates
    pf1     | flaming sphere (DC 13)            | 3d6 fire, area, hits 1, Ref DC 13 negates
    dnd35   | wail of the banshee (CL 17, DC 25) | kills, hits 17, Fort DC 25
    pf1     | wail of the banshee (CL 17, DC 25) | 170, auto, hits 17, Fort DC 25 negates, counts as death
    pf1     | inflict serious wounds (CL 20, DC 9) | 3d8+15 negative, auto, hits 1, Will DC 9 half
    dnd35   | finger of death (CL 13, DC 9)     | kills, hits 1, Fort DC 9, 3d6+13 on a save
    dnd35   | chain lightning (CL 12, DC 9)     | 6d6 electricity, auto, hits 13, Ref DC 9 half, first twice
    war     | flame strike (CL 9, DC 9)         | 5d6 fire plus 4d6 divine, 10-ft. radius, Ref DC 9 half
    dnd5e   | fireball (DC 15, hits 4)          | 8d6 fire, 20-ft. radius, hits 4, Dex DC 15 half
    dnd5e   | blight (slot 6, DC 15)            | 10d8 necrotic, auto, hits 1, Con DC 15 half
    dnd5e   | disintegrate (7th level, DC 9)    | 13d6+40 force, auto, hits 1, Dex DC 9 negates
    dnd5e   | chain lightning (DC 9, hits 2)    | 10d8 lightning, auto, hits 2, Dex DC 9 half
    dnd5e   | blight (cast at level 5, Con DC 9) | 9d8 necrotic, auto, hits 1, Con DC 9 half
    dnd5e   | blight (spell save DC 9, upcast 5) | 9d8 necrotic, auto, hits 1, Con DC 9 half
    dnd5e   | magic missile                     | 3d4+3 force, auto
    dnd5e   | sacred flame (level 4, DC 9)      | 1d8 radiant, auto, hits 1, Dex DC 9 negates
    dnd5e   | sacred flame (CL 17, DC 9)        | 4d8 radiant, auto, hits 1, Dex DC 9 negates
    dnd5e   | inflict wounds (DC 9, 2024 rules) | 2d10 necrotic, auto, hits 1, Con DC 9 half
    dnd5e   | fireball (2d6 cold, area)         | 2d6 cold, area
    pf1     | finger of death (kills, Fort DC 9) | kills, Fort DC 9
    """,
)
def test_a_named_spell_gets_its_numbers(rules, named, inside):
    reading = read_attacks(named, rules=rules)
    written = write_attack(reading.attacks[0], rules)
    assert re.sub(r", CL \d+", "", written) == f"{named.split(' (')[0]} ({inside})"
    assert not reading.warnings


@table(
    "rules named rays dice",
    """
    pf1   | scorching ray +6 (CL 6)    | 1 | 4d6
    pf1   | scorching ray +6 (CL 7)    | 2 | 4d6
    pf1   | scorching ray +6 (CL 19)   | 3 | 4d6
    dnd5e | scorching ray +6 (slot 3)  | 4 | 2d6
    dnd5e | eldritch blast +6 (CL 11)  | 3 | 1d10
    dnd5e | Firebolt +6 (CL 5)         | 1 | 2d10
    dnd5e | chill touch +6 (CL 10)     | 1 | 2d8
    dnd5e | Melf’s acid arrow +6       | 1 | 4d4
    """,
)
def test_a_spell_with_attack_rolls(rules, named, rays, dice):
    blow = only_blow(named, rules=rules)
    assert (blow.times, str(blow.dice), blow.bonus) == (int(rays), dice, 6)
    assert (blow.spell, blow.ranged, blow.touch) == (True, True, rules == "pf1")


# +8 hits touch AC 16 in 65%, of which 5% are criticals, and a save of +0 fails in half.
@pytest.mark.parametrize(
    ("named", "immune", "expected"),
    [
        ("harm +8 (CL 11, DC 11)", "", 0.65 * (110 + 55) / 2),
        ("disintegrate +8 (CL 11, DC 11)", "", 0.65 * ((77 + 17.5) / 2 + 0.05 * 17.5)),
        ("disintegrate (CL 11, DC 11)", "", (77 + 17.5) / 2),
        ("disintegrate (CL 11, DC 11)", "undead traits", (77 + 17.5) / 2),
        ("slay living +8 (CL 9, DC 11)", "", 0.65 * ((51 + 19.5) / 2 + 0.05 * 19.5)),
        ("destruction (CL 13, DC 11)", "", (130 + 35) / 2),
        ("finger of death (CL 13, DC 11)", "", (130.5 + 23.5) / 2),
        ("finger of death (CL 13, DC 11)", "undead traits", 0),
        ("slay living +8 (CL 9, DC 11)", "death", 0),
        ("wail of the banshee (CL 17, DC 11)", "death", 0),
    ],
)
def test_a_spell_that_must_hit_or_that_harms_those_who_save(named, immune, expected):
    target = {"ac": 16, "touch": 16} | ({"immune": immune} if immune else {})
    assert explain(named, rules="pf1", **target).expected_damage == pytest.approx(expected)


# A save of +0 fails in half. Half of 4d8 or 6d6, rounded down, is a quarter less than half its average.
@pytest.mark.parametrize(
    ("rules", "named", "target", "expected"),
    [
        ("pf1", "holy smite (CL 8, DC 11, hits 1)", {"tags": "orc, CE"}, (18 + 8.75) / 2),
        ("pf1", "holy smite (CL 8, DC 11, hits 1)", {}, (18 + 8.75) / 2),
        ("pf1", "holy smite (CL 8, DC 11, hits 1)", {"tags": "lawful neutral"}, (8.75 + 4.125) / 2),
        ("pf1", "holy smite (CL 8, DC 11, hits 1)", {"tags": "good"}, 0),
        ("dnd35", "order's wrath (CL 8, DC 11, hits 1)", {"tags": "LE"}, 0),
        ("dnd35", "chain lightning (CL 12, DC 11)", {"standing": 1}, 21 + 10.25),
        ("dnd35", "chain lightning (CL 12, DC 11)", {"standing": 99}, 14 * (21 + 10.25) / 2),
        ("dnd35", "finger of death (CL 13, DC 11)", {}, 23.5 / 2),
        ("dnd35", "destruction (DC 11)", {"immune": "death"}, 0),
        ("pf1", "magic missile (CL 1)", {"immune": "swarm traits"}, 0),
        ("pf1", "scorching ray +9 (CL 3)", {"immune": "swarm traits", "ac": 10}, 0),
        ("pf1", "flaming sphere (DC 11)", {"immune": "swarm traits"}, 15.5 / 2),
        ("dnd5e", "magic missile", {"vulnerable": "areas"}, 10.5),
        ("pf1", "bolt (10 fire plus 10 force, auto)", {"resist": "incorporeal"}, 5 + 10),
        ("dnd5e", "coils (10 bludgeoning plus 6 slashing, auto)", {"immune": "slashing"}, 10),
        ("pf1", "coils (3 bludgeoning plus 6 slashing, auto, no spell)", {"dr": "5/-"}, 4),
    ],
)
def test_what_the_target_is_changes_what_it_takes(rules, named, target, expected):
    explanation = explain(named, rules=rules, **target)
    assert explanation.expected_damage == pytest.approx(expected)
    assert [each for each in explanation.warnings if "not used" in each.message] == []


@table(
    "marked says",
    """
    ^fireball                          | needs a caster level and a DC; write it as in fireball (CL 7, DC 16)
    ^scorching ray (CL 7)              | needs an attack bonus
    ^fierball (CL 7, DC 16)            | did you mean "fireball"?
    ^fire bolt +4 (CL 7)               | it is a 5e spell
    fireball (^level 3, DC 16)         | give the caster level
    fireball (^CL 0, DC 16)            | limit for a caster level
    fireball (CL 7, DC 16, ^CL 8)      | contradicts
    fireball (CL 7, ^Will DC 16)       | contradicts
    ^bolt (2d6, auto, first twice)     | does not fit here
    ^sword +2 (1d8, against evil)      | does not fit here
    ^gaze (kills, Fort DC 9, 2d6 on a save) | does not fit here
    ^2 scorching ray +6 (CL 7)         | drop the count
    """,
)
def test_refusals(marked, says):
    check_refusal(marked, says)


def test_what_is_assumed_is_said():
    assert "cast at level 1" in read_attacks("fire bolt +5", rules="dnd5e").notes[0]
    assert "slot 3 is assumed" in read_attacks("fireball (CL 7, DC 16)", rules="dnd5e").notes[0]
    assert "one round" in read_attacks("scorching ray +4 (CL 7), magic missile (CL 5)").warnings[0]
    assert "attack bonus" in read_attacks("fireball +5 (CL 11, DC 16)").warnings[0]
    assert "taken to hit" in read_attacks("harm (CL 11, DC 16)").notes[0]
    assert "needs a caster level" in read_attacks("shocking grasp +5 touch").warnings[0]
    with pytest.raises(NotationError, match="slot 3 or more"):
        read_attacks("fireball (slot 2, DC 16)", rules="dnd5e")


def test_a_line_for_an_importer():
    line = spell_line("Cone of Cold", "dnd5e", level=6, caster_level=9, dc=14, bonus=6, uses=1)
    assert line == "cone of cold (9d8 cold, 60-ft. cone, Con DC 14 half, 1/day)"
    assert spell_line("fly", "dnd5e") is spell_named("fly", "pf1") is None
    with pytest.raises(NotationError, match="needs a DC"):
        spell_line("fireball", "pf1", caster_level=5)


@pytest.mark.parametrize("rules", list(GAMES))
@pytest.mark.parametrize("level", [1, 40])
def test_every_spell_reads_with_no_warning_and_is_written_back(rules, level):
    for name in SPELL_LISTS[GAMES[rules].spell_list]:
        for revised in (False, True):
            line = spell_line(name, rules, level=level, caster_level=level, dc=15, bonus=5, revised=revised)
            reading = read_attacks(line, rules=rules)
            assert not reading.warnings, line
            assert (
                read_attacks(write_attack(reading.attacks[0], rules), rules=rules).attacks == reading.attacks
            )
