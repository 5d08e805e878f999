"""The engine's outcomes of an attack against a target, as tables to draw from."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from battlesheet.engine.blow.clash import Clash
from battlesheet.engine.blow.dice import ways_to_roll
from battlesheet.engine.blow.outcomes import (
    BlowOutcomes,
    Outcome,
    Portion,
    Result,
    attack_key,
    attack_outcomes,
)
from battlesheet.engine.blow.overkill import loses_overkill
from battlesheet.engine.round.damage import wounds_by_area
from battlesheet.engine.round.regeneration import dealt_by, stoppers
from battlesheet.forecasting.dice.arrays import Flags, Floats, Growing, floats
from battlesheet.forecasting.dice.hits import Hits
from battlesheet.forecasting.dice.landing import Landing
from battlesheet.forecasting.dice.tables import Distribution, Tables
from battlesheet.model import Attack, Blow, Kind

_WIDEST_DIE = 4_096  # only an estimate is wider, and it is drawn from this many even steps
_MOST_TO_COMBINE = 1_000
_NEVER = 1e-18
_NOTHING = Distribution(np.zeros(1), np.ones(1))


class Way(IntEnum):
    """How a volley is rolled."""

    BLOWS = 0  # each blow by itself
    BLAST = 1  # each attacker rolls once for all whom it catches, and each of those saves
    KILL = 2
    MIND = 3
    AGREED = 4  # no dice


@dataclass(frozen=True)
class Blast:
    """`damage` has a row for each roll, and a column for each way that a member may fare."""

    rolls: Floats  # the chance of each row
    fates: Floats  # the chance of each column
    damage: Floats
    kills: Flags | None  # where `damage` does, if it stays with those whom it caught
    on_first: "Blast | None" = None  # where the first whom it catches is struck twice


@dataclass(frozen=True)
class OnceATurn:
    """A blow whose sneak dice go to the attacker's first hit. The line after its own is without them."""

    line: int  # among the volley's
    made: int
    lands: float


class _Terms(NamedTuple):
    """All that a volley depends on, besides how its blows meet the target."""

    hits: int
    feats: Fraction
    by_area: bool
    most: int | None  # that an area or auto blow deals to one member
    wasting: frozenset[Blow]
    stopping: frozenset[Blow]


class Volleys:
    """A volley is one attacker's round against one kind of target. It has a line for each distinct blow.

    They hold for one battle's settings. A blow `wastes` if its overkill is lost.
    """

    def __init__(self) -> None:
        self.tables = Tables()
        self.hits, self.landing = Hits(), Landing(self.tables)
        self._known: dict[Hashable, int] = {}
        # By volley.
        self.way, self.first_line, self.lines = Growing(np.intp), Growing(np.intp), Growing(np.intp)
        self.catches = Growing(np.float64)  # the attack's `hits`, or 0
        self.fails = Growing(np.float64)  # the chance to fail the save of a kill or a mind effect
        self.factor = Growing(np.float64)  # what feats multiply its damage by; or the agreed damage
        self.may_cleave, self.wastes_any = Growing(np.bool_), Growing(np.bool_)
        self.earns = Growing(np.float64)  # the chance of a hit, where that earns a Cleave and no kill does
        self.blend = Growing(np.intp)  # the table of any one of its hits that waste
        self.blasts: dict[int, Blast] = {}
        self.sneaks: dict[int, Sequence[OnceATurn]] = {}
        # By line. A table leaves out the blows that deal nothing, and `harms` is the chance of the rest.
        self.made, self.table = Growing(np.intp), Growing(np.intp)
        self.harms, self.wastes = Growing(np.float64), Growing(np.bool_)
        self.stops = Growing(np.bool_)  # regeneration

    def find(
        self,
        attack: Attack,
        clash: Clash,
        roll: Fraction | None,
        hits: int | None,
        feats: Fraction,
        *,
        is_alone: bool,
    ) -> int:
        """`roll` and `hits` are typed. `is_alone` is whether the target has one member standing."""
        first, settings, target = attack.blows[0], clash.settings, clash.target
        hits = hits or first.hits
        by_area, standing = wounds_by_area(first, hits, clash), 1 if is_alone else 2
        is_capped = by_area or (settings.wounds_by_area and not is_alone)
        terms = _Terms(
            hits or 0,
            feats,
            by_area,
            target.hp if is_capped and any(blow.takes_roll for blow in attack.blows) else None,
            frozenset(blow for blow in attack.blows if loses_overkill(blow, settings, standing)),
            frozenset(blow for blow in attack.blows if stoppers(target) & dealt_by(blow)),
        )
        meetings = attack_key(attack, clash, roll)
        if (found := self._known.get((meetings, terms))) is None:
            found = self._known[meetings, terms] = self._add(attack_outcomes(attack, clash, roll), terms)
            meeting, may_cleave = meetings[0][0], first.kind is Kind.WEAPON and not first.ranged
            self.may_cleave.array[found] = may_cleave
            if may_cleave and clash.rules.cleave_follows_a_hit:
                self.earns.array[found] = meeting.phit * (1 - meeting.miss_chance)
        return found

    def agreed(self, damage: Fraction) -> int:
        if damage not in self._known:
            self._known[damage] = self._begin(Way.AGREED, 0, 0, damage)
            self._end(self.made.size, _NOTHING)
        return self._known[damage]

    def _begin(self, way: Way, catches: int, fails: float, factor: Fraction) -> int:
        self.catches.add(catches)
        self.fails.add(fails)
        self.factor.add(float(factor))
        self.may_cleave.add(False)
        self.earns.add(0)
        return self.way.add(way)

    def _end(self, first_line: int, blend: Distribution) -> None:
        self.first_line.add(first_line)
        self.lines.add(self.made.size - first_line)
        self.wastes_any.add(self.wastes.array[first_line : self.made.size].any())
        self.blend.add(self.tables.add(blend))

    def _add(self, blows: Sequence[BlowOutcomes], terms: _Terms) -> int:
        first = blows[0].blow
        way = {Kind.KILL: Way.KILL, Kind.MIND: Way.MIND}.get(first.kind, Way.BLOWS)
        if first.takes_roll and (terms.hits > 1 or terms.by_area or first.first_twice):
            way, self.blasts[self.way.size] = Way.BLAST, _blast(blows[0].outcomes, terms, first.first_twice)
        fails = float(sum(o.chance for o in blows[0].outcomes if o.result is Result.FAILED_SAVE))
        volley = self._begin(way, terms.hits, fails, terms.feats)

        start, wasting, sneaks = self.made.size, [], []
        unspent = 1.0
        for each in blows:
            wastes = each.blow in terms.wasting
            harms, damage = self._add_line(each.blow, each.outcomes, each.made, terms)
            with_sneak = float(each.made)
            if each.after_sneak is not None:
                lands = float(sum(o.chance for o in each.outcomes if o.result is not Result.MISS))
                sneaks.append(OnceATurn(self.made.size - 1 - start, each.made, lands))
                with_sneak = unspent * sum((1 - lands) ** misses for misses in range(each.made))
                unspent *= (1 - lands) ** each.made
                plain_harms, plain = self._add_line(each.blow, each.after_sneak, 0, terms)
                wasting.append((wastes * plain_harms * max(0, each.made - with_sneak), plain))
            if wastes:
                wasting.append((harms * with_sneak, damage))
        if sneaks:
            self.sneaks[volley] = sneaks
        wasting = [(weight, damage) for weight, damage in wasting if weight]
        blend = wasting[0][1] if len(wasting) == 1 else Distribution.mixture(wasting or [(1, _NOTHING)])
        self._end(start, blend)
        return volley

    def _add_line(
        self, blow: Blow, outcomes: Sequence[Outcome], made: int, terms: _Terms
    ) -> tuple[float, Distribution]:
        every = Distribution.mixture([(float(each.chance), _total(each.damage)) for each in outcomes])
        if terms.most and blow.takes_roll:
            every = Distribution.of(np.minimum(every.values, terms.most), every.chances)
        harmful = every.values > 0
        harms = min(1.0, float(every.chances[harmful].sum()))
        damage = Distribution(every.values[harmful], every.chances[harmful] / harms) if harms else _NOTHING
        self.made.add(made)
        self.harms.add(harms)
        self.table.add(self.tables.add(damage))
        self.wastes.add(blow in terms.wasting)
        self.stops.add(blow in terms.stopping)
        return harms, damage


