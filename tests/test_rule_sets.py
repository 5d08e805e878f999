"""A rule set is data: an exact copy under another name behaves like its original in every job."""

import shutil
from dataclasses import replace

import pytest

import battlesheet
from battlesheet.api.loading import read_workbook
from battlesheet.model.rules import RULE_SETS
from battlesheet.workbook.read.pages import SavedBook
from tests import ROOT

COPY = "house"
ROSTER = """\
retarget: auto
overkill: lost
bestiary: [bestiary.csv, bestiary.json, bestiary.txt]
blasts: [{{target: Z, damage: 21, type: lightning, dc: 14, caught: 3}}]
groups:
  - id: A
    name: Wardens
    side: Vale
    commander: Ash
    count: 9
    hp: 22
    ac: 15
    saves: Ref +2, Will +1
    resist: {resist}
    advantage: {advantage}
    attacks:
      - 2 claws +6 (1d6+2 plus 1d6 fire), +3 mithral longsword +4 (1d8+3/19-20 plus 1d6 sneak)
      - breath (4d6 lightning, 30-ft. cone, Ref DC 14 half, recharge 5-6)
      - {spell}
    target: Z
  - {{id: Z, name: Husks, side: Fen, count: 12, hp: 17, ac: 13, dr: 5/silver, resist: {resist}, target: A,
     saves: "Ref +1, Fort +2", immune: undead traits, vulnerable: lightning, fortification: moderate}}
  - {{id: H, monster: Gallows Heron, side: Fen, count: 3, target: A}}
  - {{id: P, monster: Peat Walker, side: Fen, count: 2, target: A}}
  - {{id: C, monster: Cinder Wyrm, side: Fen, target: A}}
"""


@pytest.fixture(params=["dnd5e", "pf1", "classic"])
def original(request, monkeypatch):
    monkeypatch.setitem(RULE_SETS, COPY, replace(RULE_SETS[request.param], name=COPY))
    return RULE_SETS[request.param]


@pytest.fixture
def assert_alike(original, tmp_path, monkeypatch):
    """Runs a job under each name, in a folder of its own, and compares all but the name."""

    def outcome(job, name):
        folder = tmp_path / name
        shutil.copytree(ROOT / "samples", folder)
        monkeypatch.chdir(folder)
        roster = ROSTER.format(
            resist="fire" if original.resistance_halves else "fire 5",
            advantage="yes" if original.has_advantage else "no",
            spell="fireball (DC 15)" if original.game.spells_use_slots else "fireball (CL 7, DC 15)",
        )
        (folder / "army.yaml").write_text(f"rules: {name}\n{roster}", encoding="utf-8")
        return str(job(folder, name)).replace(COPY, original.name).split(",")

    def compare(job):
        assert outcome(job, COPY) == outcome(job, original.name)

    return compare


def test_check(assert_alike):
    def check(folder, rules):
        problems = battlesheet.check("army.yaml")
        assert [problem for problem in problems if problem.severity == "error"] == []
        return problems

    assert_alike(check)


def test_status(assert_alike):
    assert_alike(lambda folder, rules: battlesheet.status("army.yaml"))


def test_print(assert_alike):
    def print_kit(folder, rules):
        battlesheet.print_kit("army.yaml", "kit.html")
        return (folder / "kit.html").read_text("utf-8").rpartition("<!--")[0]  # less its checksum

    assert_alike(print_kit)


@pytest.mark.slow
def test_build_and_export(assert_alike):
    def build_and_export(folder, rules):
        battlesheet.build("army.yaml", settings={"rounds": 2})
        battlesheet.export("army.xlsx", "again.yaml")
        book = SavedBook(read_workbook(folder / "army.xlsx"))
        return [book.xml(name) for name in book.parts if name != "Record"], (folder / "again.yaml").read_text(
            "utf-8"
        )

    assert_alike(build_and_export)


def test_import(assert_alike):
    def import_creatures(folder, rules):
        sources = ["bestiary.csv", "bestiary.json", "bestiary.txt"]
        imported = battlesheet.import_creatures(sources, "beasts.yaml", rules=rules)
        return imported, (folder / "beasts.yaml").read_text("utf-8")

    assert_alike(import_creatures)


def test_built_in_creatures(assert_alike):
    def look_up(folder, rules):
        groups = "groups: [{monster: Troll, side: A}, {monster: Skeleton, side: B, target: Troll}]"
        (folder / "built-in.yaml").write_text(f"rules: {rules}\n{groups}", encoding="utf-8")
        return battlesheet.status("built-in.yaml")

    assert_alike(look_up)


def test_explain(assert_alike, original):
    resist = "fire" if original.resistance_halves else "fire 5"
    attack = "2 claws +6 (1d6+2 plus 1d6 fire plus 1d6 lightning)"
    assert_alike(lambda folder, rules: battlesheet.explain(attack, ac=14, hp=9, resist=resist, rules=rules))
