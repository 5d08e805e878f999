"""The kit as Chromium prints it."""

import html
import re
import shutil
import subprocess
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from pathlib import Path

import pytest

from battlesheet.printing.kit import render_kit
from tests.printing.battles import SWORD, battle, group, host, overloaded, played, sample
from tests.programs import CHROMIUM_FLAGS, program

pytestmark = pytest.mark.slow

MM = 25.4 / 72
WIDTHS = {"a4": 210, "letter": 215.9}
NAMES = {"unbroken": "W" * 200, "spaced": ("Wardens of the Mill Race " * 8)[:199] + "x"}

# Numbers two corners of each piece, out of the flow, so that the PDF's text tells where it went.
CORNERS = """<style>
body { counter-reset: piece; }
PIECES { position: relative; counter-increment: piece; overflow: visible; }
:is(PIECES)::before, :is(PIECES)::after { position: absolute; font: 2px/1 monospace; white-space: nowrap; }
:is(PIECES)::before { content: "@top" counter(piece); top: 0; left: 0; }
:is(PIECES)::after { content: "@end" counter(piece); bottom: 0; right: 0; }
</style>""".replace("PIECES", ".card, .label, .summary")


@pytest.fixture(
    params=["installed", "DejaVuSans.ttf DejaVuSans-Bold.ttf DejaVuSerif-Bold.ttf", "DejaVuSansMono.ttf"]
)
def any_fonts(request, tmp_path, monkeypatch):
    """The machine's own fonts, and then only some that are much wider than Arial."""
    if request.param == "installed":
        return
    installed = subprocess.check_output([program("fc-list"), "--format", "%{file}\n"], encoding="utf-8")
    files = {
        path.name: path for path in map(Path, installed.splitlines()) if path.name in request.param.split()
    }
    if not files:
        pytest.skip("the DejaVu fonts are not installed")
    folder = tmp_path / "fonts"
    folder.mkdir()
    for path in files.values():
        shutil.copy(path, folder)
    config = tmp_path / "fonts.conf"
    config.write_text(f"<fontconfig><dir>{folder}</dir><cachedir>{folder}</cachedir></fontconfig>", "utf-8")
    monkeypatch.setenv("FONTCONFIG_FILE", str(config))


@dataclass(frozen=True)
class Area:
    page: int
    left: float
    top: float
    right: float
    bottom: float
    text: str

    def meets(self, other):
        across = self.left < other.right and other.left < self.right
        return self.page == other.page and across and self.top < other.bottom and other.top < self.bottom


def print_out(page, folder):
    """Each piece with the words on it, in millimetres. A piece that a break has cut is None."""
    source, pdf = folder / "kit.html", folder / "kit.pdf"
    source.write_text(page + CORNERS, encoding="utf-8")
    flags = ["--headless", "--no-sandbox", *CHROMIUM_FLAGS]
    flags += ["--no-pdf-header-footer", "--disable-pdf-tagging", f"--print-to-pdf={pdf}"]
    flags += [f"--user-data-dir={folder.parent / 'chromium'}"]  # one for each process, as it is slow to make
    browser = program("chromium", "chromium-browser", "google-chrome")
    subprocess.run([browser, *flags, source.as_uri()], check=True, capture_output=True, timeout=180)
    found = subprocess.check_output([program("pdftotext"), "-raw", "-bbox", pdf, "-"], encoding="utf-8")
    words = [
        Area(number, *(float(side) * MM for side in sides), html.unescape(text))
        for number, sheet in enumerate(found.split("<page ")[1:])
        for *sides, text in re.findall(r'xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)<', sheet)
    ]
    corners = {word.text: word for word in words if word.text.startswith("@")}
    pages = {number: list(on_it) for number, on_it in groupby(words, lambda word: word.page)}
    pieces = []
    for number in range(1, len(re.findall(r'class="(?:card|label|summary)[ "]', page)) + 1):
        top, end = corners[f"@top{number}"], corners[f"@end{number}"]
        piece = replace(top, right=end.right, bottom=end.bottom)
        on_it = [word for word in pages[piece.page] if word.meets(piece) and word.text not in corners]
        whole = top.page == end.page and round(end.right - top.left) in (24, 25, 50, 51, 90, 91, 185, 186)
        pieces.append((piece, on_it) if whole else None)
    return pieces


