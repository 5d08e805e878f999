"""Attacks: the blows that a creature makes in a round, and their damage."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from battlesheet.model.games import Game

PHYSICAL_TYPES = ("bludgeoning", "piercing", "slashing")
ENERGY_TYPES = (
    "acid",
    "cold",
    "electricity",
    "fire",
    "sonic",
    "force",
    "poison",
    "necrotic",
    "radiant",
    "psychic",
    "negative",
    "positive",
    "divine",
    "spirit",
)
# Con, Dex and Wis are other names for the first three, so either game's attacks meet either game's saves.
SAVES = ("fort", "ref", "will", "str", "int", "cha")
OPPOSITES = {"good": "evil", "evil": "good", "lawful": "chaotic", "chaotic": "lawful"}


class Kind(StrEnum):
    WEAPON = "weapon"
    AREA = "area"
    AUTO = "auto"
    ESTIMATE = "estimate"
    KILL = "kill"
    MIND = "mind"


class When(StrEnum):
    """When a blow has advantage, or an extra is dealt."""

    NEVER = "never"
    ALWAYS = "always"
    ALLY = "ally"  # an ally of the attacker is beside the target
    CHARGE = "charge"  # the attacker charges, or in 5e moves into contact


@dataclass(frozen=True)
class Dice:
    """`Dice()` is no dice at all, for flat damage."""

    count: int = 0
    sides: int = 0

    @property
    def average(self) -> Fraction:
        return Fraction(self.count * (self.sides + 1), 2)

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" if self.count else ""


@dataclass(frozen=True)
class Save:
    kind: str  # one of SAVES
    dc: int
    half: bool = False  # a success halves the damage; otherwise it cancels it
    harms_objects: bool = False  # so it also works on those who ignore Fortitude effects
    basic: bool = False  # with `half`: a critical success takes nothing, and a critical failure double


@dataclass(frozen=True)
class Extra:
    """Damage after `plus`. With no type it joins the weapon's own. `modifier` is never negative."""

    dice: Dice = Dice()
    modifier: int = 0
    damage_type: str | None = None
    sneak: bool = False  # precision damage, once a turn in 5e; has no type and no `versus`
    versus: str | None = None  # a lower-case tag; on one extra of a blow at most
    on_critical: bool = False  # dealt only by a critical hit, and as written: it is never multiplied
    subtracted: bool = False  # the -1d8 of 2d6+3-1d8: dice alone, taken off before the least damage
    when: When = When.ALWAYS  # ALLY or CHARGE only on plain or sneak dice
    save: Save | None = None  # made after a hit, against this damage alone, which no critical multiplies


