"""Placing columns on their sheets, and turning formulas into text."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import repeat

from openpyxl.utils import get_column_letter

from battlesheet.workbook.grid.formulas import PRECEDENCE, Call, Expr
from battlesheet.workbook.grid.tables import SINGLE, Column, Range, Sheet, Table

_FIELD = "\0"  # stands on each side of a field's number in a template. No cell can hold it.


def place(sheets: Sequence[Sheet]) -> None:
    """Number every visible column, and every hidden one that something visible depends on."""
    waiting: list[Expr] = [
        cells
        for sheet in sheets
        for chart in sheet.charts
        for each in chart.series
        for cells in (each.x, each.y)
    ]
    waiting += (c for sheet in sheets if not sheet.hidden for table in sheet.tables for c in table.columns)
    needed, seen = set[Column](), set[Expr]()
    while waiting:
        for column in _columns_in(waiting.pop(), seen):
            if column not in needed:
                needed.add(column)
                waiting += set(column.formulas)
                waiting += (each.rule for each in column.validations if each.rule is not None)
    for sheet in sheets:
        number = 0
        for table in sheet.tables:
            number = max(number, table.left - 1) if sheet.hidden else table.left - 1
            for column in table.columns:
                if column in needed:
                    column.number = number = number + 1


def _columns_in(formula: Expr, seen: set[Expr]) -> Iterator[Column]:
    for leaf in formula.leaves(seen):
        if isinstance(leaf, Column):
            yield leaf
        elif isinstance(leaf, Range):
            columns = leaf.first.table.columns
            if leaf.first is leaf.last:
                yield leaf.first
            else:
                yield from columns[columns.index(leaf.first) : columns.index(leaf.last) + 1]


def alike_rows(column: Column) -> Iterator[tuple[Expr, list[int]]]:
    """Each formula of the column, with the rows in which its text differs only in row numbers."""
    rows_of: dict[Expr, list[int]] = defaultdict(list)
    for row, formula in enumerate(column.formulas):
        rows_of[formula].append(row)
    for formula, rows in rows_of.items():
        span = next((r for r in formula.varying if isinstance(r, Range) and r.rows == "span"), None)
        if span is None:
            yield formula, rows
            continue
        by_size: dict[bool, list[int]] = defaultdict(list)
        for row in rows:
            by_size[_is_one_cell(span, column.table, row)].append(row)
        yield from ((formula, alike) for alike in by_size.values())


def _is_one_cell(cells: Range, table: Table, row: int) -> bool:
    axis = cells.first.table.axis
    rows = table.axis.spans[axis][row] if cells.rows == "span" else axis if cells.rows == "all" else ()
    return cells.first is cells.last and len(rows) == 1


def formula_texts(column: Column, spelt: Callable[[str], str] = "={}".format) -> list[str]:
    """Each row's formula. `spelt` adds what surrounds it, once for all the rows that are alike."""
    texts = [""] * len(column.formulas)
    for formula, rows in alike_rows(column):
        template = _Template(column.table, rows, "")
        for row, text in zip(rows, template.filled(spelt(template.text(formula))), strict=True):
            texts[row] = text
    return texts


def texts_of(formula: Expr, table: Table, rows: Sequence[int], *, pinned: bool = False) -> list[str]:
    """The formula as it stands in these rows of the table. `pinned` writes `$A1` for `A1`."""
    template = _Template(table, rows, "$" * pinned)
    return template.filled(template.text(formula))


def area(cells: Range, *, named: bool = False) -> str:
    """The address of a range that is the same from any row, with its sheet if `named`."""
    text = texts_of(cells, cells.first.table, [0])[0]
    return _sheet_prefix(cells.first.table.sheet.name) + text if named else text.replace("$", "")


@cache
def _sheet_prefix(name: str) -> str:
    return f"{name}!" if name.isalpha() else f"'{name}'!"


