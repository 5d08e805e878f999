"""Each game's common damaging spells, as numbers from its System Reference Document.

docs/rules.md says what is approximate.
"""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Scale:
    """A number that grows: `base`, and `step` more for `every` so many levels, counting from `ahead`.

    The levels are the caster's, or for a 5e spell those by which its slot exceeds its own.
    """

    base: int = 0
    step: int = 1
    every: int = 1
    ahead: int = 0
    most: int = 1_000

    def at(self, levels: int) -> int:
        return max(1, min(self.most, self.base + self.step * ((levels + self.ahead) // self.every)))


@dataclass(frozen=True)
class Spell:
    name: str
    level: int  # the lowest at which it is usually cast; 0 is a cantrip
    effect: str  # what stands in a blow's parentheses, with {} for each of `scales`
    scales: tuple[Scale, ...] = ()
    save: str | None = None  # one of SAVES
    half: bool = True
    basic: bool = True  # in a game that has basic saves
    on_save: str = ""  # damage that no save stops, besides `effect`; its {} come first
    attack: str = ""  # "melee" or "ranged", if it needs an attack roll
    rays: Scale | None = None  # attack rolls, if there can be several
    rider: str = ""  # what the numbers leave out

    @property
    def grows(self) -> bool:
        return bool(self.scales or self.rays)


def _level(most: int) -> tuple[Scale]:
    return (Scale(most=most),)


def _slot(base: int, step: int = 1, every: int = 1) -> tuple[Scale]:
    return (Scale(base, step, every),)


def _table(*spells: Spell) -> dict[str, Spell]:
    """A later spell takes the place of an earlier one of its name."""
    return {spell.name: spell for spell in spells}


_ONE = "auto, hits 1"  # a single target, which alone can be felled
_SQUARE = "area, hits 1"  # it strikes whatever is there, even a swarm
_HALF_LEVEL = Scale(every=2, most=5)
_MISSILES = Scale(every=2, ahead=1, most=5)
_DEATH = "counts as death"
_SLAYS = "kills, hits 1, 3d6+{} on a save"
_ALIGNED = (
    ("holy smite", "20-ft. radius", "evil"),
    ("unholy blight", "20-ft. radius", "good"),
    ("chaos hammer", "20-ft. radius", "lawful"),
    ("order's wrath", "30-ft. cube", "chaotic"),
)
_WOUNDS = ("light", "moderate", "serious", "critical")

_DND35 = _table(
    Spell("acid splash", 0, "1d3 acid", attack="ranged"),
    Spell("ray of frost", 0, "1d3 cold", attack="ranged"),
    Spell("burning hands", 1, "{}d4 fire, 15-ft. cone", _level(5), "ref"),
    Spell("chill touch", 1, "1d6 negative", attack="melee", rider="Strength damage"),
    Spell("magic missile", 1, "{0}d4+{0} force, auto", (_MISSILES,)),
    Spell("produce flame", 1, "1d6+{} fire", _level(5), attack="ranged"),
    Spell("shocking grasp", 1, "{}d6 electricity", _level(5), attack="melee"),
    *(
        Spell(
            f"inflict {grade} wounds",
            n,
            f"{n}d8+{{}} negative, {_ONE}",
            _level(5 * n),
            "will",
            attack="melee",
        )
        for n, grade in enumerate(_WOUNDS, 1)
    ),
    Spell("acid arrow", 2, "2d4 acid", attack="ranged", rider="more in later rounds"),
    Spell("flaming sphere", 2, f"2d6 fire, {_SQUARE}", save="ref", half=False),
    Spell("scorching ray", 2, "4d6 fire", attack="ranged", rays=Scale(every=4, ahead=1, most=3)),
    Spell("sound burst", 2, "1d8 sonic, 10-ft. radius", rider="stun"),
    Spell("call lightning", 3, f"3d6 electricity, {_SQUARE}", save="ref"),
    Spell("fireball", 3, "{}d6 fire, 20-ft. radius", _level(10), "ref"),
    Spell("lightning bolt", 3, "{}d6 electricity, 120-ft. line", _level(10), "ref"),
    Spell("searing light", 3, "{}d8 divine", (_HALF_LEVEL,), attack="ranged", rider="more to undead"),
    Spell("vampiric touch", 3, "{}d6 negative", (Scale(every=2, most=10),), attack="melee"),
    *(
        Spell(
            name,
            4,
            f"{{}}d8 divine, {area}, against {foes}",
            (_HALF_LEVEL,),
            "will",
            rider="more to outsiders",
        )
        for name, area, foes in _ALIGNED
    ),
    Spell("confusion", 4, "confuses, 15-ft. radius", save="will", half=False),
    Spell("ice storm", 4, "3d6 bludgeoning plus 2d6 cold, 20-ft. radius"),
    Spell("shout", 4, "5d6 sonic, 30-ft. cone, harms objects", save="fort"),
    Spell("call lightning storm", 5, f"5d6 electricity, {_SQUARE}", save="ref"),
    Spell("cone of cold", 5, "{}d6 cold, 60-ft. cone", _level(15), "ref"),
    Spell(
        "flame strike",
        5,
        "{}d6 fire plus {}d6 divine, 10-ft. radius",
        (Scale(every=2, ahead=1, most=8), Scale(every=2, most=7)),
        "ref",
    ),
    Spell("slay living", 5, _SLAYS, (Scale(),), "fort", half=False),
    Spell(
        "chain lightning",
        6,
        "{}d6 electricity, auto, hits {}, first twice",
        (Scale(every=2, most=10), Scale(base=1, most=21)),
        "ref",
    ),
    Spell(
        "disintegrate",
        6,
        f"{{}}d6, {_ONE}, harms objects",
        (Scale(base=-5, step=2, most=35),),
        "fort",
        half=False,
        on_save="5d6",
        attack="ranged",
    ),
    Spell("freezing sphere", 6, "{}d6 cold, 10-ft. radius", _level(15), "ref"),
    Spell("harm", 6, f"{{}} negative, {_ONE}", (Scale(step=10, most=150),), "will", attack="melee"),
    Spell("delayed blast fireball", 7, "{}d6 fire, 20-ft. radius", _level(20), "ref"),
    Spell("destruction", 7, "kills, hits 1, 10d6 on a save", save="fort", half=False),
    Spell("finger of death", 7, _SLAYS, _level(25), "fort", half=False),
    Spell("fire storm", 7, "{}d6 fire, area, hits about {}", (Scale(most=20), Scale(step=2)), "ref"),
    Spell("horrid wilting", 8, "{}d6, 30-ft. radius", _level(20), "fort"),
    Spell("polar ray", 8, "{}d6 cold", _level(25), attack="ranged"),
    Spell("sunburst", 8, "6d6, 80-ft. radius", save="ref", rider="more to undead"),
    Spell("meteor swarm", 9, "24d6 fire, 40-ft. radius", save="ref"),
    Spell("wail of the banshee", 9, "kills, hits {}", (Scale(),), "fort", half=False),
)


def _death(name: str, on_save: str, rest: str, *scales: Scale, attack: str = "") -> Spell:
    """Pathfinder's deal damage. The two parts average what a failed save takes."""
    effect = f"{rest}, {_ONE}, {_DEATH}"
    return replace(_DND35[name], effect=effect, on_save=on_save, scales=scales, attack=attack)


_PATHFINDER = _table(
    *_DND35.values(),
    replace(_DND35["flaming sphere"], effect=f"3d6 fire, {_SQUARE}"),
    _death("slay living", "3d6+{}", "9d6", Scale(), attack="melee"),
    replace(
        _DND35["chain lightning"],
        effect="{}d6 electricity, auto, hits {}",
        scales=(Scale(most=20), Scale(base=1, most=21)),
        rider="a lower DC after the first",
    ),
    replace(_DND35["freezing sphere"], effect="{}d6 cold, 40-ft. radius"),
    _death("destruction", "10d6", "{}", Scale(base=-35, step=10)),
    _death("finger of death", "3d6+{}", "{}", Scale(), Scale(base=-10, step=9)),
    replace(
        _DND35["wail of the banshee"],
        effect=f"{{}}, auto, hits {{}}, {_DEATH}",
        scales=(Scale(step=10), Scale()),
    ),
)

_CANTRIP = Scale(base=1, every=6, ahead=1, most=4)  # more dice at levels 5, 11 and 17
_DND5E = _table(
    Spell("acid splash", 0, f"{{}}d6 acid, {_ONE}", (_CANTRIP,), "ref", half=False),
    Spell("chill touch", 0, "{}d8 necrotic", (_CANTRIP,), attack="ranged"),
    Spell("eldritch blast", 0, "1d10 force", attack="ranged", rays=_CANTRIP),
    Spell("fire bolt", 0, "{}d10 fire", (_CANTRIP,), attack="ranged"),
    Spell("poison spray", 0, f"{{}}d12 poison, {_ONE}", (_CANTRIP,), "fort", half=False),
    Spell("produce flame", 0, "{}d8 fire", (_CANTRIP,), attack="ranged"),
    Spell("ray of frost", 0, "{}d8 cold", (_CANTRIP,), attack="ranged"),
    Spell("sacred flame", 0, f"{{}}d8 radiant, {_ONE}", (_CANTRIP,), "ref", half=False),
    Spell("shocking grasp", 0, "{}d8 lightning", (_CANTRIP,), attack="melee"),
    Spell("vicious mockery", 0, f"{{}}d4 psychic, {_ONE}", (_CANTRIP,), "will", half=False),
    Spell("burning hands", 1, "{}d6 fire, 15-ft. cone", _slot(3), "ref"),
    Spell("guiding bolt", 1, "{}d6 radiant", _slot(4), attack="ranged"),
    Spell("inflict wounds", 1, "{}d10 necrotic", _slot(3), attack="melee"),
    Spell("magic missile", 1, "{0}d4+{0} force, auto", _slot(3)),
    Spell("thunderwave", 1, "{}d8 thunder, 15-ft. cube", _slot(2), "fort"),
    Spell("acid arrow", 2, "{}d4 acid", _slot(4), attack="ranged", rider="more next round"),
    Spell("flaming sphere", 2, f"{{}}d6 fire, {_ONE}", _slot(2), "ref"),
    Spell("moonbeam", 2, "{}d10 radiant, 5-ft. radius", _slot(2), "fort"),
    Spell("scorching ray", 2, "2d6 fire", attack="ranged", rays=Scale(3)),
    Spell("shatter", 2, "{}d8 thunder, 10-ft. radius", _slot(3), "fort"),
    Spell("call lightning", 3, "{}d10 lightning, 5-ft. radius", _slot(3), "ref"),
    Spell("fireball", 3, "{}d6 fire, 20-ft. radius", _slot(8), "ref"),
    Spell("lightning bolt", 3, "{}d6 lightning, 100-ft. line", _slot(8), "ref"),
    Spell("spirit guardians", 3, "{}d8 radiant, 15-ft. radius", _slot(3), "will"),
    Spell("vampiric touch", 3, "{}d6 necrotic", _slot(3), attack="melee"),
    Spell("blight", 4, f"{{}}d8 necrotic, {_ONE}", _slot(8), "fort"),
    Spell("ice storm", 4, "{}d8 bludgeoning plus 4d6 cold, 20-ft. radius", _slot(2), "ref"),
    Spell("wall of fire", 4, "{}d8 fire, 60-ft. line", _slot(5), "ref"),
    Spell("cloudkill", 5, "{}d8 poison, 20-ft. radius", _slot(5), "fort"),
    Spell("cone of cold", 5, "{}d8 cold, 60-ft. cone", _slot(8), "fort"),
    Spell("flame strike", 5, "4d6 fire plus {}d6 radiant, 10-ft. radius", _slot(4), "ref"),
    Spell("insect plague", 5, "{}d10 piercing, 20-ft. radius", _slot(4), "fort"),
    Spell("blade barrier", 6, "6d10 slashing, 100-ft. line", save="ref"),
    Spell("chain lightning", 6, "10d8 lightning, auto, hits {}", _slot(4), "ref"),
    Spell("circle of death", 6, "{}d6 necrotic, 60-ft. radius", _slot(8, 2), "fort"),
    Spell("disintegrate", 6, f"{{}}d6+40 force, {_ONE}", _slot(10, 3), "ref", half=False),
    Spell("harm", 6, f"14d6 necrotic, {_ONE}", save="fort"),
    Spell("sunbeam", 6, "6d8 radiant, 60-ft. line", save="fort"),
    Spell("finger of death", 7, f"7d8+30 necrotic, {_ONE}", save="fort"),
    Spell("fire storm", 7, "7d10 fire, area, hits about 10", save="ref"),
    Spell("sunburst", 8, "12d6 radiant, 60-ft. radius", save="fort"),
    Spell("meteor swarm", 9, "20d6 fire plus 20d6 bludgeoning, area, hits about 204", save="ref"),
    # These are in the 2024 document alone.
    Spell("ray of sickness", 1, "{}d8 poison", _slot(2), attack="ranged"),
    Spell("mind spike", 2, f"{{}}d8 psychic, {_ONE}", _slot(3), "will"),
    Spell("vitriolic sphere", 4, "{}d4 acid, 20-ft. radius", _slot(10, 2), "ref", rider="more next round"),
)

# The spells to which the 2024 rules give other numbers.
REVISED_5E = _table(
    replace(_DND5E["chill touch"], effect="{}d10 necrotic", attack="melee"),
    replace(_DND5E["acid splash"], effect="{}d6 acid, 5-ft. radius"),
    Spell("poison spray", 0, "{}d12 poison, range 30", (_CANTRIP,), attack="ranged"),
    replace(_DND5E["produce flame"], effect="{}d8 fire, range 60"),
    replace(_DND5E["vicious mockery"], effect=f"{{}}d6 psychic, {_ONE}"),
    Spell("inflict wounds", 1, f"{{}}d10 necrotic, {_ONE}", _slot(2), "fort"),
    replace(_DND5E["ice storm"], effect="{}d10 bludgeoning plus 4d6 cold, 20-ft. radius"),
    Spell("flame strike", 5, "{0}d6 fire plus {0}d6 radiant, 10-ft. radius", _slot(5), "ref"),
    replace(_DND5E["blade barrier"], effect="6d10 force, 100-ft. line"),
    replace(_DND5E["circle of death"], effect="{}d8 necrotic, 60-ft. radius"),
)

# A cantrip has rank 1 here, and is heightened like any other spell.
_PERSISTENT = "persistent damage"
_PF2E = _table(
    Spell("caustic blast", 1, "{}d8 acid, 5-ft. radius", _slot(1, every=2), "ref"),
    Spell("daze", 1, f"{{}}d6 mental, {_ONE}", _slot(1, every=2), "will"),
    Spell("divine lance", 1, "{}d4 spirit", _slot(2), attack="ranged"),
    Spell("electric arc", 1, "{}d4 electricity, auto, hits 2", _slot(2), "ref"),
    Spell("frostbite", 1, f"{{}}d4 cold, {_ONE}", _slot(2), "fort"),
    Spell("gouging claw", 1, "{}d6 slashing", _slot(2), attack="melee", rider=_PERSISTENT),
    Spell("ignition", 1, "{}d4 fire", _slot(2), attack="ranged"),
    Spell("needle darts", 1, "{}d4 piercing", _slot(3), attack="ranged"),
    Spell("telekinetic projectile", 1, "{}d6 bludgeoning", _slot(2), attack="ranged"),
    Spell("void warp", 1, f"{{}}d4 void, {_ONE}", _slot(2), "fort"),
    Spell("breathe fire", 1, "{}d6 fire, 15-ft. cone", _slot(2, 2), "ref"),
    Spell("force barrage", 1, "{0}d4+{0} force, auto", _slot(3, 3, every=2)),  # with three actions
    Spell("grim tendrils", 1, "{}d4 void, 30-ft. line", _slot(2, 2), "fort", rider=_PERSISTENT),
    Spell("harm", 1, f"{{}}d8 void, {_ONE}", _slot(1), "fort"),
    Spell("hydraulic push", 1, "{}d6 bludgeoning", _slot(3, 2), attack="ranged"),
    Spell("pummeling rubble", 1, "{}d4 bludgeoning, 15-ft. cone", _slot(2, 2), "ref"),
    Spell("shocking grasp", 1, "{}d12 electricity", _slot(2), attack="melee"),
    Spell("thunderstrike", 1, f"{{0}}d12 electricity plus {{0}}d4 sonic, {_ONE}", _slot(1), "ref"),
    Spell("acid arrow", 2, "{}d8 acid", _slot(3, 2, every=2), attack="ranged", rider=_PERSISTENT),
    Spell("blazing bolt", 2, "{}d6 fire", _slot(4, 2), attack="ranged", rays=Scale(3, 0)),
    Spell("noise blast", 2, "{}d10 sonic, 10-ft. radius", _slot(2), "fort"),
    Spell("crashing wave", 3, "{}d6 bludgeoning, 30-ft. cone", _slot(6, 2), "ref"),
    Spell("fireball", 3, "{}d6 fire, 20-ft. radius", _slot(6, 2), "ref"),
    Spell("holy light", 3, "{}d6 fire", _slot(5, 2), attack="ranged", rider="more to the unholy"),
    Spell("lightning bolt", 3, "{}d12 electricity, 120-ft. line", _slot(4), "ref"),
    Spell("vampiric feast", 3, f"{{}}d6 void, {_ONE}", _slot(6, 2), "fort"),
    Spell("divine wrath", 4, "{}d10 spirit, 20-ft. radius", _slot(4), "fort", basic=False),
    Spell("ice storm", 4, "{0}d8 bludgeoning plus {0}d8 cold, 20-ft. radius", _slot(2, every=2), "ref"),
    Spell("cone of cold", 5, "{}d6 cold, 60-ft. cone", _slot(12, 2), "ref"),
    Spell("divine immolation", 5, "{}d6 fire, 20-ft. radius", _slot(6), "ref", rider=_PERSISTENT),
    Spell("flame strike", 5, "{}d6 fire, 10-ft. radius", _slot(8, 2), "ref"),
    Spell("howling blizzard", 5, "{}d6 cold, 60-ft. cone", _slot(10, 2), "ref"),
    Spell("chain lightning", 6, "{}d12 electricity, auto, hits about 10", _slot(8), "ref"),
    Spell("spirit blast", 6, f"{{}}d6 spirit, {_ONE}", _slot(16, 2), "fort"),
    Spell("vampiric exsanguination", 6, "{}d6 void, 30-ft. cone", _slot(12, 2), "fort"),
    Spell("eclipse burst", 7, "{0}d10 cold plus {0}d4 void, 60-ft. radius", _slot(8), "ref"),
    Spell("execute", 7, f"{{}} void, {_ONE}", _slot(70, 10), "fort"),
    Spell("sunburst", 7, "{}d10 fire, 60-ft. radius", _slot(8), "ref", rider="more to undead"),
    Spell("arctic rift", 8, "{}d8 cold, 120-ft. line", _slot(12), "fort"),
    Spell("polar ray", 8, "{}d8 cold", _slot(10, 2), attack="ranged"),
    Spell(
        "falling stars",
        9,
        "{}d6 fire, area, hits about 204",
        _slot(14, 2),
        "ref",
        rider="more at the centres",
    ),
)
# The names from before the remaster, where the numbers are the same.
_OLDER_NAMES = {
    "breathe fire": "burning hands",
    "force barrage": "magic missile",
    "blazing bolt": "scorching ray",
    "noise blast": "sound burst",
    "holy light": "searing light",
    "vampiric feast": "vampiric touch",
    "execute": "finger of death",
    "falling stars": "meteor swarm",
}
_PF2E |= {older: replace(_PF2E[name], name=older) for name, older in _OLDER_NAMES.items()}

SPELL_LISTS = {"3.5": _DND35, "Pathfinder": _PATHFINDER, "5e": _DND5E, "Pathfinder 2e": _PF2E}
