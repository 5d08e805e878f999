"""Random battles and table edits, dense enough that the abilities keep meeting each other."""

from dataclasses import replace
from fractions import Fraction

from battlesheet.engine.round import log
from battlesheet.engine.round.field import Field
from battlesheet.engine.round.playing import apply, play_round
from battlesheet.model import (
    Battle,
    Feats,
    Group,
    Orders,
    Role,
    Settings,
    Size,
    Stance,
)
from battlesheet.model.rules import RULE_SETS
from battlesheet.workbook.inputs import EFFECT, INPUT_SHEETS, LABELLED, NUMBERED, cell_types, inputs_on
from tests.workbook.chance_stats import ChanceStats

IDS = ("A", "B", "3", "no", "Orc*", ">5", "=1+1", "#N/A", "x?", "~")
JUNK = (None, "lots", -7, 1e15, 2.5, " ", 46085)  # not TRUE, which LibreOffice holds as the number 1


class Chance(ChanceStats):
    has_ground = False

    def group(self, group_id, side, ids):
        role = self.choice((Role.TROOPS,) * 4 + tuple(Role))
        count = self.choice((1, 2, 7, 12, 90)) if role is Role.TROOPS else self.choice((1, 1, 3))
        names = self.sample(("bite", "bow*", "2", "Big Axe"), self.choice((0, 1, 1, 2, 3)))
        feats = (self.maybe(self.randint(0, 3), 0) for _ in range(3))
        return Group(
            group_id,
            f"The {group_id}",
            side,
            hp=(hp := self.randint(1, 45)),
            count=count,
            start=count,
            role=role,
            big=self.maybe(True, False),
            reserve=self.random() < 0.08,
            arrives=self.maybe(self.choice((None, None, 2, 3))),
            morale=self.maybe(Fraction(self.randint(0, 3), 4)),
            tags=self.tags(hp),
            speed=self.maybe(self.choice((0, 20, 30, 50))),
            size=self.maybe(self.choice(list(Size)), Size.MEDIUM),
            fly_speed=self.choice((0, 0, 0, 0, 60)),
            front=self.choice((None,) * 6 + (0, 5, 10)) if self.has_ground else None,
            behind=self.choice((0, 0, 0, 15, 60)) * self.has_ground,
            defences=self.defences(),
            feats=Feats(
                *feats, self.maybe(True, False), self.maybe(self.randint(1, 2), 0), self.random() < 0.8
            ),
            attacks=tuple(map(self.attack, names)),
            orders=Orders(
                attack=self.choice([*names, "auto"] if names else [""]),
                stance=self.choice((Stance.USUAL,) * 4 + tuple(Stance)) if self.has_ground else Stance.USUAL,
                target=self.choice(ids),
                second=self.maybe(self.choice(names or [""]), ""),
                second_target=self.maybe(self.choice(ids), ""),
                share=Fraction(self.randint(1, 4), 4),
            ),
        )

    def battle(self):
        self.has_ground = self.random() < 0.6
        ids = self.sample(IDS, self.randint(2, 7))
        sides = sorted(self.choice(("Blue", "Green", "Red", "Red", "White")) for _ in ids)
        groups = [
            self.group(group_id, side, ids + sides[::2]) for group_id, side in zip(ids, sides, strict=True)
        ]
        if self.flag():
            whole = groups.pop()
            groups += (replace(whole, id=f"{whole.id}{n}", part_of=whole.id) for n in (1, 2))
        settings = Settings(
            self.choice(list(RULE_SETS)), self.flag(), self.flag(), self.flag(), self.random() < 0.2, rounds=3
        )
        allies = tuple(self.sample(sorted(set(sides)), min(2, len(set(sides)))))
        settings = replace(
            settings,
            overkill_lost=self.flag(),
            auto_retarget=self.random() < 0.7,
            alliances=(allies,) if len(set(sides)) > 2 and self.flag() else (),
            spares=min(self.choice((0, 1, 1, 2)), 4 // len(set(sides))),  # each has every formula
            distance=self.choice((None, 0, 15, 25, 45, 90, 205)) if self.has_ground else None,
            **{name: self.random() < 0.8 for name in ("limited_room", "areas_wound", "auto_flight")},
            known_effects=len(groups) % 3 > 0,
        )
        return Battle("Chance", settings, tuple(groups))

    def played(self, battle):
        """After some of its rounds."""
        field = Field(battle)
        for _ in range(self.choice((0, 1, 2, 3))):
            field = apply(field, play_round(field))
        return field.battle

    def entry(self, declared, names):
        """Something that the input accepts. `names` are ids and attacks."""
        kind = declared.kind
        if isinstance(kind, cell_types.Choice):
            return self.choice(list(kind.meanings)) or None
        if declared is EFFECT:
            return self.choice((None, "Banner", "bless", "Prayer", "Haste", "Slow", "Frightened"))
        if isinstance(kind, cell_types.BonusCell):
            return self.choice((None, None, 0, 2, -3, "+1", "+1d4", "-d6", "2d8"))
        if isinstance(kind, cell_types.Text):
            return self.choice([None, *names])
        if isinstance(kind, cell_types.DamageText):
            return self.choice(("1d8+2", "2D6", "7", "1d4 - 1", "5d7+0"))
        if isinstance(kind, cell_types.DiceText):
            return self.choice((str(self.dice()) or None, "5d7", "2D6"))
        if isinstance(kind, cell_types.ResistanceCell):
            return self.choice((None, "half", "Immune", 3, 40))
        if isinstance(kind, cell_types.AnyMark):
            return "x"
        if declared.path[-1] in ("round", "first_round", "rounds", "arrives", "back_in"):
            return self.randint(1, 4)
        if kind.most == 1:
            return self.choice((0, 0.25, 0.7, 1))
        if kind.whole:
            return self.randint(max(kind.least, -4), min(kind.most, self.choice((3, 20))))
        return max(kind.least, self.choice((0, 1.5, -12, 33, self.randint(1, 200), self.randint(1, 60))))

    def edit(self, sheets, battle, *, junk=0.0, edits=25):
        """Type into so many input cells, and junk into that share of them. Then fill some blank rows."""
        spares = [key for key in sheets.rows("Battle") if key.startswith("Spare")]
        names = [
            name for g in battle.groups for name in (g.id, g.part_of, g.name.upper(), g.label, g.side) if name
        ]
        attacks = [attack.name for group in battle.groups for attack in group.attacks]
        tops = {
            name: next(iter(sheets.headers(name).values())).row
            for name in INPUT_SHEETS
            if name not in LABELLED
        }

        def fill(cell, faults=junk):
            page = cell.parent
            if cell.row < tops.get(page.title, 99):
                declared = inputs_on("Matchups" if page.title == "Matchups" else "Settings")[
                    cell.offset(column=-1).value
                ]
            else:
                declared = inputs_on(page.title)[page.cell(tops[page.title], cell.column).value]
            choices = {
                "attack": [*attacks, "Auto"],
                "second": attacks,
                "foe": [*names, *spares, log.IN_RESERVE, log.FLED, log.ROUTED, log.NO_FOE],
                "used": [*attacks, *(f"{name} 3/4; {name} 1/4" for name in attacks)],
            }.get(declared.path[-1], names + spares)
            cell.value = self.choice(JUNK) if self.random() < faults else self.entry(declared, choices)
            if declared is EFFECT and cell.value == 1e15:  # each program spells it in its own way
                cell.value = 15
            if isinstance(cell.value, str):
                cell.data_type = "s"

        cells = [cell for cell in sheets.inputs() if cell.parent.title not in NUMBERED]
        for cell in self.sample(cells, min(edits, len(cells))):
            fill(cell)
        for sheet in NUMBERED:
            for row in list(sheets.page(sheet).iter_rows(min_row=tops[sheet] + 1))[: self.choice((0, 2, 6))]:
                for cell in (each for each in row if not each.protection.locked and self.random() < 0.75):
                    fill(cell, junk / 3)
        for key in (each for each in spares if self.flag()):
            own = (
                "Like",
                "Like",
                "New HP",
                "Detached",
                "New name",
                "New damage",
                "New bonus",
                "New AC",
                "Target",
            )
            for header in ("Count", *self.sample(own, 5)):
                fill(sheets.cell("Battle", key, header), junk / 3)
