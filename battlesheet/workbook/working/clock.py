"""Which round is being played."""

from battlesheet.workbook import inputs
from battlesheet.workbook.grid.formulas import COUNT, IF, MAX, MIN, OR, Expr, term
from battlesheet.workbook.working.cleaning import Cleaner
from battlesheet.workbook.working.frame import Frame


class Clock:
    def __init__(self, frame: Frame, clean: Cleaner) -> None:
        typed, pasted, single = clean.typed(inputs.SET_ROUND), term(0), frame.single
        # From the last round back, so that a paste disturbs nothing that asks only about later rounds.
        self.is_over: dict[int, Expr] = {0: term(1), frame.rounds + 1: term(0)}
        for number in range(frame.rounds, 0, -1):
            entered = COUNT(frame.cells[inputs.round_inputs(number)["damage"]].whole) > 0
            pasted = single.result(f"Last paste from R{number}", MAX(pasted, IF(entered, number, 0)))
            self.is_over[number] = single.result(f"R{number} is over", OR(pasted, typed > number))
        self.next_round = single.result("Next round", pasted + 1)
        self.round = single.result("Round", IF(typed > 0, typed, self.next_round))
        # The round that takes the next paste. Nothing that is entered for a later one counts yet.
        self.open = single.result("Open round", MIN(MAX(self.round, self.next_round), frame.rounds + 1))
