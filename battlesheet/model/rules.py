"""The rule sets, as data."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from battlesheet.model.battle import Settings
from battlesheet.model.degrees import (
    ANY_THREAT,
    BY_TEN_OR_THREAT,
    BY_TOTAL,
    BY_TOTAL_OR_NATURAL,
    BY_TOTAL_OR_THREAT,
    FOUR_DEGREES,
    HALF,
    THREAT_THAT_HITS,
    Degree,
    SaveDegree,
    pass_or_fail,
)
from battlesheet.model.games import DND5E, DND35, PATHFINDER, PF2E, Game

CLEAVE_AC = -2


class Critical(Enum):
    WEAPON_AGAIN = auto()  # weapon dice and modifier × multiplier; extra dice once
    MULTIPLY_MEAN = auto()  # multiplier × Mean
    DICE_TWICE = auto()  # all dice twice but those subtracted, modifier once
    DOUBLED = auto()  # all that is rolled, doubled


class Incorporeal(Enum):
    HALF_CHANCE = auto()  # it ignores what is not magical, and half of the blows that are
    HALF_DAMAGE = auto()  # it ignores what is not magical, and halves what is
    RESISTS_NONMAGICAL = auto()  # it halves what is not magical
    AS_PRINTED = auto()  # its stat block lists what it resists


@dataclass(frozen=True)
class Charge:
    """It takes from `least` feet to `moves` times the speed. With no bonus, only some blows gain by it."""

    least: int = 10
    moves: int = 2
    to_hit: int = 2
    ac: int = -2


@dataclass(frozen=True)
class RuleSet:
    name: str
    summary: str
    game: Game = DND35  # whose words its rosters use
    by_the_book: bool = True  # otherwise it keeps to a published hand method
    rounds_down: bool = True  # a roll that is halved, or multiplied by 1.5
    ties_hit: bool = True
    area_saves: bool = True
    hit: Degree = BY_TOTAL_OR_NATURAL
    critical_hit: Degree = THREAT_THAT_HITS
    confirms_criticals: bool = True  # with a second roll, which must hit
    saves: tuple[SaveDegree, ...] = pass_or_fail(BY_TOTAL_OR_NATURAL)  # from the worst to the best
    critical: Critical = Critical.WEAPON_AGAIN
    least_damage: int = 1
    sneak_needs_criticals: bool = True
    sneak_needs_clear_sight: bool = True  # any miss chance stops sneak dice
    sneak_once_a_turn: bool = False
    bursts_ignore_immunity: bool = True  # dice on a critical are dealt even to those immune to criticals
    resistance_halves: bool = False
    vulnerability_percent: int = 150  # or 200
    incorporeal: Incorporeal = Incorporeal.HALF_CHANCE
    harms_incorporeal: tuple[str, ...] = ("force", "positive", "negative")  # types that it takes in full
    incorporeal_ignores_effects: bool = False  # half of the kills and mind effects
    swarms_ignore_targeting: bool = False  # spells that pick their targets
    physical_types_apart: bool = False  # otherwise a blow's physical damage is one sum, which DR meets once
    has_advantage: bool = False
    cleave_follows_a_hit: bool = False  # as an action, at CLEAVE_AC; otherwise each kill earns a free blow
    moves: int = 2  # in a round with no attack
    moving_limits_blows: bool = True  # to the first, unless a round has `actions`
    actions: int = 0  # in a round, where each move or blow takes one
    charge: Charge | None = Charge()
    range_penalty: int = -2  # for each increment past the first; or else disadvantage
    volley_penalty: int = 0
    cover_to_ac: tuple[int, int] = (4, 8)  # half and three-quarters, against missiles
    cover_to_saves: tuple[int, int] = (2, 4)  # to Reflex saves against areas
    save_names: tuple[str, ...] = ("Fort", "Ref", "Will", "Str", "Int", "Cha")  # in the order of SAVES

    def __hash__(self) -> int:
        return hash(self.name)  # the engine's caches ask for it at every blow

    @property
    def passed_save(self) -> Degree:
        return next(degree.faces for degree in self.saves if degree.passes)

    def settings(self) -> Settings:
        """The defaults of a roster under these rules."""
        return Settings(
            rules=self.name,
            ties_hit=self.ties_hit,
            area_saves=self.area_saves,
            overkill_lost=self.by_the_book,
            auto_retarget=True,
            limited_room=self.by_the_book,
            areas_wound=True,
            auto_flight=True,
            known_effects=True,
        )

    @property
    def book(self) -> str:
        """The game's name, or that of the hand method."""
        return self.summary.removesuffix(", by the book") if self.by_the_book else f"the {self.name} rules"

    @property
    def label(self) -> str:
        return f"{self.name} ({self.summary})"


