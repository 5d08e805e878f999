"""A blow's properties: its range, what it does on a charge, its traits, and those of Pathfinder 2e."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from battlesheet.model import Blow, Dice, Extra, Kind, When, limits
from battlesheet.model.games import Game
from battlesheet.notation.dice import SUM, read_dice, read_sum, write_sum
from battlesheet.notation.errors import NotationError, cite, slip_for
from battlesheet.notation.ranges import Ranges, standard_ranges
from battlesheet.notation.text import signed, whole
from battlesheet.notation.words import (
    ALIGNMENTS,
    DAMAGE_TYPES,
    ON_CHARGE,
    WITH_ALLY,
    damage_type_of,
    write_damage_type,
)

Fields = dict[str, Any]

MOST_CASTER_LEVEL = 40
_FEET = r"(?: ?(?:ft\.?|feet|foot|'))?"
_DISTANCE = rf"(\d+){_FEET}(?: ?/ ?(\d+){_FEET})?"
_DAMAGE = rf"\(?(-?{SUM})(?: ({'|'.join(DAMAGE_TYPES)}))?(?: damage)?\)?"
_BLOODIED = r"(?:(?:if|when|while) )?bloodied|at half (?:hp|hit points|strength)"
_SPACE = 5  # feet that any melee weapon reaches


def _feet(digits: str) -> int:
    return whole(digits, "a range", 0, limits.SPEED)


def _distance(near: str, far: str | None) -> Fields:
    if far and _feet(far) < _feet(near):
        raise NotationError(f'"{near}/{far}" runs backwards; did you mean "range {far}/{near}"?')
    return {"feet": (_feet(near), _feet(far) if far else None)}


def _damage(amount: str, damage_type: str | None = None) -> Extra:
    terms = read_sum(amount)
    dice = [term for term in terms if isinstance(term, Dice)]
    if len(dice) > 1:
        raise NotationError(f"{cite(amount)} has two kinds of dice; give one, as in 2d6+9")
    modifier = signed(str(sum(term for term in terms if isinstance(term, int))), "a modifier")
    return Extra(dice[0] if dice else Dice(), modifier, damage_type_of(damage_type or ""))


def _rend(amount: str, damage_type: str | None) -> Fields:
    if (rend := _damage(amount, damage_type)).modifier < 0:
        raise NotationError(f"{cite(amount)} takes away from extra damage; write it as in rend 2d6+9")
    return {"rend": rend}


def _on_save(amount: str) -> Fields:
    if (damage := _damage(amount)).modifier < 0:
        raise NotationError(f"{cite(amount)} may be less than nothing; write it as in 3d6+13 on a save")
    return {"on_save": damage}


def _bloodied(amount: str, _: str | None) -> Fields:
    return {"bloodied": _damage(amount)}


def _charge(digits: str) -> Fields:
    return {"charge": whole(digits, "a charge multiplier", 1, limits.MULTIPLIER)}


# Each pattern, and what its groups set. These two may also follow "plus" or "or".
_DAMAGES: tuple[tuple[str, Callable[..., Fields]], ...] = (
    (rf"rend:? ?{_DAMAGE}", _rend),
    (rf"(?:{_BLOODIED}):? {_DAMAGE}", _bloodied),
    (rf"{_DAMAGE} (?:{_BLOODIED})", _bloodied),
)
_PROPERTIES: tuple[tuple[str, Callable[..., Fields]], ...] = (
    *_DAMAGES,
    (rf"(?:range|ranged|(?:range )?increment):? \(?{_DISTANCE}\)?", _distance),
    (r"(\d+)[ -]?(?:ft\.?|feet|foot|') range(?: increment)?()", _distance),
    (r"range:? touch", lambda: {"feet": (0, None)}),
    (rf"thrown:? \(?(?:range )?{_DISTANCE}\)?", lambda *feet: _distance(*feet) | {"thrown": True}),
    (r"(not? )?thrown", lambda no: {"thrown": not no}),
    (r"(no )?reach", lambda no: {"reach": not no}),
    (rf"reach:? (\d+){_FEET}", lambda feet: {"reach": _feet(feet) > _SPACE}),
    (r"(\d+)[ -]?(?:ft\.?|feet|foot|') reach", lambda feet: {"reach": _feet(feet) > _SPACE}),
    (r"(no )?brace", lambda no: {"brace": not no}),
    (r"charge:? x ?(\d+)", _charge),
    (rf"x ?(\d+)(?: damage)? (?:{ON_CHARGE}|charge)", _charge),
    (rf"(double|triple)(?: damage)? (?:{ON_CHARGE})", lambda word: {"charge": 2 + (word == "triple")}),
    (r"(?:with )?advantage", lambda: {"advantage": When.ALWAYS}),
    (rf"advantage (?:{WITH_ALLY})|pack tactics", lambda: {"advantage": When.ALLY}),
    (rf"advantage (?:{ON_CHARGE})", lambda: {"advantage": When.CHARGE}),
    (
        r"(?:cl|caster level):? ?(\d+)(?:st|nd|rd|th)?",
        lambda level: {"caster_level": whole(level, "a caster level", 1, MOST_CASTER_LEVEL)},
    ),
    (rf"against ({'|'.join(ALIGNMENTS)})", lambda alignment: {"against": alignment}),
    (r"first twice", lambda: {"first_twice": True}),
    (rf"({SUM}) on a save", _on_save),
    (r"legendary(?: action)?", lambda: {"legendary": True}),
    (r"once", lambda: {"once": True}),
    (r"agile", lambda: {"agile": True}),
    (r"deadly (\d*d\d+)", lambda dice: {"deadly": read_dice(dice)}),
    (r"fatal 1?(d\d+)", lambda die: {"fatal": read_dice(die).sides}),
    (rf"volley:? (\d+){_FEET}", lambda feet: {"volley": _feet(feet)}),
    (r"reload:? (\d+)", lambda actions: {"reload": whole(actions, "actions to reload", 0, 2)}),
)
# How to write one that has lost its number, or has a wrong one.
_EXAMPLES = {
    "range": "range 100, or range 150/600",
    "thrown": "thrown 20",
    "reach": "reach",
    "brace": "brace",
    "charge": "charge x2",
    "bloodied": "bloodied 1d6",
    "legendary": "legendary",
    "agile": "agile",
    "deadly": "deadly d10",
    "fatal": "fatal d10",
    "volley": "volley 30",
    "reload": "reload 1",
}
STRIKE_TRAITS = frozenset({"agile", "deadly", "fatal", "volley", "reload"})  # Pathfinder 2e's alone
NEED_BONUS = STRIKE_TRAITS | {"thrown", "reach", "brace", "charge", "advantage", "rend"}
# The kinds of blow that can have each of these, and how one is written.
NEED_KIND = {
    "against": ((Kind.AREA, Kind.AUTO), "5d8 divine, area, against evil"),
    "first_twice": ((Kind.AUTO,), "5d6 electricity, auto, hits 4, first twice"),
    "on_save": ((Kind.KILL,), "kills, hits 1, Fort DC 20, 3d6+13 on a save"),
}
_PENALTY, _AGILE_PENALTY, _MOST_PENALTIES = 5, 4, 2


def read_property(phrase: str, joint: str) -> Fields:
    """What a lower-case phrase sets; nothing if it is no property."""
    for pattern, fields in _DAMAGES if joint in ("plus", "or", "and") else _PROPERTIES:
        if found := re.fullmatch(pattern, phrase):
            return fields(*found.groups())
    return {}


def how_to_write(phrase: str) -> str | None:
    """An example of the property that a phrase seems to be meant as."""
    word, _, rest = phrase.partition(" ")
    meant = slip_for(word, _EXAMPLES) if not rest or re.match(r"[dx]?\d", rest) else None
    return None if word in ("rage", "ranged") else _EXAMPLES.get(meant or "")


def with_properties(blow: Blow, values: Fields, game: Game) -> Blow:
    """The blow with the properties that were written, and the standard ones for the rest."""
    names = ("charge", "advantage", "bloodied", "rend", "caster_level", "fatal", *NEED_KIND)
    if written := {name: values[name] for name in names if name in values}:
        blow = replace(blow, **written)
    fields = standard_ranges(blow, game)._asdict()
    fields |= {name: values[name] for name in Ranges._fields[2:] if name in values}
    if "feet" in values:
        near, far = values["feet"]
        # In 5e "range 150" on a longbow leaves its long range as it was.
        fields |= {
            "range": near,
            "long_range": far or (fields["long_range"] if near == fields["range"] else None),
        }
    elif fields["range"] is None:
        fields["range"] = values.get("around")
    if "deadly" in values:
        fields["extras"] = (*blow.extras, Extra(values["deadly"], on_critical=True))
    return replace(blow, **fields)


def multiple_attack_penalty(made: int, *, agile: bool) -> int:
    """For a Strike that follows so many attacks in its turn."""
    return (_AGILE_PENALTY if agile else _PENALTY) * min(made, _MOST_PENALTIES)


def as_strikes(blow: Blow, game: Game, *, agile: bool) -> list[Blow]:
    """The Strikes that one bonus stands for. A count before the name says how many."""
    count = game.strikes - blow.reload if blow.times == 1 else blow.times
    return [
        replace(
            blow,
            bonus=signed(str(blow.bonus - multiple_attack_penalty(place, agile=agile)), "an attack bonus"),
            times=count - place if place == _MOST_PENALTIES else 1,
        )
        for place in range(min(count, _MOST_PENALTIES + 1))
    ]


def stands_for_strikes(blow: Blow, game: Game) -> bool:
    """Whether an attack of this blow alone is several Strikes, unless it says `once`."""
    return game.strikes > 1 and blow.kind is Kind.WEAPON and blow.times > 0 and not (blow.spell or blow.hits)


def deadly_dice(blow: Blow, game: Game) -> Dice | None:
    """The last extra's dice, if this game would call it deadly."""
    last = blow.extras[-1] if blow.extras and game.strikes > 1 else Extra()
    return last.dice if last.dice.count and last == Extra(last.dice, on_critical=True) else None


