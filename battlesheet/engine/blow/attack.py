"""One attacker's round against one target."""

from dataclasses import dataclass
from fractions import Fraction

from battlesheet.engine.blow.blows import BlowResult, averages_of, strike
from battlesheet.engine.blow.clash import ONE, ZERO, Clash
from battlesheet.engine.blow.outcomes import attack_key, average_of, rend_outcome, sneaks_once
from battlesheet.model import Attack


@dataclass(frozen=True)
class AttackResult:
    """One attacker's round. `blows`, `made` and `rends` follow the attack's blows."""

    attack: Attack
    blows: tuple[BlowResult, ...]
    made: tuple[int, ...]  # how often each blow is made
    hits: int | None
    caught: int  # members that each attacker catches: 1 where `hits` is None
    rends: tuple[Fraction, ...]  # the expected damage of each blow's rend

    @property
    def struck(self) -> int:
        """How often each attacker's blow is dealt among those whom it catches."""
        return self.caught + (self.attack.blows[0].first_twice and self.caught > 0)

    @property
    def by_blow(self) -> tuple[Fraction, ...]:
        worked = zip(self.blows, self.made, self.rends, strict=True)
        return tuple(blow.expected * (made * self.struck) + rend for blow, made, rend in worked)

    @property
    def expected(self) -> Fraction:
        return sum(self.by_blow, ZERO)


def work_attack(
    attack: Attack, clash: Clash, standing: int, roll: Fraction | None = None, hits: int | None = None
) -> AttackResult:
    """`standing` is the target's. `roll` and `hits`, typed at the table, go to the first blow."""
    blows, made, rends, unspent = [], [], [], ONE
    for meeting, times in attack_key(attack, clash, roll):
        if sneaks_once(meeting):
            # The first hit takes the sneak dice, so a blow has them only if all before it missed.
            misses = 1 - meeting.phit * meeting.lands
            share = (1 - misses**times) / (times * (1 - misses)) if times and misses < 1 else ONE
            blows.append(strike(meeting.blow, clash, sneak=unspent * share))
            unspent *= misses**times
        else:
            blows.append(averages_of(meeting))
        made.append(times)
        rend = rend_outcome(meeting, times)
        rends.append(rend.chance * average_of(rend.damage, clash.averager) if rend.chance else ZERO)
    hits = hits or attack.blows[0].hits
    caught = min(hits, standing) if hits else 1
    return AttackResult(attack, tuple(blows), tuple(made), hits, caught, tuple(rends))
