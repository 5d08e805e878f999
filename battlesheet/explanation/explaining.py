"""The arithmetic of one attack against one target, step by step."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeVar

from battlesheet.engine.blow.attack import AttackResult, work_attack
from battlesheet.engine.blow.clash import Clash, Situation
from battlesheet.engine.round import ground
from battlesheet.engine.round.arithmetic import EXACT
from battlesheet.engine.round.damage import OrderResult, Victim, give_order
from battlesheet.engine.round.wounds import Hardiness, Ranks
from battlesheet.explanation.group_steps import damage_steps, room_steps, toll
from battlesheet.explanation.steps import attack_steps, number
from battlesheet.model import Attack, Group, Kind, Orders, Settings, Size, limits
from battlesheet.model.defences import SIMPLE_DEFENCES
from battlesheet.model.problems import Problem, near_miss, raise_errors
from battlesheet.model.rules import RULE_ALIASES, RULE_SETS
from battlesheet.notation.attacks import read_attacks
from battlesheet.notation.defences import read_defences
from battlesheet.notation.errors import NotationError
from battlesheet.notation.stats import read_feats, read_hp, read_tags
from battlesheet.notation.traits import with_traits
from battlesheet.notation.words import write_save_name
from battlesheet.roster.game import game_of_terms
from battlesheet.roster.values import feet

T = TypeVar("T")

ENDLESS = 10**30  # a target's number or hit points when they are not given, so that they cap nothing
REDUCTIONS = {"per-hit": False, "from-expected": True}
OVERKILLS = {"pooled": False, "lost": True}
ROOMS = {"unlimited": False, "limited": True}
SIZES = {size.value: size for size in Size}


@dataclass(frozen=True)
class Explanation:
    """The figures are the first attack's, where the text offers several. `steps` are lines to print."""

    phit: float
    pcrit: float
    expected_damage: float
    steps: tuple[str, ...]
    warnings: tuple[Problem, ...]


