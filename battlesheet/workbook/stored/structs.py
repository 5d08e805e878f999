"""The stored format: every key that a workbook's Record can hold. Fractions are text, such as "1/2".

A key, its type and its default belong to the files that GMs have saved. To change one, add a migration.
"""

from dataclasses import field
from typing import NamedTuple

from battlesheet.workbook.stored.attack_structs import Attack, Defences, Dice
from battlesheet.workbook.stored.converting import Struct


class Feats(Struct):
    offensive: int = 0
    defensive: int = 0
    movement: int = 0
    cleave: bool = False
    evasion: int = 0
    trained: bool = True
    others: tuple[str, ...] = ()


class Orders(Struct):
    attack: str = ""
    target: str = ""
    second: str = ""
    second_target: str = ""
    share: str = "1"
    roll: str | None = None
    agreed_damage: str | None = None
    to_hit: int = 0
    ac_bonus: int = 0
    damage_bonus: int = 0
    moved: bool = False
    advantage: int = 0
    hits: int | None = None
    affected: int = 0
    shift: int = 0
    stance: str = ""
    to_hit_dice: tuple[int, ...] = ()
    damage_dice: tuple[int, ...] = ()
    actions_lost: int = 0


class RoundEntry(Struct):
    damage: str | None = None
    other: str | None = None
    members: int | None = None
    no_regen: bool = False
    distance: int | None = None
    foe: str = ""
    count: int | None = None
    hp: int | None = None
    area: str | None = None
    caught: int | None = None
    killed: int | None = None
    slain: int | None = None
    affected: int | None = None
    regeneration: int | None = None
    used: str = ""
    back_in: int | None = None
    advance: int | None = None


class Damage(Struct):
    dice: Dice = Dice()
    modifier: int = 0


class Spare(Struct):
    like: str = ""
    detached: bool = False
    start: int = 0
    hp: int | None = None
    ac: int | None = None
    bonus: int = 0
    damage: Damage | None = None
    spent: str | None = None
    regeneration: int | None = None


class Group(Struct):
    id: str
    name: str
    side: str
    hp: int
    count: int
    start: int
    part_of: str | None = None
    commander: str = ""
    notes: str = ""
    role: str = "troops"
    big: bool = False
    reserve: bool = False
    tags: frozenset[str] = frozenset()
    speed: int | None = None
    init: int | None = None
    defences: Defences
    feats: Feats = Feats()
    attacks: tuple[Attack, ...] = ()
    not_counted: tuple[str, ...] = ()
    orders: Orders = Orders()
    damage_taken: str = "0"
    record: dict[int, RoundEntry] = field(default_factory=dict)
    fled: bool | None = None
    morale: str | None = None
    arrives: int | None = None
    detached_from: str = ""
    counted_from: int | None = 1
    spare: Spare | None = None
    size: str = "medium"
    fly_speed: int = 0
    front: int | None = None
    behind: int = 0
    usual_attack: str = ""


class Settings(Struct):
    rules: str
    track_remainder: bool
    ties_hit: bool
    area_saves: bool
    reduce_from_expected: bool
    retreat_at: str
    rounds: int
    overkill_lost: bool = False
    auto_retarget: bool = False
    alliances: tuple[tuple[str, ...], ...] = ()
    spares: int = 2
    round: int | None = None
    limited_room: bool = False
    distance: int | None = None
    areas_wound: bool = False
    auto_flight: bool = False
    known_effects: bool = False


class Effect(Struct):
    name: str = ""
    who: str = ""
    first_round: int | None = None
    rounds: int | None = None
    to_hit: int | Dice | None = None
    ac_bonus: int | None = None
    damage_bonus: int | Dice | None = None
    save_bonus: int | Dice | None = None
    extra_blows: int | None = None
    advantage: int = 0


class Blast(Struct):
    round: int | None = None
    target: str = ""
    damage: int = 0
    damage_type: str = ""
    save: str = ""
    dc: int | None = None
    caught: int = 1


class Battle(Struct):
    title: str
    settings: Settings
    groups: tuple[Group, ...]
    effects: tuple[Effect, ...] = ()
    blasts: tuple[Blast, ...] = ()


class KnownGroup(Struct):
    id: str
    side: str
    name: str
    mark: str = ""
    stats: str = ""


class WrittenGroup(Struct):
    id: str
    words: dict[str, tuple[str, ...]]


class Memory(Struct):
    groups: tuple[KnownGroup, ...]
    written: dict[str, str]
    options: dict[str, str]
    kept: dict[str, str] = field(default_factory=dict)
    kept_orders: dict[str, dict[str, str]] = field(default_factory=dict)
    entries: tuple[WrittenGroup, ...] = ()


class Layout(Struct):
    inputs: tuple[str, ...] = ()
    results: dict[str, frozenset[int]] | None = None
    labels: dict[str, frozenset[int]] | None = None
    others: frozenset[int] = frozenset()
    charts: int = 0
    hidden_formulas: int | None = None
    labels_by_row: dict[str, tuple[int, ...]] = field(default_factory=dict)
    texts: tuple[tuple[int, int, int], ...] = ()
    names: tuple[str, ...] = ()


class Address(NamedTuple):
    sheet: str
    row: tuple[str, ...]
    header: str


class Sum(Struct):
    formula: str
    value: bool | int | float | str | None


class Retired(Struct):
    group: Group
    entries: tuple[tuple[Address, bool | int | float | str | Sum | None], ...]


class Snapshot(Struct):
    base: Battle
    memory: Memory
    layouts: dict[str, Layout]
    retired: tuple[Retired, ...] = ()
    unlocked: bool = False
    uncounted: dict[str, int] = field(default_factory=dict)
