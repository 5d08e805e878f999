"""The meaning of one written blow: `2 claws +7/+2 (1d6+4 plus grab)`."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby

from battlesheet.model import Blow, Dice, Extra, Kind, Recharge, Save, limits
from battlesheet.model.games import Game
from battlesheet.model.rules import RuleSet
from battlesheet.notation.areas import find_area, members_caught
from battlesheet.notation.counts import name_and_count
from battlesheet.notation.damage import Damage
from battlesheet.notation.dice import HAS_DICE
from battlesheet.notation.errors import NotationError, cite, slip_for
from battlesheet.notation.options import Options
from battlesheet.notation.properties import NEED_KIND, as_strikes, stands_for_strikes, with_properties
from battlesheet.notation.rewording import reworded
from battlesheet.notation.syntax import EXAMPLE, located, parse_blow
from battlesheet.notation.text import Warn, signed, whole
from battlesheet.notation.weapons import Weapon, implied_qualities, weapon_named, with_materials
from battlesheet.notation.words import game_of
from battlesheet.notation.written import Effect, WrittenBlow


@dataclass(frozen=True)
class Uses:
    """What a blow's parentheses say of its whole attack."""

    uses: int | None = None
    spent: Fraction = Fraction(0)
    extra: bool = False
    recharge: Recharge | None = None
    legendary: bool = False


@dataclass(frozen=True)
class BlowReading:
    blows: list[Blow]  # one for each distinct bonus
    uses: Uses
    notes: list[str]
    names_spell: bool  # its numbers come from the table of spells
    alone: list[Blow] | None = None  # the Strikes that it stands for, if its attack has no other blow


def read_blow(
    text: str, unnamed: str, warn: Warn, rules: RuleSet, *, ranged: bool, lenient: bool
) -> BlowReading:
    """`unnamed` is the weapon if the text names none."""
    game = game_of(rules)
    written = parse_blow(text)
    written = written._replace(effects=reworded(written.effects, text, bool(written.bonuses)))
    written = _with_uses_from_name(written)
    notes: list[str] = []
    typed = written
    if not (written.effects and HAS_DICE.search(written.effects[0].lead)):
        written = _with_spell_numbers(written, rules, warn, notes.append)
    name, count = name_and_count(written, warn)
    name = unnamed if name is None else name
    weapon = weapon_named(name, game)
    options = Options(bool(written.bonuses), warn, rules)
    effects = _take_options(written.effects, options)
    counts_dice = options.values.keys().isdisjoint(("kill", "mind", "range"))
    extras_may_save = "auto" in options.values and "dc" not in options.values
    damage = Damage(options.has_bonus, counts_dice, lenient, warn, rules, extras_may_save)
    for effect in effects:
        with located(effect.position):
            damage.take(effect)
    kind = _kind(text, written, weapon, options)
    if damage.own is None and not damage.extras and counts_dice:
        _without_damage(text, written, weapon, kind, warn)

    values, own = options.values, damage.own or Extra()
    touch = kind is Kind.WEAPON and values.get("touch", "touch" in written.manner or weapon.touch)
    spell = values.get("spell", implies_spell(kind, touch, weapon) and not _is_bare(kind, options))
    types = weapon.types if damage.types is None else damage.types
    if damage.types is None and kind is not Kind.WEAPON:
        types = (values["type"],) if "type" in values else ()
    if types and kind in (Kind.KILL, Kind.MIND):
        warn(f"{cite(types[0])} is shown but not counted: {cite(name)} deals no damage")
        damage.riders, types = [*damage.riders, *types], ()
    qualities = implied_qualities(weapon, types, spell) | damage.qualities | values.get("also", set())
    qualities |= {"magic"} if values.get("magical") else set()
    said = written.manner & {"melee", "ranged"}
    if kind is Kind.WEAPON:
        ranged = (
            _settle_range(options, damage, is_melee=values.get("ranged", said != {"melee"}) is False)
            or ranged
        )
    elif values.get("ranged") is False and not weapon.ranged:
        values.setdefault("feet", (0, None))
    blow = Blow(
        name,
        kind,
        times=_times(text, count, options),
        dice=own.dice,
        modifier=own.modifier,
        threat=values.get("threat", 20),
        multiplier=values.get("multiplier", 2),
        touch=touch,
        ranged=values.get("ranged", "ranged" in said if said else ranged or weapon.ranged),
        spell=spell,
        damage_type=types[0] if types else None,
        qualities=values.get("only", with_materials(qualities, game)),
        extras=tuple(damage.extras),
        save=_save(kind, options, warn),
        hits=values.get("hits"),
        area=values.get("size", ""),
        riders=tuple(damage.riders),
    )
    blow = _with_magic(with_properties(blow, values, game), options, game)
    if kind is Kind.ESTIMATE:
        blow = _estimate(text, blow, options, warn)
    legendary = "legendary" in values
    uses = Uses(
        values.get("uses"), options.spent, legendary or "extra" in values, values.get("recharge"), legendary
    )
    if blow.bloodied and not (kind is Kind.WEAPON or blow.takes_roll):
        raise NotationError(f"{cite(options.written['bloodied'])} needs a blow with dice of its own; drop it")
    for field in NEED_KIND.keys() & values.keys():
        kinds, example = NEED_KIND[field]
        if kind not in kinds or (field != "against" and not blow.hits):
            raise NotationError(
                f"{cite(options.written[field])} does not fit here; write it as in ({example})"
            )
    if kind is Kind.WEAPON:
        _warn_of_properties(blow, options, warn)
        _warn_of_loose_numbers(text, warn)
        blows = _each_bonus(blow, written, warn)
        if blow.rend and all(each.times < 2 for each in blows):
            warn(
                f"{cite(options.written['rend'])} needs two hits at one bonus, as in 2 claws; it never counts"
            )
        is_several = "/" not in written.bonuses and "once" not in values and stands_for_strikes(blow, game)
        alone = as_strikes(blows[0], game, agile="agile" in values) if is_several else None
        return BlowReading(blows, uses, notes, written is not typed, alone)
    if rules.by_the_book and not (blow.area or blow.hits) and (size := find_area(name)):
        warn(f"the size in the name {cite(name)} is not counted; put {size} in the parentheses")
    is_estimated = bool(blow.area and not blow.hits and rules.by_the_book and kind is not Kind.ESTIMATE)
    if is_estimated:
        blow = replace(blow, hits=members_caught(blow.area))
    if is_estimated or values.get("about"):
        notes.append(_caught_note(blow))
    return BlowReading([blow], uses, notes, written is not typed)