_DND35 = RuleSet("dnd35", "D&D 3.5, by the book", swarms_ignore_targeting=True)
RULE_SETS = {
    rules.name: rules
    for rules in (
        RuleSet(
            "classic",
            "the hand method for small groups",
            by_the_book=False,
            rounds_down=False,
            ties_hit=False,
            area_saves=False,
            critical_hit=ANY_THREAT,
            least_damage=0,
            sneak_needs_clear_sight=False,
            bursts_ignore_immunity=False,
            incorporeal=Incorporeal.HALF_DAMAGE,
            harms_incorporeal=("force", "positive"),
        ),
        RuleSet(
            "war",
            "shortcuts for units of 100",
            by_the_book=False,
            rounds_down=False,
            area_saves=False,
            critical=Critical.MULTIPLY_MEAN,
            sneak_needs_clear_sight=False,
            bursts_ignore_immunity=False,
        ),
        _DND35,
        replace(
            _DND35,
            name="pf1",
            summary="Pathfinder 1e, by the book",
            game=PATHFINDER,
            cleave_follows_a_hit=True,
            incorporeal_ignores_effects=True,
            incorporeal=Incorporeal.HALF_DAMAGE,
            harms_incorporeal=("force", "positive"),
        ),
        RuleSet(
            "dnd5e",
            "D&D 5e, by the book",
            game=DND5E,
            hit=BY_TOTAL_OR_THREAT,
            critical_hit=ANY_THREAT,
            confirms_criticals=False,
            saves=pass_or_fail(BY_TOTAL, evasion_on_a_failure=HALF),
            critical=Critical.DICE_TWICE,
            least_damage=0,
            sneak_needs_criticals=False,
            sneak_needs_clear_sight=False,
            sneak_once_a_turn=True,
            bursts_ignore_immunity=False,
            resistance_halves=True,
            physical_types_apart=True,
            incorporeal=Incorporeal.RESISTS_NONMAGICAL,
            harms_incorporeal=("force",),
            vulnerability_percent=200,
            has_advantage=True,
            moving_limits_blows=False,
            charge=Charge(least=20, moves=1, to_hit=0, ac=0),
            range_penalty=0,
            cover_to_ac=(2, 5),
            cover_to_saves=(2, 5),
            save_names=("Con", "Dex", "Wis", "Str", "Int", "Cha"),
        ),
        RuleSet(
            "pf2e",
            "Pathfinder 2e, by the book",
            game=PF2E,
            hit=FOUR_DEGREES[2].faces,
            critical_hit=BY_TEN_OR_THREAT,
            confirms_criticals=False,
            saves=FOUR_DEGREES,
            critical=Critical.DOUBLED,
            sneak_needs_criticals=False,
            sneak_needs_clear_sight=False,
            incorporeal=Incorporeal.AS_PRINTED,
            physical_types_apart=True,
            moves=3,
            actions=3,
            charge=None,
            volley_penalty=-2,
            cover_to_ac=(2, 4),
        ),
    )
}
RULE_ALIASES = {"3.5": "dnd35", "pathfinder": "pf1", "5e": "dnd5e", "pf2": "pf2e"}
