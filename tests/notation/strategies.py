"""Random attacks and defences that keep the model's invariants."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

from hypothesis import strategies as st

from battlesheet.model import (
    ENERGY_TYPES,
    PHYSICAL_TYPES,
    SAVES,
    Attack,
    Blow,
    Cover,
    Defences,
    Dice,
    Extra,
    Feats,
    Kind,
    Recharge,
    Resistance,
    Save,
    When,
    limits,
)
from battlesheet.model.defences import DAMAGE_CLASSES
from battlesheet.model.games import EITHER_D20
from battlesheet.notation.ranges import standard_ranges

# Pieces of the notation, to be strung together into text that nearly means something.
_PIECES = (
    "sword|claws|bite|ray|touch|swarm|net|longbow|silver|holy|two|+1|+7|-2|+7/+2|2|12|1d6|1d8+3|d|x3|19-20|"
    "10-60|40%|3/day|0.5 spent|(|)|(1d6)|(1d6|,|;|:|/|+|-|.|or|and|plus|vs|melee|ranged|Ranged|area|auto|"
    "kills|confuses|extra|hits|Ref|Will|DC|DC 15|half|negates|fire|poison|slashing|sneak|Str|grab|nonlethal|"
    'untyped|counts as|spell|"|“|*|[|]|=1+1|Melee Weapon Attack: +4|to hit|Hit:|5 (1d6 + 2)|damage|if|'
    "unless|from nonmagical attacks|traits|from magical weapons|only from|incorporeal|areas|undead|"
    "mithral|+3|60-ft. cone|line|"
    "recharge 5-6|every 1d4 rounds|hits about 3|harms objects|-1d4|on a critical|fireball|CL 7|"
    "range 150/600|range|thrown|reach|brace|charge x2|charge|on a charge|with an ally|advantage|once a turn|"
    "(Con DC 15 half)|rend 2d6|bloodied|magical|legendary|agile|once|deadly d10|fatal d12|basic|volley 30|"
    "reload 1|persistent|physical|all|precision|5|(except silver)|except|mental|reckless"
)
PIECES = _PIECES.split("|")
near_notation = st.lists(
    st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", " ", ""])).map("".join), max_size=14
).map("".join)

names = st.one_of(
    st.sampled_from(
        [
            "longsword",
            "+1 holy mace",
            "+5 mithral axe",
            "fireball",
            "claws",
            "bite",
            "longbow",
            "ray",
            "swarm",
            "chill touch",
            "longspear",
            "javelin",
            "heavy crossbow",
        ]
    ),
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map(" ".join),
    st.text(max_size=12),
)
numbers = st.integers(-limits.BONUS, limits.BONUS)
amounts = st.integers(0, limits.BONUS)
shares = st.fractions(0, 1, max_denominator=200)
types = st.sampled_from(PHYSICAL_TYPES + ENERGY_TYPES)
some_dice = st.builds(Dice, st.integers(1, limits.DICE), st.integers(1, limits.SIDES))
dice = st.just(Dice()) | some_dice
areas = st.sampled_from(
    ["", "15-ft. cone", "5-ft. radius", "30-ft. line", "90-by-20-ft. line", "10-ft. cube"]
)
recharges = st.one_of(
    st.builds(Recharge, st.integers(1, 6)),
    st.builds(Recharge, dice=some_dice, rounds=st.integers(0, 3)),
    st.builds(Recharge, rounds=st.integers(1, 10)),
)
qualities = st.sampled_from(
    ["magic", "silver", "cold iron", "good", "epic", "jade", "mithral", *PHYSICAL_TYPES]
)
clauses = st.lists(st.frozensets(qualities, min_size=1, max_size=2), max_size=3).map(tuple)


feet = st.integers(1, limits.SPEED)


@cache
def saves(game, harms_objects=False):
    plain = st.builds(Save, st.sampled_from(SAVES), amounts, st.booleans(), st.just(harms_objects))
    return plain | plain.map(lambda save: replace(save, half=True, basic=game.has_basic_saves))


@st.composite
def extras(draw, kind, game):
    typed = st.builds(Extra, dice, amounts, st.none() | types)
    found = draw(st.lists(typed | st.builds(Extra, dice, amounts, sneak=st.just(True)), max_size=3))
    if draw(st.booleans()):
        versus = replace(draw(typed), versus=draw(st.sampled_from(["orc", "magical beast", "fire"])))
        found.insert(draw(st.integers(0, len(found))), versus)
    if kind is Kind.WEAPON:
        when = st.sampled_from([When.ALWAYS, When.ALLY, When.CHARGE])
        found = [extra if extra.versus else replace(extra, when=draw(when)) for extra in found]
        found += [replace(extra, save=draw(saves(game))) for extra in draw(st.lists(typed, max_size=1))]
        found += [replace(extra, on_critical=True) for extra in draw(st.lists(typed, max_size=1))]
    subtracted = draw(st.lists(st.builds(Extra, some_dice, subtracted=st.just(True)), max_size=2))
    return (*subtracted, *found)


@cache
def _blows_of(kind, alone, game):
    """Made once, since that takes longer than drawing from it."""
    fields = {
        "times": st.integers(0, 6),
        "ranged": st.booleans(),
        "spell": st.booleans(),
        "caster_level": st.none() | st.integers(1, 40),
        "qualities": st.frozensets(qualities, max_size=3),
        "riders": st.lists(names, max_size=2).map(tuple),
        "hits": st.none() | st.integers(1, limits.MEMBERS) if alone else st.none(),
    }
    if kind in (Kind.KILL, Kind.MIND):
        fields["save"] = st.builds(Save, st.sampled_from(SAVES), numbers, harms_objects=st.booleans())
    else:
        fields["damage_type"] = st.none() | types
    if kind in (Kind.WEAPON, Kind.AREA, Kind.AUTO):
        fields |= {"dice": dice, "modifier": numbers, "extras": extras(kind, game)}
        fields["bloodied"] = st.none() | st.builds(Extra, dice, numbers)
    if kind in (Kind.AREA, Kind.AUTO):
        fields["save"] = st.none() | st.booleans().flatmap(lambda harms: saves(game, harms))
    if kind is Kind.WEAPON:
        fields |= {"bonus": numbers, "threat": st.integers(2, 20), "touch": st.booleans()}
        fields["multiplier"] = st.integers(1, limits.MULTIPLIER)
        fields |= {"charge": st.integers(1, 3), "advantage": st.sampled_from(When)}
        fields["rend"] = st.none() | st.builds(Extra, dice, amounts, st.none() | types)
        fields["fatal"] = st.sampled_from([0, 10, 12] if game.strikes > 1 else [0])
    else:
        fields["magical"] = st.booleans()
    if kind is Kind.ESTIMATE:
        fields |= {"least": st.integers(0, limits.DAMAGE), "chance": shares}
    return st.builds(Blow, names, st.just(kind), **fields)


@st.composite
def blows(draw, alone, game=EITHER_D20):
    kind = draw(st.sampled_from(Kind if alone else [Kind.WEAPON, Kind.AUTO, Kind.ESTIMATE]))
    blow = draw(_blows_of(kind, alone, game))
    if kind is Kind.ESTIMATE:
        blow = replace(blow, most=draw(st.integers(blow.least, limits.DAMAGE)))
    # An area with no hits would be given an estimate when it is read.
    blow = replace(blow, area=draw(areas)) if blow.hits and kind is not Kind.WEAPON else blow
    if blow.takes_roll:
        against, first_twice = draw(st.sampled_from(["", "", "evil", "lawful"])), draw(st.booleans())
        blow = replace(
            blow, against=against, first_twice=first_twice and kind is Kind.AUTO and bool(blow.hits)
        )
    if kind is Kind.KILL and blow.hits:
        blow = replace(blow, on_save=draw(st.none() | st.builds(Extra, dice, amounts)))
    return draw(with_ranges(blow, game))


@st.composite
def with_ranges(draw, blow, game):
    """The standard ones, or others. A standard weapon's range is never unknown."""
    blow = replace(blow, **standard_ranges(blow, game)._asdict())
    if draw(st.booleans()):
        return blow
    if blow.kind is Kind.WEAPON and not blow.ranged:
        return replace(blow, reach=draw(st.booleans()), brace=draw(st.booleans()))
    near = draw(feet.filter(lambda each: each != blow.range))
    blow = replace(blow, range=near, long_range=draw(st.none() | st.integers(near, limits.SPEED)))
    if blow.kind is Kind.WEAPON:
        blow = replace(blow, thrown=draw(st.booleans()))
    if blow.kind is Kind.WEAPON and game.strikes > 1:
        blow = replace(blow, volley=draw(st.sampled_from([0, 30, 50])), reload=draw(st.integers(0, 2)))
    return blow