@dataclass(frozen=True)
class Blow:
    """One distinct blow, made `times` times. `+14/+14/+9` is two blows, the first made twice."""

    weapon: str
    kind: Kind = Kind.WEAPON
    times: int = 1
    bonus: int = 0
    dice: Dice = Dice()
    modifier: int = 0
    threat: int = 20  # the lowest roll that threatens
    multiplier: int = 2
    touch: bool = False
    ranged: bool = False
    spell: bool = False  # DR never meets it
    damage_type: str | None = None  # of the weapon's own dice; None is physical of no known type
    qualities: frozenset[str] = frozenset()  # what a Clause may ask for: magic, silver, good, slashing
    extras: tuple[Extra, ...] = ()
    save: Save | None = None  # never on a weapon or an estimate; always on a kill or mind
    hits: int | None = None  # members that each attacker catches; None is one, or all for a kill or mind
    area: str = ""  # its size, such as "60-ft. cone"; shown, and used only to estimate `hits` when read
    least: int = 0  # least, most and chance are an estimate's
    most: int = 0
    chance: Fraction = Fraction(1)
    riders: tuple[str, ...] = ()  # shown, not counted

    # In feet, and only on what `is_missile`. See `farthest`.
    range: int | None = None  # a weapon's increment or normal range; all of any other's. None is unknown
    long_range: int | None = None  # 5e's; in any game, nothing farther is reached
    volley: int = 0  # -2 to hit a target that is this near
    thrown: bool = False  # so it has fewer increments; it is also `ranged`

    reach: bool = False  # it strikes from a second rank
    charge: int = 1  # multiplies the weapon's damage on a charge
    brace: bool = False  # it deals double damage to one who charges it
    advantage: When = When.NEVER
    bloodied: Extra | None = None  # its dice and modifier replace the blow's at half hit points or fewer
    rend: Extra | None = None  # dealt once a turn, if two or more of this blow's `times` hit
    magical: bool = False  # Magic Resistance meets its saves. A breath is a `spell`, but not this
    caster_level: int | None = None  # against spell resistance, which a blow with none ignores
    against: str = ""  # an alignment: it deals half to those who are not of it, and spares its opposite
    first_twice: bool = False  # of an auto blow's `hits`, the first takes the damage twice
    on_save: Extra | None = None  # what a kill with `hits` deals to each who saves; no defence reduces it

    # Pathfinder 2e. `bonus` already has its multiple attack penalty, and deadly dice are `on_critical`.
    fatal: int = 0  # on a critical the weapon's dice have this many sides, and one more is added undoubled
    reload: int = 0  # actions of each round that go on reloading; the attack's blows already allow for them

    @property
    def is_missile(self) -> bool:
        """Whether it is made from a distance. A touch spell, a swarm's bite and an estimate are not."""
        if self.kind is Kind.WEAPON:
            return self.ranged
        return self.ranged or self.takes_hits if self.range is None else self.range > 0

    @property
    def is_cast(self) -> bool:
        """One casting makes all its `times`, as with the rays of a scorching ray."""
        return self.spell and self.caster_level is not None

    @property
    def may_spread(self) -> bool:
        """Whether it can catch several, who then each take the damage."""
        return self.takes_roll and self.takes_hits

    @property
    def picks_targets(self) -> bool:
        """Whether it is a spell that harms so many creatures, and not all in an area."""
        if self.kind is Kind.WEAPON:
            return self.spell
        is_counted = self.kind is Kind.AUTO or (self.kind is Kind.KILL and self.hits is not None)
        return is_counted and self.magical and not self.area

    @property
    def only_forces_a_save(self) -> bool:
        return self.kind in (Kind.KILL, Kind.MIND) and self.on_save is None

    @property
    def takes_roll(self) -> bool:
        return self.kind in (Kind.AREA, Kind.AUTO)

    @property
    def takes_hits(self) -> bool:
        return self.kind in (Kind.AREA, Kind.KILL, Kind.MIND) or self.hits is not None


def farthest(blow: Blow, game: Game) -> int | None:
    """The greatest distance in feet at which the blow can be made: 0 for melee, and None if it is unknown."""
    if not blow.is_missile:
        return 0
    if blow.range is None or blow.long_range is not None:
        return blow.long_range
    if blow.spell or blow.kind is not Kind.WEAPON:
        return blow.range
    return blow.range * (game.thrown_increments if blow.thrown else game.range_increments)


@dataclass(frozen=True)
class Recharge:
    """Either 5e's `roll` or more on a d6 each round, or a wait of `dice` + `rounds` rounds after a use."""

    roll: int = 0
    dice: Dice = Dice()
    rounds: int = 0


@dataclass(frozen=True)
class Attack:
    """The blows made in one round, at least one. A blow that `takes_hits` is its attack's only blow."""

    name: str
    blows: tuple[Blow, ...]
    uses: int | None = None  # a day
    spent: Fraction = Fraction(0)
    extra: bool = False  # as a second order, it is made besides the main attack
    recharge: Recharge | None = None
    legendary: bool = False  # it is `extra`, and the second order of a group that is given none

    @property
    def is_limited(self) -> bool:
        return self.uses is not None or self.recharge is not None

    @property
    def is_missile(self) -> bool:
        return self.blows[0].is_missile
