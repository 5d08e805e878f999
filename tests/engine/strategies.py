"""Random blows and targets, with few enough dice and types that abilities keep meeting each other."""

from dataclasses import replace
from fractions import Fraction

from hypothesis import strategies as st

from battlesheet.engine.blow.clash import Situation
from battlesheet.model import (
    PHYSICAL_TYPES,
    Attack,
    Blow,
    Cover,
    Defences,
    Dice,
    Extra,
    Feats,
    Group,
    Kind,
    Orders,
    Resistance,
    Save,
    Settings,
    When,
)
from battlesheet.model.defences import DAMAGE_CLASSES
from battlesheet.model.rules import RULE_SETS

TYPES = ("slashing", "piercing", "fire", "cold", "negative")
flags = st.booleans()
rarely = st.sampled_from((False, False, False, True))
types = st.sampled_from((None, *TYPES))
qualities = st.frozensets(st.sampled_from(("magic", "silver", "good", "ghost touch")))
clauses = st.lists(qualities.filter(bool), max_size=2).map(tuple)
shares = st.sampled_from((Fraction(0), Fraction(1, 4), Fraction(1, 2), Fraction(1)))
dice = st.builds(Dice, st.integers(1, 3), st.sampled_from((4, 6, 8, 2, 1))) | st.just(Dice())
save_kinds = st.sampled_from(("ref", "fort"))
saves = st.builds(
    lambda kind, dc, half, harms_objects, basic: Save(kind, dc, half, harms_objects, half and basic),
    save_kinds,
    st.integers(1, 30),
    flags,
    rarely,
    flags,
)
bonus_dice = st.just(()) | st.lists(st.sampled_from((4, -4, 6)), max_size=2).map(sorted).map(tuple)
whens = st.sampled_from((When.ALWAYS, When.ALWAYS, When.ALLY, When.CHARGE))
amounts = st.builds(Extra, dice, st.integers(0, 4))


alignments = st.frozensets(st.sampled_from(("good", "neutral", "evil")), max_size=1)


def sometimes(strategy, otherwise=None):
    return rarely.flatmap(lambda used: strategy if used else st.just(otherwise))


settings = st.builds(
    Settings,
    rules=st.sampled_from(tuple(RULE_SETS)),
    track_remainder=flags,
    ties_hit=flags,
    area_saves=rarely.map(lambda off: not off),
    reduce_from_expected=rarely,
)


@st.composite
def extras(draw, sneak):
    def one(**fields):
        return st.builds(Extra, dice, st.integers(0, 2), **fields)

    found = draw(st.lists(one(damage_type=types, when=whens), max_size=2))
    found += draw(st.lists(one(sneak=st.just(True), when=whens), max_size=sneak))
    found += draw(st.lists(one(damage_type=types, versus=st.just("orc")), max_size=1))
    found += draw(st.lists(one(damage_type=types, on_critical=st.just(True)), max_size=sneak))
    found += draw(st.lists(st.builds(Extra, dice, subtracted=st.just(True)), max_size=1))
    found += draw(sometimes(st.tuples(one(damage_type=types, save=saves)), ()))
    return tuple(found)


def _damaging(sneak, **fields):
    return st.builds(
        Blow,
        st.just("blow"),
        times=st.integers(1, 3),
        dice=dice,
        modifier=st.integers(-5, 8),
        damage_type=types,
        qualities=qualities,
        extras=extras(sneak),
        spell=rarely,
        magical=flags,
        caster_level=sometimes(st.integers(1, 12)),
        bloodied=sometimes(amounts),
        **fields,
    )


