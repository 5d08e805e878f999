"""The formulas of one blow against the engine, each attack in a situation of its own that cells give it."""

import os
from dataclasses import fields, replace

import pytest

from battlesheet.engine.blow.attack import work_attack
from battlesheet.engine.blow.clash import Clash, Situation
from battlesheet.engine.blow.overkill import area_toll, wasted_share
from battlesheet.engine.effects import effects_in, under_effects, with_extra_blows
from battlesheet.model import Battle, Effect, Feats, Group, Orders, Settings
from battlesheet.model.known_effects import BONUS_DICE, KNOWN_EFFECTS
from battlesheet.model.rules import RULE_SETS
from battlesheet.workbook.grid.addresses import formula_texts, place
from battlesheet.workbook.grid.formulas import Const
from battlesheet.workbook.grid.tables import Sheet, Table
from battlesheet.workbook.inputs.blank_rows import with_blank_rows
from battlesheet.workbook.read.evaluation import evaluated
from battlesheet.workbook.sheets.dice import add_dice
from battlesheet.workbook.working import scope
from battlesheet.workbook.working.calculation import Calculation
from battlesheet.workbook.working.frame import Frame
from battlesheet.workbook.working.group_facts import itself, lookup
from battlesheet.workbook.working.strike import Strike
from battlesheet.workbook.write.xlsx import empty_book, write_book
from tests.workbook.chance_stats import ChanceStats

pytestmark = pytest.mark.slow
SEEDS = range(int(os.environ.get("BATTLESHEET_SEEDS", "2")))
OF_A_BLOW = ("ac", "phit", "pcrit", "mean", "crit", "halved", "doubled", "fails", "ignored", "shrugged")
GROUPS = 8


def random_battle(chance, rules):
    def dice():
        return chance.maybe(chance.choice((*BONUS_DICE, 1, -2)), None)

    known = [each.name for each in KNOWN_EFFECTS[RULE_SETS[rules].game.name]]
    effects = tuple(
        Effect(chance.choice(known), f"G{n % GROUPS}", to_hit=dice(), damage_bonus=dice(), save_bonus=dice())
        for n in range(2 * GROUPS)
    )
    groups = tuple(
        Group(
            f"G{n}",
            f"G{n}",
            "AB"[2 * n // GROUPS],
            hp=chance.randint(1, 40),
            count=9,
            start=9,
            tags=chance.tags(n),
            defences=chance.defences(),
            feats=Feats(evasion=chance.randint(0, 2)),
            attacks=tuple(map(chance.attack, "abc")),
            orders=Orders(advantage=chance.randint(-1, 1)),
        )
        for n in range(GROUPS)
    )
    settings = Settings(rules, area_saves=True, overkill_lost=True, rounds=1, spares=0, known_effects=True)
    settings = replace(settings, ties_hit=chance.flag(), reduce_from_expected=chance.random() < 0.2)
    return Battle("", settings, groups, effects)


def random_situation(chance):
    distance, moves = chance.choice((0, 0, 0, 30, 35, 130)), chance.choice((0, 0, 1, 2))
    return Situation(distance, moves, chance.random() < 0.3, chance.flag(), chance.flag(), chance.flag())


def by_the_formulas(battle, situations, names):
    """For each blow, against the next group."""
    frame, sheet = Frame(with_blank_rows(battle), {}), Sheet("Results")
    facts, table = Calculation(frame, add_dice(frame)).facts, Table(sheet, frame.blows)
    given = [situations[row.group.id, row.attack.name] for row in frame.blow_rows]
    cells = [table.labels(f.name, [int(getattr(each, f.name)) for each in given]) for f in fields(Situation)]
    target = lookup(frame.working, frame.working.labels("Next", [*range(2, GROUPS + 1), 1]), "Next")
    strike = Strike(
        facts, scope.Scope(frame.blow_working, "", itself, itself, target, Const(1), scope.Situation(*cells))
    )
    columns = [table.result(name, getattr(strike, name)) for name in names]
    sheets = [*frame.sheets.values(), sheet]
    place(sheets)
    assert (
        max(
            len(text) for each in sheets for column in each.columns() for text in ["", *formula_texts(column)]
        )
        <= 8192
    )
    book = evaluated(write_book(empty_book(), sheets, ""))
    rows = range(table.first_row, table.first_row + len(given))
    return [{each.header: book.get_value(sheet.name, row, each.number) for each in columns} for row in rows]


def by_the_engine(battle, situations):
    effects = effects_in(battle, 1)
    groups = [under_effects(group, effects.get(group.id, ())) for group in battle.groups]
    for group, target in zip(groups, (*groups[1:], groups[0]), strict=True):
        for attack in group.attacks:
            situation = situations[group.id, attack.name]
            clash = Clash(
                battle.settings, target, group.orders, situation=situation, reckless=group.defences.reckless
            )
            result = work_attack(with_extra_blows(attack, effects.get(group.id, ())), clash, target.count)
            for blow, made, expected in zip(result.blows, result.made, result.by_blow, strict=True):
                fells, wounds = area_toll(blow, target.hp)
                values = {name: getattr(blow, name) for name in OF_A_BLOW}
                values |= {
                    "made": made,
                    "one": blow.expected,
                    "expected": expected,
                    "fells": fells,
                    "wounds": wounds,
                }
                yield values | {"wasted": expected * wasted_share(blow, target.hp)}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_formulas_agree_with_the_engine_in_any_situation(rules, seed):
    chance = ChanceStats(f"{rules} {seed}")
    chance.richness = (0.6, 0.35)[seed % 2]
    battle = random_battle(chance, rules)
    situations = {
        (g.id, attack.name): random_situation(chance) for g in battle.groups for attack in g.attacks
    }
    wanted = list(by_the_engine(battle, situations))
    blows = (blow for group in battle.groups for attack in group.attacks for blow in attack.blows)
    for blow, found, values in zip(
        blows, by_the_formulas(battle, situations, wanted[0]), wanted, strict=True
    ):
        assert found == pytest.approx({name: float(value) for name, value in values.items()}, abs=1e-7), blow