def write_properties(blow: Blow, rules: str, game: Game) -> Iterator[str]:
    usual = standard_ranges(blow, game)
    if blow.range is not None and (blow.range, blow.long_range) != usual[:2]:
        # Alone, the standard range would bring the standard long range with it.
        far = blow.long_range or (blow.range if blow.range == usual.range else None)
        yield f"range {blow.range}" + (f"/{far}" if far else "")
    if blow.kind is Kind.WEAPON:
        yield from ["thrown" if blow.thrown else "not thrown"] * (blow.thrown != usual.thrown)
        yield from ["reach" if blow.reach else "no reach"] * (blow.reach != usual.reach)
        yield from ["brace" if blow.brace else "no brace"] * (blow.brace != usual.brace)
        yield from [f"charge x{blow.charge}"] * (blow.charge != 1)
    if blow.kind is Kind.WEAPON and game.strikes > 1:
        if deadly := deadly_dice(blow, game):
            yield f"deadly {deadly}".replace(" 1d", " d")
        yield from [f"fatal d{blow.fatal}"] * bool(blow.fatal)
        yield from [f"volley {blow.volley}"] * (blow.volley != usual.volley)
        yield from [f"reload {blow.reload}"] * (blow.reload != usual.reload)
    if blow.advantage is not When.NEVER:
        yield f"advantage {write_when(blow.advantage)}".strip()
    if rend := blow.rend:
        damage_type = write_damage_type(rend.damage_type or "", rules)
        yield f"rend {write_sum(rend.dice, rend.modifier)} {damage_type}".strip()
    if blow.bloodied:
        yield f"bloodied {write_sum(blow.bloodied.dice, blow.bloodied.modifier)}"
    yield from [f"against {blow.against}"] * bool(blow.against)
    yield from ["first twice"] * blow.first_twice
    if blow.on_save:
        yield f"{write_sum(blow.on_save.dice, blow.on_save.modifier)} on a save"
    if blow.caster_level:
        yield f"CL {blow.caster_level}"


def write_when(when: When) -> str:
    return {When.ALLY: "with an ally", When.CHARGE: "on a charge"}.get(when, "")
