"""Running a battle on the sheet: targets, the round, Effects, Blasts, spare rows, arrivals and flight.

Each number is worked out on paper and read from the recalculated formulas. `verify` then checks the engine.
"""

import pytest
from openpyxl.formula.translate import Translator
from openpyxl.utils import range_boundaries

import battlesheet
from battlesheet.workbook.read.evaluation import evaluated
from tests import ROOT
from tests.workbook.books import Game, editing, errors, results, typed
from tests.workbook.open_book import kept_open

pytestmark = pytest.mark.slow

FIELD = """\
rules: pf1
retarget: auto
rounds: 5
alliances: [[Crown, Greenwood]]
groups:
  - {id: A, name: Archers, side: Crown, count: 30, split: 3, hp: 10, ac: 15, attacks: bow +4 (10), target: G}
  - {id: E, name: Elves, side: Greenwood, count: 10, hp: 10, ac: 15, attacks: bow +4 (10), target: G2}
  - {id: G, name: Goblins, side: Horde, count: 20, split: 2, hp: 10, ac: 15, attacks: axe +4 (10),
     target: Crown, morale: 50%}
  - {id: K, name: King, side: Horde, role: leader, hp: 212, ac: 15}
  - {id: O, name: Ogres, side: Horde, count: 5, hp: 30, ac: 15, saves: Ref +4, attacks: club +4 (10)}
  - {id: W, name: Wights, side: Barrow, count: 10, hp: 10, ac: 15, attacks: claw +4 (10), target: E,
     arrives: 3}
"""


@pytest.fixture
def field(tmp_path):
    return Game(tmp_path, FIELD)


def played(game, entries):
    game.enter(entries)
    assert errors(battlesheet.verify(game.path)) == []
    return results(game.path)


def attacking(sheets, *ids):
    return [sheets["Battle", each, "Attacking"] for each in ids]


def after_round(sheets, side, number):
    page = sheets.book["Overview"]
    column = next(cell.column for cell in page[4] if cell.value == f"After R{number}")
    return next(page.cell(cell.row, column).value for cell in page["A"] if cell.value == side)


def paste(game):
    with kept_open(game.path) as book:
        book.paste()


def test_groups_are_dealt_out_over_a_split_group_and_over_a_side(field):
    sheets = played(field, {})
    assert attacking(sheets, "A1", "A2", "A3") == ["G1 Goblins", "G1 Goblins", "G2 Goblins"]  # E has G2
    assert attacking(sheets, "G1", "G2", "O", "W") == ["A1 Archers", "A2 Archers", "A3 Archers", None]


@pytest.mark.parametrize(
    ("gone", "whom"),
    [
        (["G2"], "O Ogres"),  # whom nobody fights, and not the King, who is not big
        (["G2", "O"], "G1 Goblins"),
        (["G1", "G2", "O"], "K King"),
        (["G1", "G2", "O", "K"], "W Wights"),
        (["G1", "G2", "O", "K", "W"], None),  # and never an ally
    ],
)
def test_a_group_finds_its_next_target(field, gone, whom):
    ways = [("Count", 0), ("Fled", "yes"), ("Reserve", "yes")]
    entries = {("Battle", key, ways[n % 3][0]): ways[n % 3][1] for n, key in enumerate(gone)}
    engaged = {("Rounds", "A1", "R2 foe"): "G1", ("Battle", None, "Set round"): 3}
    sheets = played(field, entries | engaged)
    assert (sheets["Battle", "E", "Attacking"], sheets["Battle", "E", "Target"]) == (whom, "G2")


def test_under_manual_it_waits_for_an_order(field):
    sheets = played(field, {("Settings", None, "Retarget"): "manual", ("Battle", "G2", "Count"): 0})
    assert attacking(sheets, "E", "A2") == [None, "G1 Goblins"]
    assert sheets["Rounds", "E", "Attention"] == sheets["Battle", "E", "Status"] == "Target destroyed."