def assert_all_fit(pieces, paper):
    assert pieces
    assert None not in pieces
    for piece, words in pieces:
        assert 11 < piece.left < piece.right < WIDTHS[paper] - 11
        assert piece.bottom - piece.top <= 255
        assert not [word for word in words if word.left < piece.left - 0.5 or word.right > piece.right + 0.5]


@pytest.mark.parametrize("paper", WIDTHS)
def test_no_card_is_cut_by_a_page_break(paper, tmp_path):
    fight = host(22)
    fight = replace(fight, groups=(*played().groups, *fight.groups))
    assert_all_fit(print_out(render_kit(fight, paper=paper), tmp_path), paper)


@pytest.fixture(scope="module")
def largest_kit():
    return render_kit(sample("war-of-five-armies"), paper="letter")


@pytest.mark.usefixtures("any_fonts")
def test_the_largest_sample_prints_whole(largest_kit, tmp_path):
    assert_all_fit(print_out(largest_kit, tmp_path), "letter")


def test_a_cut_card_would_be_seen(tmp_path):
    page = render_kit(host(11), only=["cards"]) + "<style>.card { break-inside: auto }</style>"
    assert None in print_out(page, tmp_path)


@pytest.mark.usefixtures("any_fonts")
@pytest.mark.parametrize(("kind", "paper"), [("unbroken", "a4"), ("spaced", "letter")])
def test_long_names_fit(kind, paper, tmp_path):
    pieces = print_out(render_kit(overloaded(NAMES[kind]), paper=paper), tmp_path)
    assert_all_fit(pieces, paper)
    first_card = "".join(word.text for word in pieces[0][1])
    assert NAMES[kind].replace(" ", "") in first_card


@pytest.mark.usefixtures("any_fonts")
def test_forty_attacks_go_on_over_whole_cards(tmp_path):
    attacks = tuple(replace(SWORD, name=f"cut{n}x") for n in range(40))
    orders = {"second": "cut1x", "share": Fraction(1, 2), "to_hit": 1, "roll": Fraction(9), "affected": 1}
    armed = {"attacks": attacks, "orders": orders, "commander": "W" * 200, "name": "W" * 95, "target": "Z"}
    fight = battle(
        *(group(f"K{n}", count=n, **armed) for n in (1, 8, 100)), group("Z", "Fen"), title="W" * 200
    )
    pieces = print_out(render_kit(fight, only=["handouts"], paper="letter"), tmp_path)
    assert_all_fit(pieces, "letter")
    listed = [word.text for _, words in pieces for word in words if word.text.endswith("x:")]
    assert listed == [f"{attack.name}:" for attack in attacks] * 3
    assert pieces[0][0].page == 0


@pytest.mark.usefixtures("any_fonts")
def test_no_label_breaks_across_lines(tmp_path):
    pieces = print_out(render_kit(played(), only=["handouts"]), tmp_path)
    assert [word.text for word in pieces[0][1]].count("Remainder") == 2


def test_twenty_groups_of_many_sides_keep_to_their_pages(tmp_path):
    name = NAMES["spaced"]
    sides = [n // 4 + (n == 19) if n < 20 else n for n in range(40)]
    groups = (
        group(f"K{n}", name[:190] + str(side), name=name, commander=name) for n, side in enumerate(sides)
    )
    pieces = print_out(render_kit(battle(*groups, title=name), only=["summary"], paper="letter"), tmp_path)
    assert_all_fit(pieces, "letter")
    assert [piece.page for piece, _ in pieces] == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(("size", "millimetres"), [("note", (51, 38)), ("base", (25, 25))])
def test_labels_print_at_their_size(size, millimetres, tmp_path):
    pieces = print_out(render_kit(host(70), only=["labels"], label_size=size), tmp_path)
    assert_all_fit(pieces, "a4")
    for piece, _ in pieces:
        assert (piece.right - piece.left, piece.bottom - piece.top) == pytest.approx(millimetres, abs=1)


def test_a_right_to_left_weapon_leaves_its_numbers_in_order(tmp_path):
    attack = replace(SWORD, blows=(replace(SWORD.blows[0], weapon="חרב"),))
    fight = battle(group("A", attacks=(attack,), target="Z"), group("Z", "Fen"))
    words = print_out(render_kit(fight, only=["cards"]), tmp_path)[0][1]
    lefts = [next(w.left for w in words if part in w.text) for part in ("ח", "+7", "(1d8+3")]
    assert lefts == sorted(lefts)
