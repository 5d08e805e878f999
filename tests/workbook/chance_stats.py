"""Random attacks and defences, dense enough that the abilities keep meeting each other."""

from dataclasses import replace
from fractions import Fraction
from random import Random

from battlesheet.model import (
    PHYSICAL_TYPES,
    Attack,
    Blow,
    Cover,
    Defences,
    Dice,
    Extra,
    Kind,
    Recharge,
    Resistance,
    Save,
    When,
)
from battlesheet.model.defences import DAMAGE_CLASSES

TYPES = ("slashing", "piercing", "fire", "cold", "negative")
QUALITIES = ("magic", "silver", "good", "ghost touch")


class ChanceStats(Random):
    """`richness` is the chance of each ability, so that some battles have none and fold their formulas."""

    def __init__(self, seed):
        super().__init__(seed)
        self.richness = self.choice((0, 0.15, 0.35, 0.6))

    def maybe(self, value, otherwise=None):
        return value if self.random() < self.richness else otherwise

    def seldom(self, value, otherwise=None):
        return self.maybe(self.maybe(value, otherwise), otherwise)

    def when(self):
        return self.maybe(self.choice((When.ALWAYS, When.ALLY, When.CHARGE)), When.ALWAYS)

    def amount(self):
        return Extra(self.dice(), self.randint(0, 4))

    def flag(self):
        return self.random() < 0.5

    def some(self, choices):
        return frozenset(each for each in choices if self.maybe(True))

    def tags(self, number):
        """`number` picks the alignment."""
        return self.some(["orc"]) | ({"good"}, {"neutral"}, {"evil"}, set())[number % 4]

    def dice(self):
        return Dice(self.randint(1, 3), self.choice((2, 3, 4, 6, 8, 12))) if self.random() < 0.9 else Dice()

    def save(self):
        half = self.flag()
        return Save(
            self.choice(("ref", "fort", "will")),
            self.randint(5, 28),
            half,
            self.maybe(self.flag(), False),
            basic=half and self.flag(),
        )

    def clause(self):
        return tuple(filter(None, (self.some(QUALITIES), self.some(QUALITIES))))

    def blow(self, kind):
        weapon = self.choice(("sword", "claw"))
        if kind is Kind.ESTIMATE:
            share = Fraction(self.randint(0, 10), 10)
            return Blow(weapon, kind, least=self.randint(0, 9), most=self.randint(10, 60), chance=share)
        hits = self.maybe(self.randint(1, 6))
        magic = {"magical": self.flag(), "caster_level": self.maybe(self.randint(1, 12))}
        if kind in (Kind.KILL, Kind.MIND):
            on_save = self.amount() if kind is Kind.KILL and hits else None
            save = replace(self.save(), half=False, basic=False)
            return Blow(weapon, kind, save=save, hits=hits, on_save=on_save, **magic)
        types = (None, *TYPES)
        extras = [
            self.maybe(Extra(self.dice(), self.randint(0, 2), self.choice(types), when=self.when()))
            for _ in range(2)
        ]
        extras.append(self.maybe(Extra(self.dice(), damage_type=self.choice(types), versus="orc")))
        extras.append(self.maybe(self.maybe(Extra(Dice(1, self.randint(3, 8)), subtracted=True))))
        extras.append(self.seldom(Extra(self.dice(), damage_type=self.choice(types), save=self.save())))
        if kind is Kind.WEAPON:
            extras.append(self.maybe(Extra(self.dice(), sneak=True, when=self.when())))
            extras.append(
                self.maybe(Extra(self.dice(), self.randint(0, 1), self.choice(types), on_critical=True))
            )
        blow = Blow(
            weapon,
            kind,
            times=self.choice((1, 1, 2)),
            dice=self.dice(),
            modifier=self.randint(-4, 7),
            damage_type=self.maybe(self.choice(TYPES)),
            qualities=self.some((*QUALITIES, "death")),
            extras=tuple(filter(None, extras)),
            spell=self.maybe(self.flag(), False),
            bloodied=self.seldom(self.amount()),
            **magic,
        )
        if kind is Kind.WEAPON:
            return replace(
                blow,
                bonus=self.randint(-3, 22),
                threat=self.choice((20, 19, 15)),
                multiplier=self.randint(2, 4),
                touch=self.maybe(True, False),
                advantage=self.seldom(self.choice(list(When)), When.NEVER),
                rend=self.seldom(replace(self.amount(), damage_type=self.choice(types))),
                fatal=self.seldom(10, 0),
                **(
                    self.missile()
                    if self.flag()
                    else {"charge": self.maybe(2, 1), "brace": self.maybe(True, False)}
                ),
            )
        against = "evil" if blow.magical and blow.modifier % 2 else ""
        return replace(
            blow, save=self.maybe(self.save()), hits=hits if kind is Kind.AREA else None, against=against
        )

    def missile(self):
        return {
            "ranged": True,
            "range": self.maybe(self.choice((10, 30, 100))),
            "thrown": self.flag(),
            "volley": self.seldom(30, 0),
            "reload": self.seldom(1, 0),
        }

    def attack(self, name):
        kind = self.maybe(self.choice(list(Kind)), Kind.WEAPON)
        blows = [self.blow(kind)]
        if kind is Kind.AUTO and blows[0].modifier > 2:
            blows = [replace(blows[0], hits=blows[0].modifier - 2, first_twice=True)]
        if not blows[0].takes_hits:
            others = self.choice((0, 0, 1, 2, 9 if self.random() < 0.2 else 0))
            blows += (self.blow(self.maybe(Kind.AUTO, Kind.WEAPON)) for _ in range(others))
        uses = self.maybe(self.randint(1, 3))
        spent = Fraction(self.randint(0, 8), 4) if uses else Fraction(0)
        recharge = self.maybe(self.choice((None, Recharge(5), Recharge(dice=Dice(1, 2)))))
        return Attack(name, tuple(blows), uses, spent, self.maybe(self.flag(), False), recharge)

    def defences(self):
        def resistance():
            return self.choice((Resistance(), Resistance(immune=True), Resistance(self.randint(1, 10))))

        classes = [name for name in DAMAGE_CLASSES if self.seldom(self.flag())]
        resisted, weak, vulnerable = (self.maybe(PHYSICAL_TYPES, ()) for _ in range(3))
        return Defences(
            ac=self.randint(8, 28),
            touch=self.maybe(self.randint(5, 15)),
            saves={kind: self.randint(-2, 14) for kind in sorted(self.some(("ref", "fort", "will")))},
            dr=self.maybe(self.randint(1, 12), 0),
            dr_unless=self.clause(),
            resistances={name: resistance() for name in (*sorted(self.some(TYPES)), *classes, *resisted)},
            weaknesses={
                name: self.randint(1, 10)
                for name in (*TYPES, *DAMAGE_CLASSES, "silver", *weak)
                if name in weak or self.seldom(self.flag())
            },
            cover=self.maybe(self.choice(list(Cover)), Cover.NONE),
            takes_sneak=self.seldom(True, False),
            magic_resistance=self.seldom(True, False),
            spell_resistance=self.seldom(self.randint(8, 25), 0),
            undead_fortitude=self.seldom(True, False),
            reckless=self.seldom(True, False),
            resistances_unless={name: self.clause() for name in sorted(self.some((*TYPES[:2], "all")))},
            resistances_only={name: self.clause() for name in sorted(self.some(TYPES[:2]))},
            immune_fortitude=self.maybe(self.flag(), False),
            swarm=self.maybe(self.flag(), False),
            incorporeal=self.maybe(self.flag(), False),
            vulnerable=self.some(TYPES[1:3]).union(vulnerable),
            immune_criticals=self.maybe(self.flag(), False),
            immune_death=self.maybe(self.flag(), False),
            immune_mind=self.maybe(self.flag(), False),
            fortification=self.maybe(Fraction(self.randint(1, 3), 4), Fraction(0)),
            concealment=self.maybe(Fraction(1, 5), Fraction(0)),
            regeneration=self.maybe(self.randint(1, 6), 0),
        )