def _with_spell_numbers(written: WrittenBlow, rules: RuleSet, warn: Warn, note: Warn) -> WrittenBlow:
    """The tables of spells are loaded only for a blow that does not open with dice."""
    from battlesheet.notation.spells import with_spell_numbers

    return with_spell_numbers(written, rules, warn, note)


def _settle_range(options: Options, damage: Damage, *, is_melee: bool) -> bool:
    """Whether what is written makes a weapon a missile. On a blow that says "melee" it is only shown."""
    names = [name for name in ("feet", "thrown", "volley") if options.values.get(name)]
    for text in dict.fromkeys(options.written[name] for name in names) if is_melee else ():
        options.warn(f'{cite(text)} is shown but not counted on a melee blow; add a ranged attack with "or"')
        damage.riders.append(text)
    for name in names if is_melee else ():
        del options.values[name]
    return bool(names) and not is_melee


def implies_magical(blow: Blow, game: Game, *, says_spell: bool) -> bool:
    from battlesheet.notation.spells import is_spell

    return says_spell or blow.caster_level is not None or is_spell(blow.weapon, game)


def _with_magic(blow: Blow, options: Options, game: Game) -> Blow:
    if blow.caster_level:
        from battlesheet.notation.spells import ignores_spell_resistance

        blow = replace(blow, caster_level=None) if ignores_spell_resistance(blow.weapon, game) else blow
    if blow.kind is Kind.WEAPON:
        return blow
    implied = implies_magical(blow, game, says_spell=options.values.get("spell", False))
    return replace(blow, magical=options.values.get("magical", implied))


def _times(text: str, count: int, options: Options) -> int:
    times: int = options.values.get("times", count)
    if count not in (1, times):
        raise NotationError(
            f"{cite(text)} says twice how many blows are made; keep the count before the name"
        )
    return times


def _caught_note(blow: Blow) -> str:
    where = f" in its {blow.area}" if blow.area else ""
    return (
        f"{cite(blow.weapon)} is estimated to catch {blow.hits:,}{where}; "
        f'to choose the number, write it as in "hits {blow.hits}"'
    )


def _warn_of_loose_numbers(text: str, warn: Warn) -> None:
    if not text.endswith(")") and (added := re.search(r"\) ?(\+ ?\d+)$", text)):
        warn(f"{cite(added[1])} is counted as damage; an attack bonus goes before the parentheses")
    if text.lower().endswith(" x2)") and re.search(r"(?i)\(\d*d\d[^,/()]* x2\)$", text) and "-20" not in text:
        warn('"x2" is taken for the critical multiplier; for two blows, put 2 before the name')