def test_the_dropdown_offers_the_enemies_on_the_field_by_name(field):
    field.enter({("Battle", "G1", "Count"): 0})
    cell = typed(field.path).cell("Battle", "E", "Target")
    [rule] = [each for each in cell.parent.data_validations.dataValidation if cell.coordinate in each.sqref]
    left, top, _, bottom = range_boundaries(rule.formula1.removeprefix("Lists!"))
    book = evaluated(field.path.read_bytes())
    offered = list(filter(None, (book.get_value("Lists", row, left) for row in range(top, bottom + 1))))
    assert offered == ["Horde", "G Goblins", "G2 Goblins", "K King", "O Ogres"]
    assert attacking(played(field, {("Battle", "E", "Target"): "O Ogres"}), "E") == ["O Ogres"]


def test_the_round_follows_the_army_columns_unless_it_is_set(field):
    sheets = played(field, {("Rounds", "O", "R1"): 0, ("Rounds", "O", "R2 other"): 5})
    assert sheets["Battle", None, "Round"] == sheets["Rounds", None, "Round"] == 2
    assert sheets["Battle", "W", "Status"] == "Arrives in round 3."
    sheets = played(field, {("Battle", None, "Set round"): 4})
    assert (sheets["Battle", None, "Round"], sheets["Battle", "W", "Attacking"]) == (4, "E Elves")


def test_an_effect_on_a_side_is_one_row_and_ends_by_itself(field):
    bless = {
        "Effect": "Bless",
        "Who": "Crown",
        "Rounds": 1,
        "To hit": 2,
        "AC bonus": 1,
        "Damage bonus": 10,
        "Extra blows": 1,
    }
    sheets = played(field, {("Effects", 1, header): value for header, value in bless.items()})
    assert [sheets["Battle", "A3", each] for each in ("Phit", "AC", "Status")] == [0.6, 16, "Under Bless."]
    assert sheets["Battle", "A3", "Expected damage"] == pytest.approx(2 * 0.6 * 1.05 * 20)
    assert sheets["Battle", "E", "Phit"] == 0.5
    sheets = played(field, {("Rounds", "O", "R1"): 0})
    assert [sheets["Battle", "A3", each] for each in ("Phit", "Status")] == [0.5, None]


@pytest.mark.parametrize(
    ("more", "dealt", "standing"),
    [
        ({}, 105, 5),  # an area kills only those whom it would kill
        ({("Settings", None, "Overkill"): "pooled"}, 105, 2),
        ({("Blasts", 1, "Round"): None}, 105, 5),
        ({("Blasts", 1, "Damage"): 50}, 140, 2),  # three fail and lose their 30, and two take 25
        ({("Blasts", 1, "Damage"): 50, ("Blasts", 1, "Round"): 5}, 140, 5),  # not before its round
        ({("Blasts", 1, "DC"): None}, 140, 5),
        ({("Blasts", 1, "Caught"): 99}, 105, 5),
        ({("Blasts", 2, "Target"): "O", ("Blasts", 2, "Caught"): 5}, 105, 0),  # the same spell again
        ({("Effects", 1, "Who"): "O", ("Effects", 1, "Save bonus"): 4}, 91, 5),
    ],
)
def test_a_blast_joins_its_rounds_damage(field, more, dealt, standing):
    blast = {"Round": 1, "Target": "O", "Damage": 28, "Type": "fire", "Save": "Ref", "DC": 15, "Caught": 5}
    sheets = played(field, {("Blasts", 1, header): value for header, value in blast.items()} | more)
    assert (sheets["Blasts", 1, "Dealt"], sheets["Battle", "O", "Standing"]) == (dealt, standing)


def test_spare_rows_count_for_nothing_until_they_are_used(field):
    sheets = played(field, {("Battle", "Spare1", "Count"): 4})
    assert sheets["Battle", "Spare1", "Status"] == "Pick Like, or type New HP."
    assert not any(key.startswith("Spare") for key in field.standing())


