"""Rolling a round's orders, in every battle of a batch at once."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from battlesheet.engine.round.arithmetic import Number, nearest
from battlesheet.engine.round.assessment import Incoming
from battlesheet.engine.round.wounds import Losses
from battlesheet.forecasting.dice.arithmetic import ARRAYS, NOISE
from battlesheet.forecasting.dice.arrays import Cells, Flags, Floats, Ints, by_value, sums, whole
from battlesheet.forecasting.dice.landing import Line
from battlesheet.forecasting.dice.tables import ONE_BY_ONE
from battlesheet.forecasting.dice.volleys import Blast, Volleys, Way

_AT_ONCE = 1_000_000  # numbers in one array


class Strikes(NamedTuple):
    """Orders that have attackers and a target on the field, one to an element."""

    volley: Ints
    attackers: Floats  # a fraction of one is the chance that it finds room
    cleaves: Flags
    cell: Ints  # the target's

    def only(self, places: Ints) -> "Strikes":
        return Strikes._make(each[places] for each in self)

    @staticmethod
    def joined(parts: "list[Strikes]") -> "Strikes":
        return parts[0] if len(parts) == 1 else Strikes(*map(np.concatenate, zip(*parts, strict=True)))


class Victims(NamedTuple):
    """Every group, as it stands."""

    standing: Floats
    hp: Number
    remainder: Number
    wounded: Number
    wound: Number
    affected: Number


class _Dealt(NamedTuple):
    damage: Number = 0
    area: Number = 0
    caught: Number = 0
    killed: Number = 0
    slain: Number = 0
    affected: Number = 0
    stops: Number = 0  # regeneration, if it is above 0


class Roller:
    def __init__(self, volleys: Volleys, random: Generator) -> None:
        self._volleys, self._random = volleys, random

    def roll(self, strikes: Strikes, friendly: Strikes | None, victims: Victims) -> Incoming:
        """Of the `friendly` strikes only the damage counts, and it is pooled."""
        self._victims, totals = victims, dict.fromkeys(_Dealt._fields, 0.0)
        self._add(strikes, totals)
        if friendly:
            self._add(friendly, only_damage := {"damage": totals["damage"]})
            totals |= only_damage
        dealt, standing = _Dealt(**totals), victims.standing
        slain: Number = np.minimum(dealt.slain, standing) if np.any(dealt.slain) else 0
        affected: Number = (
            np.clip(standing - victims.affected, 0, dealt.affected) if np.any(dealt.affected) else 0
        )
        return Incoming(Losses(*dealt[:4]), slain, affected, dealt.stops > 0)

    def _add(self, strikes: Strikes, totals: dict[str, Number]) -> None:
        """To the totals by cell."""
        ways, standing = self._volleys.way[strikes.volley], self._victims.standing
        for way in np.flatnonzero(np.bincount(ways)).tolist():
            is_this = ways == way
            these = strikes if is_this.all() else strikes.only(np.flatnonzero(is_this))
            for name, amounts in self._deal(these, Way(way))._asdict().items():
                if name in totals and np.any(amounts):
                    totals[name] = totals[name] + sums(these.cell, amounts, standing.size).reshape(
                        standing.shape
                    )

    def _targets(self, strikes: Strikes) -> Victims:
        cells = Cells(strikes.cell, self._victims.standing.shape[1])
        return Victims(*map(cells.each_of, self._victims))

    def _deal(self, strikes: Strikes, way: Way) -> _Dealt:
        volleys, targets = self._volleys, self._targets(strikes)
        catches = volleys.catches[strikes.volley]
        if way is Way.AGREED:
            return _Dealt(nearest(ARRAYS, volleys.factor[strikes.volley] * strikes.attackers))
        if way in (Way.KILL, Way.MIND):
            return self._saves(strikes, targets, catches, way)

        strikes = strikes._replace(attackers=self._rounded(strikes.attackers))
        caught = np.clip(catches, 1, targets.standing)
        dealt = (self._blasts if way is Way.BLAST else self._blows)(strikes, targets, caught)
        damage = self._rounded(dealt.damage)
        if catches.any():
            damage = np.where(
                catches > 0, np.minimum(damage, caught * strikes.attackers * targets.hp), damage
            )
        if np.any(dealt.caught):
            dealt = dealt._replace(area=damage * (dealt.caught > 0), caught=dealt.caught * (damage > 0))
        return dealt._replace(damage=damage)

    def _saves(self, strikes: Strikes, targets: Victims, catches: Floats, way: Way) -> _Dealt:
        volleys, random, line = self._volleys, self._random, self._volleys.first_line[strikes.volley]
        exposed = whole(
            np.minimum(np.where(catches > 0, catches * strikes.attackers, np.inf), targets.standing)
        )
        failed = random.binomial(exposed, fails := volleys.fails[strikes.volley])
        if way is Way.MIND:
            return _Dealt(affected=failed)
        hurt = random.binomial(exposed - failed, np.minimum(1, ARRAYS.divide(volleys.harms[line], 1 - fails)))
        # Where the spells outnumber the targets, a member saves once and may be hurt by each.
        again = np.maximum(0, whole(np.minimum(catches, targets.standing) * strikes.attackers) - exposed)
        hurt += random.binomial(again, volleys.harms[line])
        damage = volleys.tables.totals(volleys.table[line], hurt, random) * volleys.factor[strikes.volley]
        most = np.minimum(hurt, exposed - failed) * targets.hp
        return _Dealt(self._rounded(np.minimum(damage, most)), slain=failed)

    def _blasts(self, strikes: Strikes, targets: Victims, caught: Floats) -> _Dealt:
        volleys, (damage, killed, by_area) = self._volleys, np.zeros((3, len(caught)))
        line = volleys.first_line[strikes.volley]
        made = whole(strikes.attackers * volleys.made[line])
        for volley, places in by_value(strikes.volley):
            blast = volleys.blasts[volley]
            by_area[places] = blast.kills is not None
            at_once = max(1, _AT_ONCE // max(blast.damage.size, ONE_BY_ONE))
            for start in range(0, len(places), at_once):
                these = places[start : start + at_once]
                damage[these], killed[these] = self._blast(blast, made[these], caught[these])
        fatal = killed * targets.hp
        damage = fatal + (damage - fatal) * volleys.factor[strikes.volley]
        return _Dealt(
            damage, caught=made * caught * by_area, killed=killed, stops=volleys.stops[line] * damage
        )

    def _blast(self, blast: Blast, attackers: Ints, caught: Floats) -> Floats:
        """Two rows: each order's damage, and those whom it kills."""
        casts: Number = 1
        if attackers.mean() < len(blast.rolls):
            orders = np.arange(len(attackers)).repeat(attackers)
            rolls = self._random.choice(len(blast.rolls), len(orders), p=blast.rolls)
        else:  # the attackers who roll alike are taken together
            alike = self._random.multinomial(attackers, blast.rolls)
            orders, rolls = np.nonzero(alike)
            casts = alike[orders, rolls]

        def toll(part: Blast, members: Floats) -> Floats:
            fared = self._random.multinomial(whole(members[orders] * casts), part.fates)
            totals = np.zeros((2, len(attackers)))
            for row, each in enumerate((part.damage, part.kills)):
                if each is not None:
                    totals[row] = sums(orders, (fared * each[rolls]).sum(axis=1), len(attackers))
            return totals

        if blast.on_first is None:
            return toll(blast, caught)
        return toll(blast, caught - 1) + toll(blast.on_first, np.ones(len(caught)))

    def _blows(self, strikes: Strikes, targets: Victims, caught: Floats) -> _Dealt:
        volleys, size = self._volleys, len(caught)
        wastes, factor = volleys.wastes_any[strikes.volley], volleys.factor[strikes.volley]
        # Where overkill is lost a harder blow may gain nothing, so there the feats give more blows instead.
        strikers = whole(self._rounded(strikes.attackers * caught * np.where(wastes, factor, 1)))

        counts = volleys.lines[strikes.volley]
        starts = np.cumsum(counts) - counts
        order = np.arange(size).repeat(counts)
        place = np.arange(len(order)) - starts[order]
        line = volleys.first_line[strikes.volley][order] + place
        hits = self._hits(strikers[order].astype(np.float64) * volleys.made[line], line)
        self._sneak_once(strikes.volley, strikers, starts, hits)
        cleaves = strikes.cleaves & volleys.may_cleave[strikes.volley]
        if len(these := np.flatnonzero(cleaves & (volleys.earns[strikes.volley] > 0))):
            hits[starts[these]] += self._cleave_on_hits(
                strikes.volley[these], strikers[these], hits[starts[these]], caught[these]
            )
            cleaves[these] = False

        lands = volleys.wastes[line]
        pooled = np.flatnonzero(~lands)
        totals = volleys.tables.totals(volleys.table[line[pooled]], hits[pooled], self._random)
        damage = sums(order[pooled], totals, size) * np.where(wastes, 1, factor)
        if len(these := np.flatnonzero(cleaves & ~wastes)):
            damage[these] += self._cleave_pooled(strikes.only(these), damage[these])
        if wastes.any():
            shape, at = (int(counts.max()), size), place * size + order
            tables, landing = np.zeros(shape, np.intp), np.zeros(shape, np.intp)
            tables.ravel()[at], landing.ravel()[at] = volleys.table[line], hits * lands
            damage += self._land(
                strikes._replace(cleaves=cleaves), targets, np.flatnonzero(wastes), tables, landing
            )
        stops = volleys.stops[line]
        return _Dealt(damage, stops=sums(order, hits * stops, size) if stops.any() else 0)

    def _hits(self, blows: Floats, lines: Ints) -> Ints:
        return self._volleys.hits.draw(whole(blows), lines, self._volleys.harms.array, self._random)

    def _sneak_once(self, volley: Ints, strikers: Ints, starts: Ints, hits: Ints) -> None:
        """Rolls again, blow by blow, the hits whose sneak dice count only if the attacker has not hit yet."""
        volleys, random = self._volleys, self._random
        if not volleys.sneaks:
            return
        sneaking = np.flatnonzero(np.isin(volley, list(volleys.sneaks)))
        for number, places in by_value(volley[sneaking]):
            everyone = strikers[sneaking[places]]
            unspent = everyone.copy()
            for blow in volleys.sneaks[number]:
                at, line = starts[sneaking[places]] + blow.line, volleys.first_line.array[number] + blow.line
                harms, plain_harms = volleys.harms.array[line : line + 2]
                hits[at] = 0
                for _ in range(blow.made if blow.lands else 0):
                    first = random.binomial(unspent, blow.lands)
                    hits[at] += random.binomial(first, min(1, harms / blow.lands))
                    hits[at + 1] += random.binomial(everyone - unspent, plain_harms)
                    unspent -= first

    def _cleave_on_hits(self, volley: Ints, strikers: Ints, harmful: Ints, caught: Floats) -> Ints:
        """The further hits, where each hit earns one more blow, even if it did no harm."""
        line = self._volleys.first_line[volley]
        harms = self._volleys.harms[line]
        chance = np.clip(ARRAYS.divide(self._volleys.earns[volley] - harms, 1 - harms), 0, 1)
        earned = harmful + self._random.binomial(np.maximum(0, strikers - harmful), chance)
        return self._hits(self._rounded(earned / caught), line)

    def _cleave_pooled(self, strikes: Strikes, damage: Floats) -> Floats:
        volleys, targets = self._volleys, self._targets(strikes)
        kills, line = (
            ARRAYS.quotient(targets.remainder + damage, targets.hp),
            volleys.first_line[strikes.volley],
        )
        hits = self._hits(np.minimum(kills, np.minimum(strikes.attackers, targets.standing)), line)
        dealt: Floats = (
            volleys.tables.totals(volleys.table[line], hits, self._random) * volleys.factor[strikes.volley]
        )
        return dealt

    def _land(self, strikes: Strikes, targets: Victims, orders: Ints, tables: Ints, hits: Ints) -> Floats:
        """The damage that counts. Orders against one target land in turn, each on the member last wounded."""
        volleys, random, counted = self._volleys, self._random, np.zeros(len(strikes.cell))
        orders = orders[np.argsort(strikes.cell[orders], kind="stable")]
        cells = np.append(strikes.cell[orders], -1)
        at = np.flatnonzero(np.diff(cells[:-1], prepend=-1))
        line = Line(*(each[orders[at]] for each in targets[:5]))
        while len(at):
            these = orders[at]
            volley = strikes.volley[these]
            after = volleys.landing.land(
                tables.take(these, 1), hits.take(these, 1), volleys.blend[volley], line, random
            )
            kills = line.standing - after.standing
            if (cleaves := strikes.cleaves[these] & (kills > 0)).any():
                earned = np.minimum(np.minimum(kills, line.standing), strikes.attackers[these]) * cleaves
                first = volleys.first_line[volley]
                more, table = (
                    self._hits(self._rounded(earned * volleys.factor[volley]), first),
                    volleys.table[first],
                )
                after = volleys.landing.land(table[None], more[None], table, after, random)
            counted[these] = line.hp_left - after.hp_left
            goes_on = np.flatnonzero((cells[at + 1] == cells[at]) & (after.standing > 0))
            at, line = at[goes_on] + 1, after.only(goes_on)
        return counted

    def _rounded(self, amounts: Floats) -> Floats:
        """A fraction is the chance of one more, which keeps the average."""
        rounded: Floats = np.floor(amounts + NOISE)
        if len(these := np.flatnonzero(amounts - rounded > NOISE)):
            rounded[these] += self._random.random(len(these)) < (amounts - rounded)[these]
        return rounded