def explain(
    attack: str,
    *,
    ac: str | int | None = None,
    rules: str | None = None,
    dr: str | int | None = None,
    resist: str | None = None,
    count: int = 1,
    hp: str | int | None = None,
    advantage: bool = False,
    disadvantage: bool = False,
    touch: str | int | None = None,
    saves: str | None = None,
    immune: str | None = None,
    vulnerable: str | None = None,
    tags: str | None = None,
    standing: int | None = None,
    target_feats: str | None = None,
    feats: str | None = None,
    moved: bool = False,
    roll: int | None = None,
    ties_hit: bool | None = None,
    area_saves: bool | None = None,
    reduction: str = "per-hit",
    overkill: str | None = None,
    cover: str | None = None,
    sr: str | int | None = None,
    traits: str | None = None,
    distance: int = 0,
    strides: int = 0,
    charging: bool = False,
    charged: bool = False,
    ally: bool = False,
    size: str = "medium",
    target_size: str = "medium",
    front: str | int | None = None,
    **percentages: str | None,
) -> Explanation:
    """Work out `attack`, made by `count` attackers. Text is written as in a roster.

    `feats`, `moved`, `roll` and advantage are the attackers'. The defences, `hp` (each member's), `tags`,
    `standing` and `target_feats` (defensive feats, evasion) are the target's. Only a weapon needs `ac`.
    `distance` is in feet. The attackers are `charging`, or `charged` by the target. They have an `ally`
    beside the target if that is given, or if several of them attack from no distance.
    `size` is the attackers'. Given `standing`, only so many fit round it. `front` is the feet of a gate that
    the target holds, or `unlimited`.
    `percentages` are the defences that a roster gives as one, such as `fortification="25%"`.
    With no `rules`, the game is 5e if the text is in 5e's terms, and otherwise Pathfinder.
    Raises BattlesheetError with every problem, each naming its command-line option.
    """
    if unknown := sorted(percentages.keys() - {each.name for each in SIMPLE_DEFENCES}):
        raise TypeError(f"explain() got an unexpected keyword argument {unknown[0]!r}")
    given = {
        "ac": ac,
        "touch": touch,
        "saves": saves,
        "dr": dr,
        "resist": resist,
        "immune": immune,
        "vulnerable": vulnerable,
        "cover": cover,
        "sr": sr,
        "traits": traits,
        **percentages,
    }
    defences = {key: str(text) for key, text in given.items() if text is not None}
    options = _Options()
    if rules is None:
        edge = "advantage" * advantage or "disadvantage" * disadvantage
        game = game_of_terms([("attacks", attack), ("advantage", edge), *defences.items()])
        raise_errors([Problem(game.refusal("--rules {}"))] * bool(game.choices))
        rules = game.rules
    rule_set = options.choose("rules", rules, RULE_SETS | {a: RULE_SETS[n] for a, n in RULE_ALIASES.items()})
    settings = replace(
        rule_set.settings(),
        ties_hit=rule_set.ties_hit if ties_hit is None else ties_hit,
        area_saves=rule_set.area_saves if area_saves is None else area_saves,
        reduce_from_expected=options.choose("reduction", reduction, REDUCTIONS),
    )
    if overkill is not None:
        settings = replace(settings, overkill_lost=options.choose("overkill", overkill, OVERKILLS))
    elif hp is None:  # nothing is wasted on a target whose hit points are not known
        settings = replace(settings, overkill_lost=False)
    width = None
    if (word := str(front).strip().lower()) in ROOMS:
        settings = replace(settings, limited_room=ROOMS[word])
    else:
        width = options.read("front", front, feet(limits.DISTANCE).read, None)
    options.check_range("count", count, 1, limits.MEMBERS)
    options.check_range("standing", standing, 1, limits.MEMBERS)
    options.check_range("roll", roll, 0, limits.DAMAGE)
    options.check_range("distance", distance, 0, limits.DISTANCE)
    if strides and not rule_set.actions:
        options.refuse("strides", f"{rule_set.name} has no such rule; use --moved, or add --rules pf2e")
    elif strides:
        options.check_range("strides", strides, 0, rule_set.actions)
    for name in ("charging",) * charging + ("charged",) * charged:
        if rule_set.charge is None:
            options.refuse(name, f"{rule_set.name} has no charge; give the moves as in --strides 1")
        elif name == "charging" and distance:
            options.refuse(name, "a charge ends beside the target; leave out --distance")
    if advantage and disadvantage:
        options.refuse("advantage", "it and --disadvantage cancel each other; give one or neither")
    elif (advantage or disadvantage) and not rule_set.has_advantage:
        name = "advantage" if advantage else "disadvantage"
        options.refuse(name, f"{rule_set.name} has no such rule; add --rules dnd5e, or leave it out")

    reading = read_defences(defences, settings.rules)
    for key, message in reading.errors.items():
        options.refuse(key, message)
    for key, message in reading.warnings:
        options.warn(key, message)
    # A target that started larger is troops even with one standing, so its damage is told as kills.
    target = Group("T", "T", "T", ENDLESS, standing or ENDLESS, ENDLESS, defences=reading.defences)
    target = replace(
        target,
        hp=options.read("hp", hp, read_hp, target.hp),
        tags=options.read("tags", tags, read_tags, target.tags),
        feats=options.read("target-feats", target_feats, read_feats, target.feats),
        size=options.choose("target-size", target_size, SIZES),
        front=width,
    )
    orders = Orders(
        target=target.id,
        roll=None if roll is None else Fraction(roll),
        moved=moved,
        advantage=advantage - disadvantage,
    )
    group = Group("A", "A", "A", 1, count, attacks=options.attacks(attack, settings.rules), orders=orders)
    group = replace(
        group,
        feats=options.read("feats", feats, read_feats, group.feats),
        size=options.choose("size", size, SIZES),
    )
    if ac is None and any(b.kind is Kind.WEAPON for each in group.attacks for b in each.blows):
        options.refuse("ac", "this attack rolls to hit; give the target's AC, such as --ac 15")
    raise_errors(options.problems)

    options.check_fit(group, target, settings)
    if traits and with_traits(group.attacks, traits) != group.attacks:
        options.warn("traits", "these are the target's; write the attack as in bite +4 (2d4+2, pack tactics)")
    situation = Situation(distance, strides, charging, charged, ally or (count > 1 and not distance))
    if charged and rule_set.charge:
        target = replace(target, orders=Orders(ac_bonus=rule_set.charge.ac))
    settings = replace(settings, overkill_lost=settings.overkill_lost and target.hp != ENDLESS)
    clash = Clash(settings, target, orders, situation=situation)
    steps = list(_rule_steps(group, settings))
    if change := target.orders.ac_bonus:
        steps.append(f"The target is charging, so it has {change:+} AC.")
    results = [work_attack(each, clash, target.count, orders.roll) for each in group.attacks]
    for index, result in enumerate(results):
        steps += ["", f"{'Or' if index else 'Either'} {result.attack.name}:"] if len(results) > 1 else [""]
        steps += attack_steps(result, clash)
        order = _order(group, result, clash)
        steps += room_steps(group, target, result.attack, order.attackers)
        steps += _outcome_steps(group, result, order, clash)
        if target.hp != ENDLESS:
            steps += _other_way(group, result, order, clash)
    first = results[0]
    phit, pcrit, expected = map(float, (first.blows[0].phit, first.blows[0].pcrit, first.expected))
    return Explanation(phit, pcrit, expected, tuple(steps), tuple(dict.fromkeys(options.problems)))