@st.composite
def attacks(draw, game=EITHER_D20):
    made = draw(st.lists(blows(False, game), min_size=1, max_size=3) | blows(True, game).map(lambda b: [b]))
    if made[-1].kind is Kind.WEAPON and not made[-1].takes_hits:
        for bonus in draw(st.lists(st.integers(-5, 5), max_size=3)):
            made.append(replace(made[-1], bonus=bonus, times=draw(st.integers(0, 3))))
    uses = draw(st.none() | st.integers(0, limits.USES))
    spent = Fraction(0) if uses is None else 3 * draw(shares)
    name = draw(names | st.just(" + ".join(dict.fromkeys(blow.weapon for blow in made))))
    extra = draw(st.booleans())
    legendary = extra and draw(st.booleans())
    return Attack(name, tuple(made), uses, spent, extra, draw(st.none() | recharges), legendary)


@st.composite
def defences(draw, game=EITHER_D20):
    resistances = draw(
        st.dictionaries(types, st.just(Resistance(immune=True)) | st.builds(Resistance, st.none() | amounts))
    )
    unless = {name: clause for name in resistances if (clause := draw(clauses))}
    may_have_only = [name for name in resistances if name not in unless or resistances[name] != Resistance()]
    only = {name: clause for name in may_have_only if (clause := draw(clauses))}
    weaknesses = {}
    if game.has_weaknesses:
        weaknesses = draw(
            st.dictionaries(types | st.sampled_from([*DAMAGE_CLASSES, "silver", "good"]), amounts)
        )
        for name in draw(st.sets(st.sampled_from(DAMAGE_CLASSES))):
            resistances[name] = Resistance(draw(amounts))
            if clause := draw(clauses) + (frozenset({"positive"}),) * draw(st.booleans()):
                unless[name] = clause
    criticals = draw(st.booleans())
    others = st.sampled_from(
        ["disease", "Sleep and paralysis", "gaze attacks", "fear (in daylight, at home)"]
    )
    built = st.builds(
        Defences,
        ac=numbers,
        touch=st.none() | numbers,
        saves=st.dictionaries(st.sampled_from(SAVES), numbers),
        dr=amounts,
        dr_unless=clauses,
        vulnerable=st.frozensets(types),
        immune_criticals=st.just(criticals),
        takes_sneak=st.sampled_from([False, criticals]),
        weaknesses=st.just(weaknesses),
        cover=st.sampled_from(Cover),
        spell_resistance=amounts,
        magic_resistance=st.booleans(),
        undead_fortitude=st.booleans(),
        reckless=st.booleans(),
        immune_death=st.booleans(),
        immune_mind=st.booleans(),
        immune_fortitude=st.booleans(),
        swarm=st.booleans(),
        incorporeal=st.booleans(),
        other_immunities=st.lists(others, unique=True).map(tuple),
        fortification=shares,
        concealment=shares,
        regeneration=amounts,
        regeneration_note=st.sampled_from(["", "acid or fire", "good weapons, (some) spells"]),
    )
    return replace(draw(built), resistances=resistances, resistances_unless=unless, resistances_only=only)


counts = st.integers(0, limits.FEATS)
feats = st.builds(
    Feats,
    counts,
    counts,
    counts,
    st.booleans(),
    st.integers(0, 2),
    others=st.lists(st.sampled_from(["Dodge", "Weapon Focus (axe, bow)", "Defensive Combat Training"])).map(
        tuple
    ),
)