def test_a_spare_row_is_like_any_group_or_has_simple_stats(tmp_path):
    field = Game(tmp_path, "overkill: pooled\n" + FIELD)
    like = {"Like": "O Ogres", "Count": 2, "Target": "G1"}
    own = {
        "New name": "Trolls",
        "Count": 4,
        "New HP": 63,
        "New AC": 17,
        "New bonus": 9,
        "New damage": "1d6+6",
        "Target": "Spare1",
    }
    sheets = played(
        field,
        {("Battle", key, h): v for key, row in (("Spare1", like), ("Spare5", own)) for h, v in row.items()},
    )
    assert [sheets["Battle", "Spare1", h] for h in ("Name", "HP each", "Group damage")] == ["Ogres", 30, 11]
    assert [sheets["Battle", "Spare5", h] for h in ("Attacking", "AC", "Phit")] == ["Spare1 Ogres", 17, 0.75]
    assert sheets["Battle", "Spare1", "Incoming"] == 30  # 4 × 0.75 × 1.05 × 9.5


def test_detached_members_are_no_casualties_and_newcomers_alter_no_earlier_round(field, tmp_path):
    paste(field)
    before = after_round(results(field.path), "Horde", 1)
    detach = {"Like": "O", "Count": 2, "Detached": "yes"}
    entries = {("Battle", "Spare5", header): value for header, value in detach.items()}
    sheets = played(field, entries | {("Battle", "Spare6", "Like"): "G1", ("Battle", "Spare6", "Count"): 50})
    assert [sheets["Battle", "O", each] for each in ("Standing", "Casualties", "Strength")] == [3, 0, 1]
    paste(field)
    field.add("{id: T, name: Trolls, side: Horde, count: 9, hp: 63, ac: 16}")
    second = after_round(results(field.path), "Horde", 2)
    field.build()
    sheets, standing = played(field, {}), field.standing()
    assert (after_round(sheets, "Horde", 1), after_round(sheets, "Horde", 2)) == (before, second)
    assert before == 5 / 25 and second == (standing["O"] + standing["Spare5"] + standing["Spare6"]) / 75

    # An export makes groups of the spare rows, and may be built afresh or into the same workbook.
    battlesheet.export(field.path, field.roster, force=True)
    again = battlesheet.build(field.roster, tmp_path / "again.xlsx").path
    field.build()
    for path in (again, field.path):
        assert {g.id: g.standing for g in battlesheet.status(path).groups} == standing
        assert after_round(results(path), "Horde", 2) == second


@pytest.mark.parametrize(("key", "header"), [("reserve: yes", "Reserve"), ("arrives: 5", "Arrives")])
def test_a_reserve_that_is_brought_in_alters_no_earlier_round(tmp_path, key, header):
    game = Game(tmp_path, FIELD.replace("attacks: club +4 (10)", key))
    paste(game)
    assert after_round(played(game, {("Battle", "O", header): None}), "Horde", 1) == 0


def test_those_who_flee_are_lost_but_not_dead(field, tmp_path):
    sheets = played(field, {("Battle", "G1", "Damage taken"): 60, ("Battle", "G2", "Damage taken"): 50})
    assert [sheets["Battle", key, "Status"] for key in ("G1", "G2")] == ["Fled.", None]
    assert played(field, {("Battle", "G1", "Fled"): "no"})["Battle", "G1", "Attacking"] == "A1 Archers"
    sheets = played(field, {("Battle", "G1", "Fled"): "yes"})
    assert [sheets["Battle", "G1", h] for h in ("Standing", "Group damage", "Status")] == [4, 0, "Fled."]
    assert next(side for side in battlesheet.status(field.path).sides if side.name == "Horde").standing == 10
    battlesheet.export(field.path, tmp_path / "next.yaml", survivors=True)
    assert (
        sum(g.standing for g in battlesheet.status(tmp_path / "next.yaml").groups if g.name == "Goblins") == 9
    )


