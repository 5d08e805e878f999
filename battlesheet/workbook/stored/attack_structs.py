"""Attacks and defences as the file holds them. See `structs.py` before changing anything here."""

from dataclasses import field

from battlesheet.workbook.stored.converting import Struct

Clause = tuple[frozenset[str], ...]


class Dice(Struct):
    count: int = 0
    sides: int = 0


class Save(Struct):
    kind: str
    dc: int
    half: bool = False
    harms_objects: bool = False
    basic: bool = False


class Extra(Struct):
    dice: Dice = Dice()
    modifier: int = 0
    damage_type: str | None = None
    sneak: bool = False
    versus: str | None = None
    on_critical: bool = False
    subtracted: bool = False
    when: str = "always"
    save: Save | None = None


class Blow(Struct):
    weapon: str
    kind: str
    times: int = 1
    bonus: int = 0
    dice: Dice = Dice()
    modifier: int = 0
    threat: int = 20
    multiplier: int = 2
    touch: bool = False
    ranged: bool = False
    spell: bool = False
    damage_type: str | None = None
    qualities: frozenset[str] = frozenset()
    extras: tuple[Extra, ...] = ()
    save: Save | None = None
    hits: int | None = None
    area: str = ""
    least: int = 0
    most: int = 0
    chance: str = "1"
    riders: tuple[str, ...] = ()
    range: int | None = None
    long_range: int | None = None
    volley: int = 0
    thrown: bool = False
    reach: bool = False
    charge: int = 1
    brace: bool = False
    advantage: str = "never"
    bloodied: Extra | None = None
    rend: Extra | None = None
    magical: bool = False
    caster_level: int | None = None
    fatal: int = 0
    reload: int = 0
    against: str = ""
    first_twice: bool = False
    on_save: Extra | None = None


class Recharge(Struct):
    roll: int = 0
    dice: Dice = Dice()
    rounds: int = 0


class Attack(Struct):
    name: str
    blows: tuple[Blow, ...]
    uses: int | None = None
    spent: str = "0"
    extra: bool = False
    recharge: Recharge | None = None
    legendary: bool = False


class Resistance(Struct):
    amount: int | None = None
    immune: bool = False


class Defences(Struct):
    ac: int
    touch: int | None = None
    saves: dict[str, int] = field(default_factory=dict)
    dr: int = 0
    dr_unless: Clause = ()
    resistances: dict[str, Resistance] = field(default_factory=dict)
    resistances_unless: dict[str, Clause] = field(default_factory=dict)
    resistances_only: dict[str, Clause] = field(default_factory=dict)
    vulnerable: frozenset[str] = frozenset()
    immune_criticals: bool = False
    immune_death: bool = False
    immune_mind: bool = False
    immune_fortitude: bool = False
    other_immunities: tuple[str, ...] = ()
    fortification: str = "0"
    concealment: str = "0"
    swarm: bool = False
    incorporeal: bool = False
    regeneration: int = 0
    regeneration_note: str = ""
    cover: str = "none"
    weaknesses: dict[str, int] = field(default_factory=dict)
    takes_sneak: bool = False
    magic_resistance: bool = False
    spell_resistance: int = 0
    undead_fortitude: bool = False
    reckless: bool = False
    save_dice: tuple[int, ...] = ()
    reflex_advantage: bool = False