class _Options:
    """Reads the arguments, and collects what is wrong with them."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []

    def refuse(self, option: str, message: str) -> None:
        self.problems.append(Problem(f"--{option}: {message}"))

    def warn(self, option: str, message: str) -> None:
        self.problems.append(Problem(f"--{option}: {message}", "warning"))

    def choose(self, option: str, text: str, choices: Mapping[str, T]) -> T:
        """Nothing else can be read without these, so a bad one is raised at once."""
        word = text.strip().lower()
        if word not in choices:
            near = near_miss(word, choices)
            mend = f'did you mean "{near}"?' if near else f"use one of {', '.join(choices)}"
            self.refuse(option, f'"{text[:40]}" is not known; {mend}')
            raise_errors(self.problems)
        return choices[word]

    def check_range(self, option: str, value: int | None, least: int, most: int) -> None:
        if value is not None and not least <= value <= most:
            self.refuse(option, f"{value} is out of range; give a number from {least} to {most:,}")

    def read(self, option: str, text: str | int | None, reader: Callable[[str], T], default: T) -> T:
        try:
            return default if text is None else reader(str(text))
        except NotationError as error:
            self.refuse(option, error.message)
            return default

    def attacks(self, text: str, rules: str) -> tuple[Attack, ...]:
        try:
            reading = read_attacks(text, rules=rules)
        except NotationError as error:
            self.problems.append(Problem(f"attack: {error.message}"))
            return ()
        self.problems += [
            Problem(f"attack: {message}", "warning") for message in (*reading.warnings, *reading.notes)
        ]
        if not reading.attacks:
            self.problems.append(
                Problem('attack: there is none; write one, such as "sword +7 (1d8+3/19-20)"')
            )
        return reading.attacks

    def check_fit(self, group: Group, target: Group, settings: Settings) -> None:
        """Warn of what the attack needs and was not given, and of what was given to no purpose."""
        rules = RULE_SETS[settings.rules]
        for blow in (blow for attack in group.attacks for blow in attack.blows):
            if blow.touch and target.defences.touch is None:
                self.warn("touch", "not given, so the touch attack is worked against the full AC")
            counts = settings.area_saves or not blow.takes_roll
            if blow.save and counts and blow.save.kind not in target.defences.saves:
                name = write_save_name(blow.save.kind, rules.name)
                self.warn("saves", f'no {name} save is given, so +0 is used; give it as in "{name} +2"')
        if group.orders.roll is not None and not any(each.blows[0].takes_roll for each in group.attacks):
            self.warn("roll", "not used; it is for area and auto attacks")
        if group.orders.moved and not rules.moving_limits_blows:
            self.warn("moved", f"not used; moving costs no blows in {rules.name}")
        if group.feats.cleave and target.hp == ENDLESS and not rules.cleave_follows_a_hit:
            self.warn("feats", "cleave is not counted, since it follows kills; give --hp too")
        if settings.overkill_lost and target.hp == ENDLESS:
            self.warn("overkill", "not counted, since it depends on the target's hit points; give --hp too")
        if group.feats.defensive or group.feats.evasion:
            self.warn("feats", "these are the attackers'; give the target's under --target-feats")
        if target.feats.offensive or target.feats.cleave:
            self.warn("target-feats", "these are the target's; give the attackers' under --feats")
        blows = [blow for attack in group.attacks for blow in attack.blows]
        if target.defences.spell_resistance and all(blow.caster_level is None for blow in blows):
            self.warn("sr", "not used; give the attack's caster level, as in fireball (CL 7, DC 15)")
        extras = (extra for blow in blows for extra in blow.extras)
        if target.tags and not any(extra.versus for extra in extras) and not any(b.against for b in blows):
            self.warn(
                "tags",
                "not used; they are for dice such as 2d6 vs undead. "
                'Give immunities as in --immune "undead traits"',
            )


def _unhurt(target: Group) -> Victim:
    return Victim(Ranks(target.count), Hardiness(target.hp, keeps_wounds=False, tracks=True))


def _order(group: Group, result: AttackResult, clash: Clash) -> OrderResult:
    victim = _unhurt(clash.target)
    cleaves = group.feats.cleave
    if clash.rules.cleave_follows_a_hit:
        cleaves &= sum(b.times for b in result.attack.blows) == 1 < clash.target.count
        cleaves &= not clash.situation.charging
    return give_order(
        group, result, _fighting(group, result.attack, clash), group.count, clash, victim, None, cleaves
    )


def _fighting(group: Group, attack: Attack, clash: Clash) -> int | Fraction:
    target, wanted = clash.target, group.count * ground.half_places(group, attack)
    share = ground.share_in_front(EXACT, ground.front_of(target), wanted)
    if clash.settings.limited_room:
        share = min(share, ground.share_in_ring(EXACT, target.size.width, target.count, wanted))
    fighting: int | Fraction = group.count * share
    return fighting


def _rule_steps(group: Group, settings: Settings) -> Iterator[str]:
    rules = RULE_SETS[settings.rules]
    yield f"Rules: {rules.label}."
    if any(blow.kind is Kind.WEAPON for attack in group.attacks for blow in attack.blows):
        if not settings.ties_hit:
            who = "--no-ties-hit" if rules.ties_hit else rules.name
            mend = "" if rules.ties_hit else " (--ties-hit does too)"
            yield f"{who} counts a tie with the AC as a miss; the rulebooks count it as a hit{mend}."
        elif not rules.ties_hit:
            yield f"--ties-hit counts a tie with the AC as a hit; {rules.name} by itself counts it as a miss."


def _outcome_steps(group: Group, result: AttackResult, order: OrderResult, clash: Clash) -> Iterator[str]:
    target = clash.target
    kind, knows_hp = result.attack.blows[0].kind, target.hp != ENDLESS
    if kind in (Kind.KILL, Kind.MIND):
        failing = 20 * result.blows[0].fails
        exposed = min(target.count, result.hits * order.attackers) if result.hits else target.count
        label = "Would affect" if kind is Kind.MIND else "Slain outright" if order.damage else "Would kill"
        if exposed == ENDLESS:
            yield f"{label}: {number(failing)} of every 20 in the target; --standing gives their number."
        else:
            taken = order.slain + order.would_affect
            exact = failing * exposed / 20
            rounded = "" if exact == taken else f", rounded down to {taken}"
            yield f"{label}: {number(failing)}/20 x {exposed} exposed = {number(exact)}{rounded}"
        if not order.damage:
            return
    if group.count > 1 or knows_hp or order.damage != int(order.expected + Fraction(1, 2)):
        yield from damage_steps(group, result, order, clash, _unhurt(target))
    if knows_hp:
        slain = f", with the {order.slain} slain," * bool(order.slain)
        yield f"Would kill: {order.damage} damage at {target.hp} HP each{slain} {toll(target, order)}."


def _other_way(group: Group, result: AttackResult, given: OrderResult, clash: Clash) -> Iterator[str]:
    """What the other choice of overkill would give, if the choice matters."""
    settings = replace(clash.settings, overkill_lost=not clash.settings.overkill_lost)
    order = _order(group, result, replace(clash, settings=settings))
    if order.wasted or given.wasted or order.would_kill != given.would_kill:
        way = (
            f"lost, {float(order.wasted):.0%} is wasted"
            if settings.overkill_lost
            else "pooled, none is wasted"
        )
        yield f"With --overkill {way}: {order.damage} damage {toll(clash.target, order)}."