def test_effects_and_blasts_survive_regeneration_and_are_not_doubled_by_an_export(field):
    blast = {"Round": 1, "Target": "O Ogres", "Damage": 30, "Caught": 2}
    field.enter(
        {("Blasts", 3, header): value for header, value in blast.items()}
        | {("Effects", 2, "Who"): "A", ("Effects", 2, "To hit"): 2}
    )
    field.rewrite("name: Ogres", "name: Big Ogres")
    assert {"Blasts row 3", "Effects row 2"} <= set(field.build().report.kept)
    battlesheet.export(field.path, field.roster, force=True)
    field.enter({("Effects", 2, "To hit"): 4})
    field.build()
    sheets = played(field, {})
    assert (sheets["Battle", "O", "Standing"], sheets["Battle", "A1", "Phit"]) == (3, 0.7)


def fill(game, sheet, row, **cells):
    game.enter({(sheet, row, header.replace("_", " ")): value for header, value in cells.items()})


def test_spare_rows_and_orders_follow_a_renamed_side(field):
    fill(field, "Battle", "Spare5", Like="O", Count=2, Detached="yes")
    fill(field, "Effects", 1, Who="Horde", To_hit=1)
    field.rewrite("side: Horde", "side: Warhost")
    assert field.build().warnings == ()
    assert (field.standing()["O"], field.standing()["Spare5"]) == (3, 2)
    assert typed(field.path)["Effects", 1, "Who"] == "Warhost"


def test_a_split_that_would_undo_a_blast_is_refused(field):
    fill(field, "Blasts", 1, Round=1, Target="O Ogres", Damage=30)
    field.rewrite("count: 5, hp: 30", "count: 5, split: 2, hp: 30")
    with pytest.raises(battlesheet.BattlesheetError, match="row 1 of Blasts would be undone"):
        field.build()


def test_a_new_blast_in_the_roster_is_not_taken_for_a_typed_one(field):
    fill(field, "Blasts", 1, Round=1, Target="O", Damage=30, Type="fire")
    field.rewrite("groups:", "blasts: [{round: 1, target: O, damage: 30, type: cold}]\ngroups:")
    field.build()
    assert field.standing()["O"] == 3


def test_a_spare_row_answers_to_its_label_after_it_is_renamed(field):
    fill(field, "Battle", "Spare5", Like="O", Count=5, New_name="Guard")
    fill(field, "Blasts", 1, Target="Spare5 Ogres", Damage=30, Caught=3)
    assert played(field, {})["Battle", "Spare5", "Standing"] == 2


def test_detaching_more_than_there_are_stays_red_after_the_round(field):
    fill(field, "Battle", "Spare5", Like="O", Count=10, Detached="yes")
    sheets = played(field, {("Rounds", "Spare5", "R1"): 0})
    assert sheets["Battle", "O", "Attention"] == "More are detached than it has."


def test_detached_members_have_spent_what_their_group_has(tmp_path):
    game = Game(tmp_path, FIELD.replace("club +4 (10)", '"rock (2d6, area, 2/day)"'))
    game.enter({("Attacks", ("O", "rock", 1), "Uses spent"): 2})
    fill(game, "Battle", "Spare5", Like="O", Count=2, Detached="yes")
    fill(game, "Battle", "Spare6", Like="O", Count=2)
    sheets = played(game, {})
    assert [sheets["Battle", key, "Uses left"] for key in ("Spare5", "Spare6")] == [0, 2]


def test_a_spare_row_that_waited_in_reserve_alters_no_earlier_round(field):
    fill(field, "Battle", "Spare5", Like="O", Count=20, Reserve="yes")
    paste(field)
    assert after_round(played(field, {("Battle", "Spare5", "Reserve"): None}), "Horde", 1) == 5 / 25


