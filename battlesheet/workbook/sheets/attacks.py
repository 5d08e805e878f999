"""Attacks: a row a blow, with its working from left to right."""

from dataclasses import replace

from battlesheet.model import Blow, Extra, Kind, Save, When
from battlesheet.notation.recharge import write_recharge
from battlesheet.workbook import inputs
from battlesheet.workbook.grid.formulas import IF, INDEX, SUMIF, TRIM
from battlesheet.workbook.grid.tables import Caption, Highlight, Look
from battlesheet.workbook.inputs import ATTACKS
from battlesheet.workbook.sheets.common import (
    AMOUNT,
    DECIMAL,
    PERCENT,
    WHOLE,
    fitted,
    head,
    name_rows,
    style_input,
)
from battlesheet.workbook.working.calculation import Calculation
from battlesheet.workbook.working.status import APPROXIMATE

_KINDS = {Kind.AREA: "area", Kind.AUTO: "auto", Kind.KILL: "kills", Kind.MIND: "affects minds"}
_SIGNED = Look(6.5, format='+0;-0;"–"')
_NARROW = replace(WHOLE, width=6.5)


_WHEN = {When.ALLY: "with an ally", When.CHARGE: "on a charge"}


def _amount(extra: Extra) -> str:
    return "+".join(filter(None, (str(extra.dice), str(extra.modifier or ""))))


def _described(blow: Blow, save_names: dict[str, str]) -> str:
    """All that the inputs beside it do not show."""

    def saved(save: Save, dc: str = "") -> str:
        return f"{save_names[save.kind]}{dc} {'basic' if save.basic else 'half' if save.half else 'negates'}"

    words = ["touch" * blow.touch, _KINDS.get(blow.kind), blow.area, blow.damage_type]
    words += sorted(blow.qualities - {blow.damage_type})
    for extra in blow.extras:
        about = (extra.damage_type, "sneak" * extra.sneak, extra.versus and f"vs {extra.versus}")
        sign, when = "minus" if extra.subtracted else "plus", "on a critical" * extra.on_critical
        save = f"with {saved(extra.save, f' DC {extra.save.dc}')}" if extra.save else ""
        words.append(
            " ".join(filter(None, (sign, _amount(extra), *about, when, _WHEN.get(extra.when), save)))
        )
    words.append((blow.hits and f"hits {blow.hits}") or None)
    if blow.save:
        words += (saved(blow.save), "harms objects" * blow.save.harms_objects)
    words += (
        f"range {'/'.join(str(feet) for feet in (blow.range, blow.long_range) if feet)}" * bool(blow.range),
        f"volley {blow.volley}" * bool(blow.volley),
        f"charge x{blow.charge}" * (blow.charge > 1),
        "reach" * blow.reach,
        "brace" * blow.brace,
        f"advantage {_WHEN.get(blow.advantage, '')}".strip() * (blow.advantage is not When.NEVER),
        f"bloodied {_amount(blow.bloodied)}" if blow.bloodied else "",
        f"rend {_amount(blow.rend)}" if blow.rend else "",
        f"against {blow.against}" * bool(blow.against),
        "first twice" * blow.first_twice,
        f"{_amount(blow.on_save)} on a save" if blow.on_save else "",
        f"fatal d{blow.fatal}" * bool(blow.fatal),
        f"CL {blow.caster_level}" * (blow.caster_level is not None),
    )
    return ", ".join(filter(None, words))


