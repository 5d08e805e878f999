"""A paste a round, `play` and the forecast's averages give the same battle, on random workbooks."""

import os
from dataclasses import replace

import pytest

from battlesheet import forecast, play
from battlesheet.api.loading import load_battle, read_played
from battlesheet.engine.round.field import Field
from battlesheet.forecasting.course import Course, left_to_itself
from battlesheet.forecasting.dice.one_battle import rolled_rounds
from battlesheet.workbook.building import rewrite_workbook
from tests.forecasting.battles import Eventful, pasted
from tests.workbook.books import editing, write_battle
from tests.workbook.chance import Chance
from tests.workbook.open_book import kept_open

SEEDS = range(int(os.environ.get("BATTLESHEET_PLAYED_SEEDS", "3")))
ROUNDS = 3

pytestmark = pytest.mark.slow


def lasts(battle):
    return len(pasted(battle, battle.round + 1).moments) > 2


def random_workbook(seed, path):
    """A battle that goes on, and needs no GM. Every other one has things typed all over its sheets."""
    for attempt in range(1000 * seed, 1000 * seed + 100):
        chance = (Chance if seed % 2 else Eventful)(attempt)
        battle = left_to_itself(chance.battle())
        battle = replace(battle, settings=replace(battle.settings, rounds=ROUNDS + 2))
        if not lasts(battle):
            continue
        write_battle(battle, path)
        if seed % 2:
            with editing(path) as sheets:
                chance.edit(sheets, battle, edits=chance.choice((0, 10, 40)))
            if load_battle(path, None)[1]:
                continue
            # Typed dice are approximate on the sheet until it is regenerated.
            path.write_bytes(rewrite_workbook(read_played(path), {}, path.name).file.data)
        battle, warnings = load_battle(path, None)
        has_room = battle.next_round <= battle.round <= battle.rounds - ROUNDS
        if has_room and not warnings and battle == left_to_itself(battle) and lasts(battle):
            return battle
    raise AssertionError("no battle that goes on was found")


def assert_shows(book, field):
    standing, remainder = (book.column("Battle", header) for header in ("Standing", "Remainder"))
    for id, history in field.histories.items():
        assert [standing[id] or 0, remainder[id] or 0] == pytest.approx(
            [history.standing, history.remainder]
        ), id


def records(battle):
    entries = ((g.id, number, vars(entry)) for g in battle.groups for number, entry in g.record.items())
    return {
        (id, number, name): value for id, number, cells in entries for name, value in cells.items() if value
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_pastes_and_play_and_the_forecast_give_the_same_battle(seed, tmp_path):
    by_hand, played = tmp_path / "pasted.xlsx", tmp_path / "played.xlsx"
    battle = random_workbook(seed, by_hand)
    played.write_bytes(by_hand.read_bytes())
    foretold, course = forecast(by_hand, battles=0), Course(battle)

    with kept_open(by_hand) as book:
        while not course.is_over and len(course.moments) <= ROUNDS:
            book.paste()
            course.play(course.field.battle.round)
            assert_shows(book, course.field)

    assert play(played, ROUNDS).rounds == course.moments[-1].number
    for path in (by_hand, played):
        assert records(load_battle(path, None)[0]) == records(course.field.battle)
        rest = forecast(path, battles=0)
        assert (rest.winner, rest.rounds) == (foretold.winner, foretold.rounds)
        assert [(g.standing, g.hp_left) for g in rest.groups] == [
            (g.standing, g.hp_left) for g in foretold.groups
        ]


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_rolled_rounds_leave_the_sheet_telling_the_same_story(seed, tmp_path):
    path = tmp_path / "battle.xlsx"
    course = Course(battle := random_workbook(seed + 500, path))
    course.play(battle.round + ROUNDS - 1, rolled_rounds(seed, battle.round))
    play(path, ROUNDS, dice=True, seed=seed)
    with kept_open(path) as book:
        assert_shows(book, course.field)
    assert Field(load_battle(path, None)[0]).fled == course.field.fled