def _warn_of_properties(blow: Blow, options: Options, warn: Warn) -> None:
    """A property in a weapon's name changes no number by itself, so one whose number is missing is a slip."""
    name = blow.weapon.lower()
    if "keen" in name and re.search(r"\bkeen\b", name) and "threat" not in options.values:
        warn(
            f"{cite(blow.weapon)} has no threat range, so it threatens only on 20; "
            "write the doubled range after the dice, as in 1d8+3/17-20"
        )
    is_burst = "burst" in name and re.search(r"\b(?:flaming|icy|shocking|corrosive|acidic) burst\b", name)
    if is_burst and not any(extra.on_critical for extra in blow.extras):
        warn(f'the burst of {cite(blow.weapon)} is not counted; add it as in "plus 1d10 fire on a critical"')


def implies_spell(kind: Kind, touch: bool, weapon: Weapon) -> bool:
    return kind in (Kind.AREA, Kind.AUTO) or (touch and weapon.ray)


def _is_bare(kind: Kind, options: Options) -> bool:
    """A swarm always hits without being marked so, and is no spell."""
    return kind is Kind.AUTO and "auto" not in options.values


def _with_uses_from_name(written: WrittenBlow) -> WrittenBlow:
    """`fireball (3/day) (6d6, area)`, or `breath (Recharge 5-6) (6d6, area)`."""
    found = re.fullmatch(r'(?i)([^"]*?) \(?(\d+ ?/ ?day|recharge \d(?:-\d)?)\)?', written.name)
    if not (found and written.effects):
        return written
    uses = Effect(",", "USES" if "/" in found[2] else "WORDS", found[2], "", found[2], found.start(2))
    return written._replace(name=found[1], effects=(*written.effects, uses))


def _take_options(effects: tuple[Effect, ...], options: Options) -> list[Effect]:
    """The effects that are left: damage and riders."""
    left: list[Effect] = []
    for effect in effects:
        with located(effect.position):
            if options.take_property(effect) or options.take_area(effect):
                continue
            if not options.take(effect, first=effect is effects[0]):
                left.append(effect)
            elif effect.kind != "PERCENT" and effect.words.lower() not in ("", "damage"):
                # In "1d8/19-20 fire" the words are those of the dice.
                if left and left[-1].kind == "AMOUNT" and not left[-1].words:
                    left[-1] = left[-1]._replace(words=effect.words, text=f"{left[-1].text} {effect.words}")
                else:
                    left.append(effect._replace(joint=")", kind="WORDS", text=effect.words))
    return left


def _kind(text: str, written: WrittenBlow, weapon: Weapon, options: Options) -> Kind:
    values = options.values
    marked = [kind for kind in (Kind.KILL, Kind.MIND, Kind.AREA, Kind.AUTO) if kind.value in values]
    estimate = [name for name in ("range", "chance") if name in values]
    names = [kind.value for kind in marked[:1]] + estimate[:1]
    if written.bonuses:
        if names:
            raise NotationError(
                f"{cite(text)} has both an attack bonus and {cite(options.written[names[0]])}; keep one"
            )
        return Kind.WEAPON
    if len(names) > 1 or {Kind.KILL, Kind.MIND} <= {*marked}:
        one, other = (options.written[name] for name in (names if estimate else ("kill", "mind")))
        raise NotationError(f"{cite(text)} is both {cite(one)} and {cite(other)}; keep one")
    for name in ("threat", "multiplier", "touch"):
        if values.get(name):
            raise NotationError(
                f"{cite(text)} has {cite(options.written[name])} but no attack bonus; "
                f"write it as in {EXAMPLE}"
            )
    if names:
        return marked[0] if marked else Kind.ESTIMATE
    if "size" in values:
        return Kind.AREA
    if weapon.swarm and written.effects:
        return Kind.AUTO
    if "save" in values and any(effect.kind == "AMOUNT" for effect in written.effects):
        options.warn(f"{cite(text)} has a save and no attack bonus, so it is taken as an area attack")
        return Kind.AREA
    if stray := re.search(r"[+-]\d+ ?([^\d/ ][^+-]{0,15})$", written.name):
        meant = slip_for(stray[1], ("melee", "ranged", "touch", "ranged touch", "melee touch"))
        if meant:
            raise NotationError(f'{cite(stray[1])} cannot follow an attack bonus; did you mean "{meant}"?')
    if not written.effects:
        raise NotationError(f"{cite(text)} has no attack bonus and no damage; write it as in {EXAMPLE}")
    raise NotationError(
        f"{cite(text)} has no attack bonus; give one with its sign, as in {EXAMPLE}, "
        "or add area, auto, kills or confuses in the parentheses"
    )