def add_attacks(calculation: Calculation) -> None:
    frame, blows, target = calculation.frame, calculation.blows, calculation.plans.main.row
    table, rows, strike = frame.tables[ATTACKS], frame.blow_rows, calculation.plans.main_strike
    sum_up = "Phit × Mean + Pcrit × " + "Phit × " * frame.rules.confirms_criticals + "(Crit − Mean)"
    head(table.sheet, "Attacks", "Every attack, against its group's target.")
    shown_inputs = [column.header for column in table.columns]
    name_rows(frame, table, [row.group for row in rows])

    def text(header: str, texts: list[str], most: int, always: bool = False) -> None:
        if always or any(texts):
            table.labels(header, [each or None for each in texts], fitted(texts, 8, most, small=not always))

    text("Attack", [row.attack.name for row in rows], 22, always=True)
    table.labels("Blow", [row.number for row in rows], Look(5))
    text("Weapon", [row.blow.weapon for row in rows], 18, always=True)
    save_names = dict(zip(inputs.SAVE, frame.rules.save_names, strict=True))
    text("Also", [_described(row.blow, save_names) for row in rows], 30)
    recharges = [row.attack.recharge if row.number == 1 else None for row in rows]
    text("Recharge", [write_recharge(each) if each else "" for each in recharges], 18)
    if inputs.USES_SPENT in frame.cells:
        table.labels("Uses a day", [row.attack.uses if row.number == 1 else None for row in rows], Look(6))
    for declared in (inputs.TIMES, inputs.BONUS, inputs.THREAT, inputs.DC, inputs.USES_SPENT):
        style_input(frame, declared, Look(6))

    against = IF(target > 0, INDEX(calculation.groups.id.whole, target), "none")
    table.show("Against", frame.working.step("Against", against), Look(opens=True))
    table.show("Target AC", strike.ac, _NARROW)
    table.show("Total bonus", strike.bonus, _SIGNED)
    if strike.advantage is not calculation.groups.advantage:
        table.show_if_used("Advantage", strike.advantage * blows.weapon * IF(target > 0, 1, 0), _SIGNED)
    table.show(
        "Phit",
        strike.phit,
        replace(PERCENT, width=7, format='0.0%;-0.0%;"–"') if frame.rules.has_advantage else PERCENT,
    )
    table.show("Pcrit", strike.pcrit, table["Phit"].look)
    table.show("Average roll", strike.average, DECIMAL)
    table.show("DR met", strike.dr, _NARROW)
    table.show("Mean", strike.mean, DECIMAL)
    table.show("Crit", strike.crit, DECIMAL)
    table.show_if_used("Immune to criticals", strike.fortified, PERCENT)
    table.show_if_used("Mean if immune", strike.plain, DECIMAL)
    table.show_if_used("Critical adds if immune", strike.burst, DECIMAL)
    if frame.rules.sneak_once_a_turn or strike.miss_chance.everywhere != 0:
        table.show_if_used("Hits with sneak dice", strike.sneak, PERCENT)
    table.show_if_used("Save needs", strike.save_needs, _NARROW)
    table.show_if_used("Mean if halved", strike.halved, DECIMAL)
    table.show_if_used("Mean if doubled", strike.doubled, DECIMAL)
    table.show_if_used("Concealment", strike.miss_chance, PERCENT)
    table.show_if_used("Chance ignored", strike.ignored, PERCENT)
    table.show_if_used("Undead Fortitude", strike.shrugged, PERCENT)
    table.show("One blow", strike.one, DECIMAL)
    table.show("Blows made", strike.made, _NARROW)
    table.show_if_used("Members caught", strike.caught, AMOUNT)
    table.show_if_used("Rend", strike.rend, DECIMAL)
    expected = table.show("Expected damage", strike.expected, replace(DECIMAL, bold=True))
    several = frame.about_blows("Has several blows", lambda row: len(row.attack.blows) > 1)
    whole_attack = IF(several, SUMIF(blows.attack.span, blows.attack, expected.span), expected)
    table.show(
        "Attack total", IF(blows.first, whole_attack, 0), Look(format='#,##0.00;-#,##0.00;""', bold=True)
    )
    notes = calculation.status.blow_checks & IF(strike.approximate, APPROXIMATE, "")
    status = table.show("Status", TRIM(notes), Look(26, align="left", small=True))
    text("Not counted", [", ".join(row.blow.riders) for row in rows], 30)

    uses = ("Recharge", "Uses a day", inputs.USES_SPENT.header)
    table.arrange(
        "Group",
        "Name",
        "Attack",
        "Blow",
        "Weapon",
        *(h for h in shown_inputs if h not in uses),
        "Also",
        *uses,
    )
    table.sheet.frozen = 3
    before_working = table.columns.index(table["Against"])
    table.sheet.printed, table.sheet.first_page = 26, before_working
    table.sheet.captions.append(Caption(2, before_working + 1, f"One weapon blow = {sum_up}.", "hint"))
    table.sheet.highlights.append(Highlight(status.whole, status.differs(""), "alert"))