def test_the_sheet_speaks_up_when_one_entry_defeats_another(field):
    fill(field, "Battle", "Spare5", Like="O", Count=2, New_bonus=9)
    sheets = played(
        field, {("Battle", None, "Set round"): 1, ("Rounds", "O", "R1"): 0, ("Battle", "W", "Reserve"): "yes"}
    )
    assert "Clear Set round" in sheets.book["Rounds"]["A2"].value
    assert sheets["Battle", "W", "Status"] == "Arrives in round 3."
    assert sheets["Battle", "Spare5", "Attention"] == "New bonus needs New damage."


def test_fewer_rounds_undo_no_blast_and_an_exported_spare_row_tells_what_it_lost(field):
    fill(field, "Battle", "Spare5", Count=4, New_HP=63)
    battlesheet.export(field.path, field.roster, force=True)
    fill(field, "Battle", "Spare5", New_HP=30)
    fill(field, "Blasts", 1, Round=4, Target="O", Damage=30)
    field.rewrite("rounds: 5", "rounds: 2")
    assert any("the row had Spare5, 30 HP" in each.message for each in field.build().warnings)
    assert played(field, {("Battle", None, "Set round"): 4})["Battle", "O", "Standing"] == 4


def test_the_victors_do_not_retreat_from_a_dead_dragon(tmp_path):
    men, dragon = (
        "{id: A, name: Men, side: A, count: 30, hp: 5, ac: 9}",
        "{id: D, name: Wyrm, side: D, role: npc, hp: 9, ac: 9}",
    )
    sheets = played(
        Game(tmp_path, f"rounds: 2\ngroups: [{men}, {dragon}]"),
        {("Battle", "A", "Count"): 10, ("Battle", "D", "Damage taken"): 9},
    )
    assert [[cell.value for cell in row] for row in sheets.book["Overview"]["E5:F6"]] == [
        ["no", pytest.approx(1 / 3)],
        ["no", 0],
    ]


def test_an_individual_shows_its_hit_points(field):
    sheets = played(field, {("Battle", "K", "Damage taken"): 211})
    assert [sheets["Battle", "K", h] for h in ("HP left", "Strength")] == [1, pytest.approx(1 / 212)]
    assert sheets["Battle", "O", "HP left"] is None


def test_a_side_holds_while_its_enemies_are_worse_off(tmp_path):
    game = Game(
        tmp_path,
        "rounds: 2\ngroups:\n"
        + "".join(f"  - {{id: {s}, name: {s}s, side: {s}, count: 2000, hp: 5, ac: 9}}\n" for s in "AB"),
    )
    sheets = played(game, {("Battle", "A", "Count"): 894, ("Battle", "B", "Count"): 154})
    assert [cell.value for cell in sheets.book["Overview"]["E"][3:]] == ["Likely to retreat", "no", "YES"]


def test_players_see_who_stands_and_fights_whom_and_no_more(field):
    page = played(field, {("Battle", "G2", "Count"): 0}).book["Players"]
    rows = {row[0]: row[1:] for row in page.iter_rows(min_row=3, values_only=True) if row[0]}
    assert rows.pop("Group") == ("Name", "Side", "Standing", "Attacking", "Fate")
    assert list(rows) == ["A1", "A2", "A3", "E", "G1", "G2", "K", "O"]
    assert (rows["E"], rows["G2"][-1]) == (("Elves", "Greenwood", 10, "G1 Goblins", None), "destroyed")


