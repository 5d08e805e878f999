"""Each group's defences and feats, as a blow meets them."""

from collections.abc import Callable

from battlesheet.engine.blow.parts import ALIGNMENT_TAGS, PRECISION
from battlesheet.model import SAVES, Group
from battlesheet.workbook import inputs
from battlesheet.workbook.grid.formulas import CHOOSE, IF, MAX, OR
from battlesheet.workbook.working.blow_facts import BlowFacts, weak_qualities
from battlesheet.workbook.working.frame import Frame
from battlesheet.workbook.working.in_force import InForce
from battlesheet.workbook.working.part_facts import resistance_clauses

_NO_TOUCH = -9999


class GroupStats:
    def __init__(self, frame: Frame, clean: InForce, blows: BlowFacts) -> None:
        table, about = frame.working, frame.about_groups
        ac, touch, bonus = clean(inputs.AC), clean(inputs.TOUCH, _NO_TOUCH), clean(inputs.AC_BONUS)
        self.ac = table.step("Total AC", ac + bonus)
        self.touch = table.step("Total touch AC", IF(touch.equals(_NO_TOUCH), ac, touch) + bonus)
        self.dr = clean(inputs.DR)
        self.dr_clause = about("DR clause", lambda group: blows.overcomes.place(group.defences.dr_unless))
        self.kind = about("Kind", blows.kind_of)
        self.alignment = about("Alignment", lambda group: blows.aligned.place(group.tags & ALIGNMENT_TAGS))
        self.stopped_by = clean.about_regeneration("What stops its regeneration", blows.stopped_by)

        def clause(name: str) -> Callable[[Group], int]:
            return lambda group: blows.parts[0].resisted.place(resistance_clauses(group, name))

        names = (*blows.types, *blows.classes)
        self.resistances = {name: clean(inputs.RESIST[name]) for name in names}
        self.resistance_clauses = {name: about(f"Resist {name} clause", clause(name)) for name in names}
        self.vulnerable = {name: clean(inputs.VULNERABLE[name]) for name in blows.types}
        self.weaknesses = {name: clean(inputs.WEAKNESS[name]) for name in names}
        self.weak_to = about("Weak to", lambda group: blows.weak_to.place(weak_qualities(group)))
        guards = OR(clean(inputs.RESIST[PRECISION]).differs(0), clean(inputs.WEAKNESS[PRECISION]) > 0)
        self.guards_precision = table.step("Meets precision by itself", guards)
        self.saves = [clean(inputs.SAVE[name]) for name in SAVES]
        self.simple = {name: clean(declared) for name, declared in inputs.SIMPLE.items()}
        self.fortified = table.step(
            "Fortified", IF(clean(inputs.IMMUNE_CRITICALS), 1, self.simple["fortification"])
        )
        self.evasion, self.immune_fortitude = clean(inputs.EVASION), clean(inputs.IMMUNE_FORTITUDE)
        self.swarm, self.incorporeal = clean(inputs.SWARM), clean(inputs.INCORPOREAL)
        self.immune_death, self.immune_mind = clean(inputs.IMMUNE_DEATH), clean(inputs.IMMUNE_MIND)

        self.takes_sneak = about("Takes sneak dice", lambda group: group.defences.takes_sneak)
        self.magic_resistance, self.spell_resistance = (
            clean(inputs.MAGIC_RESISTANCE),
            clean(inputs.SPELL_RESISTANCE),
        )
        self.undead_fortitude, self.reckless = clean(inputs.UNDEAD_FORTITUDE), clean(inputs.RECKLESS)
        cover = clean(inputs.COVER)
        self.cover_to_ac = table.step("Cover to AC", CHOOSE(cover + 1, 0, *frame.rules.cover_to_ac))
        self.cover_to_saves = table.step("Cover to saves", CHOOSE(cover + 1, 0, *frame.rules.cover_to_saves))

        effects, dice = clean.effects, clean.bonus_dice
        self.reflex_advantage = effects.gives("reflex_advantage")
        self.actions_lost = table.step("Actions lost", MAX(0, 0 - effects.total("extra_blows")))
        to_hit, damage, saves = map(effects.dice, ("to_hit", "damage_bonus", "save_bonus"))
        self.to_hit_dice = dice.on_checks(table, "Dice to hit", to_hit)
        self.damage_dice = dice.on_damage(table, "Dice on damage", damage)
        self.save_dice = dice.on_checks(table, "Dice on saves", saves)

        trained = clean(inputs.TRAINED)
        self.offence = table.step("Offence", 1 + 0.05 * (clean(inputs.OFFENSIVE) * trained))
        self.defence = table.step("Defence", MAX(0, 1 - 0.05 * (clean(inputs.DEFENSIVE) * trained)))
        self.moved = clean(inputs.MOVED)
        self.cleave = clean(inputs.CLEAVE)
        self.advantage = table.step("Advantage", clean(inputs.ADVANTAGE) * frame.rules.has_advantage)