_melee = _damaging(
    sneak=1,
    bonus=st.integers(-5, 25),
    threat=st.integers(12, 20),
    multiplier=st.integers(2, 4),
    touch=rarely,
    charge=st.integers(1, 3),
    brace=flags,
    advantage=st.sampled_from(When),
    rend=sometimes(st.builds(Extra, dice, st.integers(0, 4), types)),
    fatal=sometimes(st.just(10), 0),
)
weapons = _melee | st.builds(
    replace,
    _melee,
    ranged=st.just(True),
    brace=st.just(False),
    range=st.sampled_from((10, 30)),
    long_range=sometimes(st.just(120)),
    volley=sometimes(st.just(30), 0),
    thrown=flags,
    reload=sometimes(st.just(1), 0),
)
autos = _damaging(
    sneak=0, kind=st.just(Kind.AUTO), save=st.none() | saves, against=sometimes(st.just("evil"), "")
)
areas = st.builds(
    lambda blow, hits: replace(blow, kind=Kind.AREA, hits=hits), autos, st.none() | st.integers(1, 12)
)
chains = st.builds(replace, autos, hits=st.integers(1, 12), first_twice=flags)
estimates = st.builds(
    Blow,
    st.just("cannon"),
    st.just(Kind.ESTIMATE),
    least=st.integers(0, 10),
    most=st.integers(10, 60),
    chance=shares,
)
attacks = st.builds(
    Attack,
    st.just("attack"),
    st.tuples(areas | chains) | st.lists(weapons | autos | estimates, min_size=1, max_size=3).map(tuple),
)

resistances = st.builds(Resistance, st.none() | st.integers(1, 10), rarely)
defences = st.builds(
    Defences,
    ac=st.integers(5, 30),
    touch=st.none() | st.integers(5, 20),
    saves=st.dictionaries(save_kinds, st.integers(-3, 15)),
    dr=st.integers(0, 12),
    dr_unless=clauses,
    resistances=st.builds(
        dict.__or__,
        sometimes(st.fixed_dictionaries(dict.fromkeys(PHYSICAL_TYPES, resistances)), {}),
        st.dictionaries(st.sampled_from(TYPES + DAMAGE_CLASSES), resistances, max_size=4),
    ),
    weaknesses=sometimes(
        st.dictionaries(st.sampled_from((*TYPES, *DAMAGE_CLASSES, "silver")), st.integers(1, 10)), {}
    ),
    cover=st.sampled_from(Cover),
    takes_sneak=rarely,
    magic_resistance=rarely,
    spell_resistance=sometimes(st.integers(5, 30), 0),
    reckless=rarely,
    save_dice=bonus_dice,
    reflex_advantage=rarely,
    resistances_unless=st.dictionaries(
        st.sampled_from((*TYPES[:2], "all")), clauses | st.just((frozenset(["fire"]),))
    ),
    resistances_only=st.dictionaries(st.sampled_from(TYPES[:2]), clauses),
    immune_fortitude=rarely,
    swarm=rarely,
    incorporeal=rarely,
    vulnerable=st.frozensets(st.sampled_from(TYPES), max_size=2),
    immune_criticals=rarely,
    fortification=shares,
    concealment=st.sampled_from((Fraction(0), Fraction(1, 5), Fraction(1, 2))),
)
targets = st.builds(
    Group,
    st.just("T"),
    st.just("Targets"),
    st.just("Them"),
    hp=st.integers(1, 40),
    count=st.integers(1, 30),
    start=st.just(30),
    tags=st.builds(frozenset.union, st.frozensets(st.just("orc")), alignments),
    defences=defences,
    feats=st.builds(Feats, defensive=st.integers(0, 3), evasion=st.integers(0, 2)),
    orders=st.builds(Orders, ac_bonus=st.integers(-2, 4)),
)
orders = st.builds(
    Orders,
    attack=st.just("attack"),
    target=st.just("T"),
    to_hit=st.integers(-4, 4),
    damage_bonus=st.integers(-3, 3),
    moved=rarely,
    advantage=st.integers(-1, 1),
    actions_lost=sometimes(st.integers(1, 2), 0),
    to_hit_dice=bonus_dice,
    damage_dice=sometimes(bonus_dice, ()),
)
situations = st.builds(
    Situation,
    sometimes(st.sampled_from((10, 30, 35, 55, 120, 200)), 0),
    sometimes(st.integers(1, 3), 0),
    rarely,
    flags,
    flags,
    flags,
)