@pytest.mark.parametrize("source", ["Rounds", "Battle"])
def test_incoming_pasted_as_a_formula_gives_no_number(field, source):
    with editing(field.path) as sheets:
        copied, pasted = sheets.cell(source, "G1", "Incoming"), sheets.cell("Rounds", "G1", "R2")
        pasted.value = Translator(copied.value, copied.coordinate).translate_formula(pasted.coordinate)
    sheets = results(field.path)
    assert (sheets["Rounds", "G1", "R2"], sheets["Battle", "G1", "Standing"]) == ("paste as values", 10)
    assert (sheets["Battle", "G1", "Status"], sheets["Rounds", None, "Round"]) == ("Check Rounds.", 1)
    assert ["paste as values" in error for error in errors(battlesheet.verify(field.path))] == [True]


@pytest.mark.parametrize(
    ("sheet", "header", "named"),
    [
        ("Battle", "Count", "Count"),
        ("Battle", "Damage taken", "Damage taken"),
        ("Rounds", "R1 other", "Rounds"),
        ("Rounds", "R1 members", "Rounds"),
    ],
)
def test_a_fraction_that_has_become_a_date_is_not_counted(field, sheet, header, named):
    sheets = played(field, {(sheet, "O", header): 46085})
    assert sheets["Battle", "O", "Standing"] == field.standing()["O"] == 5
    assert sheets["Battle", "O", "Status"].startswith(f"Check {named}.")
    with pytest.raises(battlesheet.BattlesheetError, match="3/4"):
        field.build()


def test_in_a_battle_that_could_deal_so_much_it_counts_and_the_sheet_asks(tmp_path):
    game = Game(tmp_path, FIELD.replace("count: 5, hp: 30", "count: 5000, hp: 30"))
    sheets = played(game, {("Battle", "O", "Damage taken"): 46080})
    assert [sheets["Battle", "O", h] for h in ("Standing", "Attention")] == [
        3464,
        "Damage taken may be a date.",
    ]


def test_a_pasted_number_is_never_taken_for_a_date(field):
    assert played(field, {("Rounds", "O", "R1"): 46000})["Battle", "O", "Status"] == "Destroyed."
    assert field.build().warnings == ()


def test_a_lowered_count_is_not_counted_twice_without_a_warning(field):
    paste(field)
    sheets = played(field, {("Battle", "G1", "Fled"): "no", ("Battle", "A1", "Count"): 8})
    assert "counted twice" in sheets["Battle", "A1", "Attention"]


def test_a_share_that_the_program_has_corrected_is_read(tmp_path):
    game = Game(tmp_path, FIELD.replace("target: G2}", "target: G2, second: bow}"))
    assert played(game, {("Battle", "E", "Share"): "½"})["Battle", "E", "Attackers"] == 5
    rules = typed(game.path).book["Battle"].data_validations.dataValidation
    assert [rule.showErrorMessage for rule in rules if rule.promptTitle == "Share"] == [False]


def test_three_typed_thirds_make_a_whole(field):
    sheets = played(field, {("Rounds", "E", f"R{number}"): "=10/3" for number in (1, 2, 3)})
    assert sheets["Battle", "E", "Standing"] == field.standing()["E"] == 9


def _war():
    unit = "  - {{name: {0}, side: {0}, count: 2000, split: 20, hp: {2}, ac: 14, "
    unit += "attacks: spear +4 (1d8+1), target: {1}}}\n"
    return (
        "rules: pf1\nretarget: auto\ngroups:\n"
        + unit.format("North", "South", 9)
        + unit.format("South", "North", 7)
    )


@pytest.mark.parametrize(
    "roster", [(ROOT / "samples" / "goblin-ambush.yaml").read_text("utf-8"), _war()], ids=["goblins", "war"]
)
def test_a_battle_is_fought_to_its_end_with_pastes_alone(roster, tmp_path):
    game = Game(tmp_path, roster)
    with kept_open(game.path) as book:
        while all(book.column("Overview", "Troops standing").values()):
            assert not any("Target" in (said or "") for said in book.column("Battle", "Status").values())
            book.paste()
    assert sorted(side.standing > 0 for side in battlesheet.status(game.path).sides) == [False, True]
    assert errors(battlesheet.verify(game.path)) == []
