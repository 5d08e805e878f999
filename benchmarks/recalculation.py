"""How long LibreOffice takes to follow a paste or an edit, beside the same battle in another release.

    /usr/bin/python3 benchmarks/recalculation.py [--against CHECKOUT] [--runs 5] [--all] [GROUPS ...]

Run it with a Python that has LibreOffice's uno module (Debian's python3-uno). The `python` on the PATH builds
the workbooks, so it needs both releases' dependencies. The releases take turns, and each time is the least
of the runs. The sheet is worked through its menus' commands, in a window that is not shown.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from pathlib import Path

import uno
from armies import roster
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.lang import DisposedException

ROOT = Path(__file__).resolve().parent.parent
PASTES = {1: "Paste round 1", 2: "Paste round 2", 10: "Paste round 10"}


@contextmanager
def libreoffice(folder):
    pipe = f"pipe,name=battlesheet{os.getpid()};urp;"
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    process = subprocess.Popen(["soffice", profile, "--headless", "--norestore", f"--accept={pipe}"])
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    for _ in range(600):
        with suppress(NoConnectException):
            context = resolver.resolve(f"uno:{pipe}StarOffice.ComponentContext")
            break
        time.sleep(0.1)
    else:
        process.kill()
        sys.exit("LibreOffice did not start")
    desktop = context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)
    try:
        yield desktop, context.ServiceManager.createInstance("com.sun.star.frame.DispatchHelper")
    finally:
        with suppress(DisposedException):
            desktop.terminate()
        process.wait(60)


def table_of(document, name):
    """The sheet, the place of its row of headers, and each header's column."""
    sheet = document.Sheets.getByName(name)
    rows = sheet.getCellRangeByPosition(0, 0, 199, 30).DataArray
    top = next(number for number, row in enumerate(rows) if row[0] == "Group")
    return sheet, top, {header: column for column, header in enumerate(rows[top])}


def options(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


class Window:
    """LibreOffice works out what is on the screen, and the rest only when that is looked at or saved."""

    def __init__(self, document, menus, works_out_all):
        self._document, self._menus, self._works_out_all = document, menus, works_out_all
        self._view = document.CurrentController

    def paste(self, number):
        sheet, top, columns = self._turn_to("Rounds")
        last = top + sheet.getCellRangeByPosition(0, top + 1, 0, top + 2000).DataArray.index(("",))
        self._view.select(sheet.getCellRangeByPosition(columns["Incoming"], top + 1, columns["R1"] - 1, last))
        self._command("Copy")
        self._view.select(corner := sheet.getCellByPosition(columns[f"R{number}"], top + 1))
        return self._timed(sheet, corner, lambda: self._command("InsertContents", Flags="SVD"))

    def enter(self, header, text):
        """In the first group's row."""
        sheet, top, columns = self._turn_to("Battle")
        self._view.select(cell := sheet.getCellByPosition(columns[header], top + 1))
        return self._timed(sheet, cell, lambda: cell.setFormula(text))

    def _turn_to(self, name):
        sheet, top, columns = table_of(self._document, name)
        self._view.ActiveSheet = sheet
        return sheet, top, columns

    def _command(self, name, **values):
        self._menus.executeDispatch(self._view.Frame, f".uno:{name}", "", 0, options(**values))

    def _timed(self, sheet, cell, edit):
        before, start = cell.Formula, time.perf_counter()
        edit()
        if self._works_out_all:
            self._document.calculate()
        _ = sheet.getCellRangeByPosition(0, 0, 24, 29).DataArray  # a screenful
        seconds = time.perf_counter() - start
        if cell.Formula == before:
            sys.exit("an edit changed nothing")
        return seconds


def one_run(office, workbook, works_out_all):
    (desktop, menus), start = office, time.perf_counter()
    document = desktop.loadComponentFromURL(workbook.as_uri(), "_blank", 0, ())
    times, window = {"Open the file": time.perf_counter() - start}, Window(document, menus, works_out_all)
    times["Change a Target"], times["Change a Count"] = (
        window.enter("Target", "U2"),
        window.enter("Count", "500"),
    )
    pastes = {number: window.paste(number) for number in range(1, max(PASTES) + 1)}
    document.close(True)
    return times | {step: pastes[number] for number, step in PASTES.items()}


def built(checkout, source, workbook):
    command = ["python", "-m", "battlesheet", "build", source, "-o", workbook, "--rules", "pf1"]
    subprocess.run(command, check=True, capture_output=True, cwd=checkout)
    return workbook


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", type=int, default=[40, 400])
    parser.add_argument("--against", type=Path, help="a checkout of another release")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--all", action="store_true", help="work out every cell, and not only those in view")
    given = parser.parse_args()
    checkouts = [ROOT, *filter(None, [given.against])]
    headers = ["groups", "step", "time", *["the other release", "ratio"] * bool(given.against)]
    print(f"| {' | '.join(headers)} |\n{'| --- ' * len(headers)}|")
    with tempfile.TemporaryDirectory() as name, libreoffice(Path(name)) as office:
        for groups in given.groups:
            source, times = Path(name, "army.yaml"), defaultdict(list)
            source.write_text(roster(groups))
            books = [
                built(each, source, Path(name, f"{groups}-{n}.xlsx")) for n, each in enumerate(checkouts)
            ]
            for book in books * given.runs:
                for step, seconds in one_run(office, book, given.all).items():
                    times[step, book].append(seconds)
            for step in dict.fromkeys(step for step, _ in times):
                own, *others = (min(times[step, book]) for book in books)
                compared = "".join(f" {other:.3f} s | {own / other:.1f}× |" for other in others)
                print(f"| {groups:,} | {step} | {own:.3f} s |{compared}", flush=True)


if __name__ == "__main__":
    main()
