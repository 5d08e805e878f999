"""The damage of a blow that is wasted on members who have already fallen: see benchmarks/README.md."""

from collections.abc import Mapping
from fractions import Fraction

from battlesheet.workbook import inputs
from battlesheet.workbook.grid.formulas import AND, IF, INT, MAX, MEDIAN, MIN, Const, Expr, Term, call, total
from battlesheet.workbook.grid.tables import Column
from battlesheet.workbook.working.fortitude import passes_fortitude, share_undone
from battlesheet.workbook.working.scope import Facts, Scope

_NEXT_TO_NOTHING = 1e-12  # less than this is float noise, or too little to divide by


def wasted_share(
    facts: Facts, scope: Scope, *, one: Expr, lands: Expr, critical: Expr, gain: Expr, dice_variance: Expr
) -> Expr:
    """`one` blow's expected damage, the chance that it `lands`, the share of hits that are `critical`, and
    what a critical `gain`s. While overkill is pooled, each step stops at its first test.
    """
    standing = scope.target(facts.groups.on_field)
    hp = scope.target(facts.groups.hp, 1) if scope.hp is None else scope.hp
    counts = AND(scope.blow(facts.blows.weapon), standing > 1, one > _NEXT_TO_NOTHING)
    size = scope.step("Size of a hit", IF(facts.clean(inputs.OVERKILL), IF(counts, one / lands, 0), 0))

    def step(name: str, formula: Term) -> Expr:
        return scope.step(name, IF(size > 0, formula, 0))

    deviation = step("Deviation of the dice", call("SQRT", dice_variance))
    variance = deviation * MIN(deviation, 0.7 * size)
    faces = call("SQRT", 12 * variance + 1)
    survives = step("Survives a hit", MEDIAN(0, (hp - size + critical * gain - 0.5) / faces + 0.5, 1))
    overshoot = (size + (variance + critical * (1 - critical) * gain * gain) / size - 1) / 2
    hits = 1 + survives + survives * survives * MAX(0, (hp + overshoot) / size - 1 - survives)
    return IF(size > 0, MAX(0, 1 - hp / (hits * size)), 0)


def area_toll(
    facts: Facts,
    scope: Scope,
    outcomes: Mapping[Fraction, tuple[Expr, Expr]],
    lands: Expr,
    dice_variance: Expr,
    *,
    twice: bool = False,
) -> tuple[Column, Column]:
    """Of an area or auto blow against one unhurt member: the chance that it falls, and the damage that it
    takes, counted only where it survives. `outcomes` has the chance and the mean of each share that is taken.
    """
    hp, counts = scope.target(facts.groups.hp, 1), AND(scope.blow(facts.blows.unerring), scope.has_target)
    if twice:  # which fells whomever the damage would fell at half the hit points
        hp, counts = INT((hp + 1) / 2), AND(scope.blow(facts.blows.first_twice), scope.has_target)

    def step(name: str, formula: Expr, otherwise: int) -> Column:
        return scope.step(name + ", struck twice" * twice, IF(counts, formula, otherwise))

    deviation = step("Deviation of an area", call("SQRT", dice_variance), 0)
    fells, wounds = [], []
    for takes, (chance, mean) in outcomes.items():
        spread = deviation * float(takes)
        faces = step(f"Faces at {takes}", call("SQRT", 12 * spread * MIN(spread, 0.7 * mean) + 1), 1)
        survives = step(f"Survives at {takes}", MEDIAN(0, (hp - mean - 0.5) / faces + 0.5, 1), 1)
        fells.append(chance * (1 - survives))
        wounds.append(chance * survives * MEDIAN(0, mean - faces * (1 - survives) / 2, hp - 1))
    return step("Fells", lands * total(fells), 0), step("Wounds", lands * total(wounds) * (1 + twice), 0)


def shrugged_off(facts: Facts, scope: Scope, dealt: Expr, phit: Expr, critical: Expr) -> tuple[Expr, Expr]:
    """`dealt`, a blow's expected damage, and the share of its hits that Undead Fortitude undoes."""
    groups, target = facts.groups, scope.target
    counts = AND(target(groups.undead_fortitude), scope.blow(facts.blows.spares_undead))
    if counts.everywhere == 0:
        return dealt, Const(0)
    dealt = scope.step("Before Undead Fortitude", dealt)
    size = scope.step(
        "Size of a hit on the undead", IF(AND(counts, dealt > _NEXT_TO_NOTHING), dealt / phit, 0)
    )
    rises = scope.step(
        "Rises again", IF(size > 0, (1 - critical) * passes_fortitude(size, target(groups.saves[0])), 0)
    )
    return dealt, scope.result(
        "Shrugged off", IF(size > 0, share_undone(rises, size, target(groups.hp, 1)), 0)
    )