def _blast(outcomes: Sequence[Outcome], terms: _Terms, first_twice: bool) -> Blast:
    """A high roll is high for those who save and for those who fail, so the outcomes are matched by rank."""
    totals = [_total(outcome.damage) for outcome in outcomes]
    ranks = [np.cumsum(total.chances) for total in totals]
    edges = np.unique(np.concatenate([[0, 1], *ranks]).round(13))
    middles = (edges[1:] + edges[:-1]) / 2
    columns = [
        total.values.take(rank.searchsorted(middles), mode="clip")
        for total, rank in zip(totals, ranks, strict=True)
    ]
    rolls, fates = np.diff(edges), floats(outcome.chance for outcome in outcomes)

    def struck(times: int, on_first: Blast | None = None) -> Blast:
        damage = np.minimum(times * np.stack(columns, axis=1), terms.most or np.inf)
        kills = damage == terms.most if terms.by_area else None
        return Blast(rolls / rolls.sum(), fates, damage, kills, on_first)

    return struck(1, struck(2) if first_twice else None)


@lru_cache(maxsize=4096)
def _total(damage: tuple[Portion, ...]) -> Distribution:
    return reduce(_sum, map(_portion, damage)) if damage else _NOTHING


def _portion(portion: Portion) -> Distribution:
    roll = portion.roll
    totals = int(roll.highest - roll.lowest) + 1
    if any(dice.sides > _WIDEST_DIE for dice in roll.dice):
        steps = np.linspace(float(roll.lowest), float(roll.highest), _WIDEST_DIE).round()
        return Distribution.of(floats(portion.dealt(int(step)) for step in steps), np.ones(_WIDEST_DIE))
    all_ways = roll.all_ways
    chances = floats(ways / all_ways for ways in ways_to_roll(roll, totals))
    possible, lowest = np.flatnonzero(chances > _NEVER), roll.lowest
    return Distribution.of(floats(portion.dealt(lowest + int(step)) for step in possible), chances[possible])


def _sum(first: Distribution, second: Distribution) -> Distribution:
    if len(first.values) * len(second.values) > _MOST_TO_COMBINE**2:
        first, second = _coarser(first), _coarser(second)
    values = np.add.outer(first.values, second.values).round(9)
    return Distribution.of(values.ravel(), np.outer(first.chances, second.chances).ravel())


def _coarser(distribution: Distribution) -> Distribution:
    """Neighbouring totals become one, at their average."""
    bins = np.arange(len(distribution.values)) // -(-len(distribution.values) // _MOST_TO_COMBINE)
    chances = np.bincount(bins, distribution.chances).astype(np.float64)
    return Distribution.of(np.bincount(bins, distribution.values * distribution.chances) / chances, chances)