def _without_damage(text: str, written: WrittenBlow, weapon: Weapon, kind: Kind, warn: Warn) -> None:
    means_none = written.effects or weapon.snare or weapon.touch or "touch" in written.manner
    if garbled := next(
        (e for e in written.effects if re.match(r"\S{1,3}d\d", e.text) and e.kind == "WORDS"), None
    ):
        raise NotationError(f"{cite(garbled.text)} is not dice; write them as in 2d6+3", garbled.position)
    if kind is not Kind.WEAPON or not means_none:
        raise NotationError(f"{cite(text)} has no hit point damage; give it in parentheses, as in (2d6+3)")
    if not any(effect.kind == "AMOUNT" for effect in written.effects):
        warn(f"{cite(text)} has no dice, so it is counted as no damage")


def _save(kind: Kind, options: Options, warn: Warn) -> Save | None:
    values, written = options.values, options.written
    said = cite(written.get("save") or written.get("dc") or written.get("half") or "")
    example = {Kind.KILL: "Fort DC 20", Kind.MIND: "Will DC 17"}.get(kind, "Ref DC 19 half")
    if ("save" in written or "half" in values) and "dc" not in written:
        raise NotationError(f"the save {said} has no DC; write it as in {example}")
    if "dc" not in values:
        if "harms objects" in values:
            raise NotationError(
                f"{cite(written['harms objects'])} needs a save; add one as in Fort DC 19 half"
            )
        if kind in (Kind.KILL, Kind.MIND):
            raise NotationError(f"{cite(written[kind.value])} needs a save; add one as in {example}")
        return None
    if "save" not in values:
        raise NotationError(f"{said} does not say which save; write it as in {example}")
    if kind is Kind.ESTIMATE:
        raise NotationError(f"an estimate has no save; drop {said}, and allow for it in the chance")
    if kind in (Kind.KILL, Kind.MIND):
        if values.get("half"):
            raise NotationError(f"there is no damage for {said} to halve; write it as in {example}")
        return Save(values["save"], values["dc"], harms_objects="harms objects" in values)
    if "half" not in values and game_of(options.rules).has_basic_saves:
        warn(f'{said} says neither "basic", "half" nor "negates"; basic is assumed')
        values["basic"] = True
    elif "half" not in values:
        warn(f'{said} says neither "half" nor "negates"; half is assumed')
    half, basic = values.get("half", True), "basic" in values
    return Save(values["save"], values["dc"], half, "harms objects" in values, basic)


def _estimate(text: str, blow: Blow, options: Options, warn: Warn) -> Blow:
    """Dice with a chance are the estimate from their least to their most."""
    least = most = 0
    for term in (Extra(blow.dice, blow.modifier), *blow.extras):
        low, high = term.dice.count + term.modifier, term.dice.count * term.dice.sides + term.modifier
        least, most = (least - high, most - low) if term.subtracted else (least + low, most + high)
    least, most = max(0, least), max(0, most)
    least, most = options.values.get("range", (least, most))
    if "chance" not in options.values:
        warn(f"{cite(text)} gives no chance, so 100% is assumed")
    chance = options.values.get("chance", Fraction(1))
    return replace(blow, dice=Dice(), modifier=0, extras=(), least=least, most=most, chance=chance)


def _each_bonus(blow: Blow, written: WrittenBlow, warn: Warn) -> list[Blow]:
    listed = [bonus.strip() for bonus in written.bonuses.split("/")]
    if any(bonus[0].isdigit() for bonus in listed):
        warn(f"a bonus in {cite(written.bonuses)} has no sign; plus is assumed")
    bonuses = [signed(bonus, "an attack bonus") for bonus in listed]
    each = blow.times
    if each > 1 and len(bonuses) > 1:
        # "2 short swords +6/+6" lists both weapons' blows; "2 flails +12/+7" lists each one's.
        each = 1 if len(set(bonuses)) < len(bonuses) else each
        how = "all their blows" if each == 1 else "the blows of each"
        weapons = cite(f"{blow.times} {blow.weapon} {written.bonuses}")
        warn(f"{weapons} is taken to list {how}, {each * len(bonuses)} in all")
    return [
        replace(
            blow,
            bonus=bonus,
            times=whole(str(each * len([*run])), "the times a blow is made", 0, limits.TIMES),
        )
        for bonus, run in groupby(bonuses)
    ]
