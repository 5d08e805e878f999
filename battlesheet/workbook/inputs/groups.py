"""The inputs on Groups."""

from battlesheet.engine.blow.parts import DAMAGE_NAMES, save_of
from battlesheet.model import ENERGY_TYPES, PHYSICAL_TYPES, SAVES, Cover, limits
from battlesheet.model.defences import SIMPLE_DEFENCES
from battlesheet.workbook.inputs import cell_types
from battlesheet.workbook.inputs.cell_types import MARK, YES_OR_NO, Choice, Number
from battlesheet.workbook.inputs.declaring import GROUPS, any_blow, declarer, if_used

_groups = declarer(GROUPS)
_STAT = Number(-limits.BONUS, limits.BONUS, required=True)
_SHARE = Number(0, 1, whole=False, format="0%")
_FEATS = Number(0, limits.FEATS)

HP = _groups("HP each", "hp", Number(1, limits.HP, required=True), "One member's hit points.")
AC = _groups("AC", "defences.ac", _STAT, "Armor class.")
TOUCH = _groups("Touch", "defences.touch", Number(-limits.BONUS, limits.BONUS, blank=None), "Empty uses AC.")
DR = _groups(
    "DR",
    "defences.dr",
    Number(0, limits.BONUS, always_written=True, format='0;-0;"–"'),
    "Comes off the physical damage of each hit.",
)
RESIST = {
    name: _groups(
        f"Resist {name}",
        f"defences.resistances.{name}",
        cell_types.ResistanceCell(),
        "An amount, half or immune.",
        any_blow(lambda blow, name=name: name in (each.damage_type for each in (blow, *blow.extras)))  # type: ignore[misc]
        if name in ENERGY_TYPES
        else if_used,
    )
    for name in DAMAGE_NAMES
}
VULNERABLE = {
    name: _groups(f"Vulnerable to {name}", f"defences.vulnerable.{name}", MARK, "Yes or empty.", if_used)
    for name in PHYSICAL_TYPES + ENERGY_TYPES
}
WEAKNESS = {
    name: _groups(
        f"Weakness to {name}",
        f"defences.weaknesses.{name}",
        Number(0, limits.BONUS, blank=None),
        "Added to each hit of such damage.",
        if_used,
    )
    for name in DAMAGE_NAMES
}
SAVE = {
    name: _groups(
        f"{header} save",
        f"defences.saves.{name}",
        Number(-limits.BONUS, limits.BONUS, blank=None, format="+0;-0;+0"),
        "The save's bonus. Empty is +0.",
        any_blow(lambda blow, name=name: (save := save_of(blow)) and save.kind == name),  # type: ignore[misc]
    )
    for name, header in zip(SAVES, ("Fort/Con", "Ref/Dex", "Will/Wis", "Str", "Int", "Cha"), strict=True)
}
IMMUNE_CRITICALS = _groups("Immune to criticals", "defences.immune_criticals", MARK, "Yes or empty.", if_used)
IMMUNE_DEATH = _groups(
    "Immune to death", "defences.immune_death", MARK, "Stops quick kills and death spells.", if_used
)
IMMUNE_MIND = _groups("Immune to mind effects", "defences.immune_mind", MARK, "Yes or empty.", if_used)
IMMUNE_FORTITUDE = _groups(
    "Immune to Fortitude effects",
    "defences.immune_fortitude",
    MARK,
    "Stops what allows a Fortitude save, unless it harms objects.",
    if_used,
)
SWARM = _groups("Vulnerable to areas", "defences.swarm", MARK, "Yes for a swarm.", if_used)
INCORPOREAL = _groups("Incorporeal", "defences.incorporeal", MARK, "Yes or empty.", if_used)
COVER = _groups(
    "Cover",
    "defences.cover",
    Choice("Cover", dict(zip(Cover, (("", "none", "no"), ("half",), ("three-quarters",)), strict=True))),
    "Half, three-quarters or empty. It counts against missiles and areas.",
    if_used,
)
MAGIC_RESISTANCE = _groups(
    "Magic Resistance",
    "defences.magic_resistance",
    MARK,
    "Yes for advantage on saves against magic.",
    if_used,
)
SPELL_RESISTANCE = _groups(
    "Spell resistance",
    "defences.spell_resistance",
    Number(0, limits.BONUS),
    "It meets the spells whose caster level is known.",
    if_used,
)
UNDEAD_FORTITUDE = _groups(
    "Undead Fortitude", "defences.undead_fortitude", MARK, "Yes if a Con save can keep it standing.", if_used
)
RECKLESS = _groups(
    "Reckless",
    "defences.reckless",
    MARK,
    "Yes for advantage on its melee blows, and on all against it.",
    if_used,
)
SIMPLE = {
    each.name: _groups(each.heading, f"defences.{each.name}", _SHARE, each.help, if_used)
    for each in SIMPLE_DEFENCES
}
REGENERATION = _groups(
    "Regeneration",
    "defences.regeneration",
    Number(0, limits.BONUS),
    "Restored to each survivor a round.",
    if_used,
)
OFFENSIVE = _groups("Offensive feats", "feats.offensive", _FEATS, "Each adds 5% to damage dealt.", if_used)
DEFENSIVE = _groups("Defensive feats", "feats.defensive", _FEATS, "Each takes 5% off damage taken.", if_used)
MOVEMENT = _groups("Movement feats", "feats.movement", _FEATS, "Each allows a Shift of 5 feet.", if_used)
TRAINED = _groups(
    "Trained",
    "feats.trained",
    YES_OR_NO,
    "No switches off offensive, defensive and movement feats.",
    lambda battle: any(g.feats.offensive or g.feats.defensive or g.feats.movement for g in battle.groups),
)
CLEAVE = _groups(
    "Cleave",
    "feats.cleave",
    MARK,
    "Yes if a melee kill, or in Pathfinder a hit, earns one more blow.",
    if_used,
)
EVASION = _groups("Evasion", "feats.evasion", cell_types.EVASION, "Evasion, improved or empty.", if_used)