class _Template:
    """One formula's text with fields in it, and the row numbers that fill them."""

    def __init__(self, table: Table, rows: Sequence[int], pin: str) -> None:
        self.table, self.rows, self.pin = table, rows, pin
        self.numbers: dict[str, list[str]] = {}
        self.fields: dict[object, str] = {}
        self.answers: dict[str, bool] = {}  # to the tests of the IFs around the part being written
        self.leaves: dict[Expr, str] = {}

    def filled(self, text: str) -> list[str]:
        pieces = text.split(_FIELD)
        if len(pieces) == 1:
            return pieces * len(self.rows)
        if len(self.numbers) == 1:
            return list(map(str.join, self.numbers["0"], repeat(pieces[::2])))
        by_row = (self.numbers[piece] if place % 2 else repeat(piece) for place, piece in enumerate(pieces))
        return list(map("".join, zip(*by_row, strict=False)))

    def text(self, formula: Expr, within: int = 0) -> str:
        if formula in self.leaves:
            return self.leaves[formula]
        if isinstance(formula, Call):
            if formula.name == "IF":
                return self._choice(*formula.arguments, within=within)
            precedence = PRECEDENCE.get(formula.name)
            cells = formula.arguments[0] if formula.name == "INDEX" else None
            if isinstance(cells, Range) and _is_one_cell(cells, self.table, self.rows[0]):
                # Gnumeric refuses INDEX over a single cell.
                return f"CHOOSE({self.text(formula.arguments[1])},{self.text(cells).rpartition(':')[0]})"
            if precedence is None:
                return f"{formula.name}({','.join(map(self.text, formula.arguments))})"
            left, right = formula.arguments
            text = self.text(left, precedence) + formula.name + self.text(right, precedence + 1)
            return f"({text})" if precedence < within else text
        if isinstance(formula, Range):
            text = self._prefix(formula.first.table) + self._range(formula)
        elif (value := formula.everywhere) is None:
            assert isinstance(formula, Column)
            text = formula.name or self._prefix(formula.table) + self._cell(formula)
        elif isinstance(value, str):
            text = '"' + value.replace('"', '""') + '"'
        elif value < 0:
            return f"({value:.15g})" if within > 2 else f"{value:.15g}"
        else:
            text = f"{value:.15g}"
        self.leaves[formula] = text
        return text

    def _choice(self, test: Expr, then: Expr, otherwise: Expr, *, within: int) -> str:
        """An IF that does not ask again what an IF around it has already answered."""
        parts = test.arguments if isinstance(test, Call) and test.name == "AND" else (test,)
        outer, asked = self.answers, {}
        for part in parts:
            if (answer := outer.get(question := self.text(part))) is None:
                asked[question] = True
            elif not answer:
                return self.text(otherwise, within)
        if not asked:
            return self.text(then, within)
        question = next(iter(asked)) if len(asked) == 1 else f"AND({','.join(asked)})"
        self.answers = outer | asked
        yes = self.text(then)
        self.answers = outer | {question: False}
        no = self.text(otherwise)
        self.answers = outer
        return f"IF({question},{yes},{no})"

    def _prefix(self, table: Table) -> str:
        return "" if table.sheet is self.table.sheet else _sheet_prefix(table.sheet.name)

    def _cell(self, column: Column) -> str:
        table, letter = column.table, get_column_letter(column.number)
        if table.axis is SINGLE:
            return f"${letter}${table.first_row}"
        field = self.fields.get((table.axis, table.first_row)) or self._field(
            table.axis, table, map(self.table.axis.rows_in(table.axis).__getitem__, self.rows)
        )
        return self.pin + letter + field

    def _range(self, cells: Range) -> str:
        table = cells.first.table
        first, last = get_column_letter(cells.first.number), get_column_letter(cells.last.number)
        if cells.rows == "same":
            return f"{self._cell(cells.first)}:{self._cell(cells.last)}"
        if cells.rows == "header":
            return f"${first}${table.top}" + f":${last}${table.top}" * (first != last)
        if cells.rows == "own header":
            return f"{first}${table.top}"
        if cells.rows in ("previous", "above"):
            cell = first + self._field((table.axis, "previous"), table, (row - 1 for row in self.rows))
            return cell if cells.rows == "previous" else f"{first}${table.top}:{cell}"
        if isinstance(cells.rows, int):
            return f"${first}${table.first_row + cells.rows}"
        if cells.rows == "span":
            spans = self.table.axis.spans[table.axis]
            top = self._field((table.axis, "top"), table, (spans[row][0] for row in self.rows))
            bottom = self._field((table.axis, "bottom"), table, (spans[row][-1] for row in self.rows))
            return f"{first}{top}:{last}{bottom}"
        rows = cells.rows if isinstance(cells.rows, range) else range(len(table.axis))
        return f"${first}${table.first_row + rows[0]}:${last}${table.first_row + rows[-1]}"

    def _field(self, what: object, table: Table, rows: Iterable[int]) -> str:
        first_row = table.first_row
        if (what, first_row) not in self.fields:
            name = str(len(self.numbers))
            self.fields[what, first_row] = f"{_FIELD}{name}{_FIELD}"
            self.numbers[name] = [f"{first_row + row}" for row in rows]
        return self.fields[what, first_row]
