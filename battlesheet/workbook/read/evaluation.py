"""The values of a saved file's formulas. This is the only use of formualizer, which is optional."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, time, timedelta
from functools import cached_property
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl.utils.datetime import to_excel

from battlesheet.model.problems import BattlesheetError, Problem
from battlesheet.sources.files import refusal
from battlesheet.workbook.grid.values import Plain
from battlesheet.workbook.read.pages import DateOrError, Page, SavedBook, parsing, shortened
from battlesheet.workbook.read.record_sheet import read_snapshot
from battlesheet.workbook.read.tokens import refers_to_cells

_INSTALL = 'install it with "pip install formualizer"'
_FORMULA = re.compile(rb"<f\b[^>]*/>|<f\b[^>]*>[^<]*</f>")
_RANDOM = re.compile(r"\bRAND", re.IGNORECASE)


def has_formualizer() -> bool:
    """It has no build for some machines, nor for a browser."""
    try:
        import formualizer  # noqa: F401
    except ImportError:
        return False
    return True


class Evaluator:
    def __init__(self, book: SavedBook) -> None:
        self._book = book

    def value(self, sheet: str, row: int, column: int, formula: str) -> Plain | DateOrError:
        """What a typed sum comes to: the value saved with it, unless that may be out of date."""
        book, stands_alone = self._book, not refers_to_cells(formula)
        saved: Any = book.cells(sheet).stored.get(row, {}).get(column)
        may_change = not stands_alone or bool(_RANDOM.search(formula))
        is_stale = may_change and book.calculates_by_hand
        # verify works the dice out afresh, and must see the same roll in every cell.
        is_doubtful = is_stale or (may_change and book.awaits_calculation) or _RANDOM.search(formula)
        if (saved is None or is_doubtful) and has_formualizer():
            return _plain(self._whole.get_value(sheet, row, column)) if may_change else _worked_out(formula)
        if saved is None or is_stale:
            why = "was saved with calculation set to manual" if is_stale else "was saved without its result"
            mend = (
                "set calculation to automatic" if is_stale else "open the workbook in a spreadsheet program"
            )
            message = f"{shortened(formula)} {why}; {mend} and save it again, or type the number itself"
            raise BattlesheetError(
                Problem(message, file=book.name, cell=Page(sheet, {}).address(row, column))
            )
        value: Plain | DateOrError = saved
        return value

    def pages(self, formulas: Iterable[Page]) -> dict[str, Page]:
        """The same pages, with values for their formulas."""
        if not has_formualizer():
            message = f"verify needs the package formualizer, which cannot be loaded here; {_INSTALL}"
            raise refusal(self._book.name, f"{message}. Every other command works without it")
        return {page.name: self._page(page) for page in formulas}

    def _page(self, page: Page) -> Page:
        from formualizer import RangeAddress

        rows = {}
        for row, cells in page.rows.items():
            span = RangeAddress(page.name, row, 1, row, max(cells))
            values = self._whole.sheet(page.name).get_values(span)[0]
            rows[row] = {column: _plain(values[column - 1]) for column in cells}
        return Page(page.name, rows)

    @cached_property
    def _whole(self) -> Any:
        # One formula of the GM's that it cannot take, such as a link to another file, stops it altogether.
        with suppress(Exception):  # its errors share no class
            return evaluated(self._book.data)
        data = _with_own_sheets_as_values(self._book)
        try:
            return evaluated(data)
        except Exception as error:
            raise refusal(self._book.name, f"its formulas cannot be worked out: {error}") from None


def evaluated(data: bytes) -> Any:
    """As formualizer's workbook."""
    import formualizer

    # Threads and a record of edits would each only slow a single pass.
    serial = formualizer.EvaluationConfig()
    serial.enable_parallel = False
    config = formualizer.WorkbookConfig(mode=formualizer.WorkbookMode.Ephemeral, eval_config=serial)
    whole = formualizer.Workbook.from_bytes(data, config=config)
    whole.evaluate_all()
    return whole


def _with_own_sheets_as_values(book: SavedBook) -> bytes:
    built, plain = read_snapshot(book)[1].layouts, BytesIO()
    own = {part for name, part in book.parts.items() if name not in built}
    with parsing(book.name), ZipFile(plain, "w") as target:
        for name in book.files:
            part = book.archive.read(name)
            target.writestr(name, _FORMULA.sub(b"", part) if name in own else part)
    return plain.getvalue()


def _worked_out(formula: str) -> Plain | DateOrError:
    """A sum such as `=96+31` needs nothing else of the file, which saves working it all out."""
    import formualizer

    scratch = formualizer.Workbook()
    scratch.add_sheet("Sum")
    try:
        scratch.set_formula("Sum", 1, 1, formula)
        return _plain(scratch.evaluate_cell("Sum", 1, 1))
    except Exception:  # its errors share no class
        return DateOrError("an error", "#NAME?")


def _plain(value: Any) -> Plain | DateOrError:
    if isinstance(value, date | time | timedelta):
        return DateOrError("a date", to_excel(value))
    if isinstance(value, bool | int | float | str | None):
        return value
    kind = value.get("kind", "") if isinstance(value, dict) else ""
    return DateOrError("a circular reference" if kind == "Circ" else "an error", "#VALUE!")
