"""Sheets as tables of columns. Formulas name columns; addresses are worked out last, in `addresses`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from openpyxl.utils import get_column_letter

from battlesheet.workbook.grid.formulas import Constant, Expr, Term, as_number, term
from battlesheet.workbook.grid.values import Plain, Raw, RowKey


@dataclass(eq=False, repr=False)
class Axis:
    """What a table's rows stand for. Tables on one axis, such as the groups, line up row by row.

    `links` gives, for each row, its row on another axis: a blow's group.
    `spans` gives its run of rows there: a group's blows.
    """

    keys: Sequence[RowKey]
    links: dict[Axis, Sequence[int]] = field(default_factory=dict)
    spans: dict[Axis, Sequence[range]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.keys)

    def rows_in(self, other: Axis) -> Sequence[int]:
        if other is self:
            return range(len(self))
        return [0] * len(self) if other is SINGLE else self.links[other]

    def own(self, other: Axis, sizes: Sequence[int]) -> None:
        """Give each row here a run of so many rows on `other`."""
        other.links[self] = [row for row, size in enumerate(sizes) for _ in range(size)]
        spans, start = [], 0
        for size in sizes:
            spans.append(range(start, start := start + size))
        self.spans[other] = spans


SINGLE = Axis([()])  # one cell that every row of every table may refer to


def numbered(size: int) -> Axis:
    return Axis([(str(number),) for number in range(1, size + 1)])


@dataclass(frozen=True)
class Look:
    width: float = 8
    format: str = "General"
    align: str = "center"
    bold: bool = False
    small: bool = False
    large: bool = False
    wrap: bool = False
    opens: bool = False  # a rule on its left starts a new run of columns
    shrinks: bool = False  # its text is made smaller to fit
    bare: bool = False  # its empty cells are not written
    hidden: bool = False


@dataclass(frozen=True)
class Validation:
    """`rule` is a list's range or a custom formula; with none, the input's kind supplies the rule."""

    rows: Sequence[int]
    rule: Expr | None = None
    listed: bool = False
    strict: bool = True  # otherwise the list only offers, and anything may be typed
    warning: str = ""  # lets the entry through, after this message


@dataclass(eq=False, repr=False)
class Column(Expr):
    """In a formula, a column is its cell on the same row, or on the linked row of another axis.

    It has `formulas`, one a row, or `values`; with both, a value that is not None replaces its formula.
    `known` holds the rows that other formulas may fold in.
    """

    table: Table
    header: str
    look: Look = field(default_factory=Look)
    formulas: Sequence[Expr] = ()
    values: Sequence[Raw] = ()
    known: Sequence[Constant | None] = ()
    input: Any = None  # the declaration of an input column, which is its user's business
    validations: list[Validation] = field(default_factory=list)  # of an input: its unlocked rows
    number: int = 0  # its place on the sheet, from 1; 0 until placed, and for good if nothing needs it
    name: str = ""  # of a single cell: the defined name by which formulas refer to it
    stored: Sequence[Plain] = ()  # what its formulas come to

    def __post_init__(self) -> None:
        distinct = set(self.known)
        self.everywhere = 0 if not self.table.axis else distinct.pop() if len(distinct) == 1 else None
        if distinct - {None}:
            self.varying = frozenset([self])

    def address(self, row: int) -> str:
        """As a message gives it, once the column is placed. `row` counts from 0."""
        return f"{self.table.sheet.name}!{get_column_letter(self.number)}{self.table.first_row + row}"

    @property
    def whole(self) -> Range:
        return Range(self, self, "all")

    @property
    def span(self) -> Range:
        return Range(self, self, "span")

    @property
    def previous(self) -> Range:
        """Its cell a row higher, for `Table.define`. The first row takes it for 0."""
        return Range(self, self, "previous")

    @property
    def above(self) -> Range:
        """Its header and its cells in all higher rows."""
        return Range(self, self, "above")

    def at(self, row: int) -> Range:
        return Range(self, self, row)

    def to(self, last: Column, rows: Literal["all", "same", "header"] = "same") -> Range:
        return Range(self, last, rows)


@dataclass(eq=False)
class Range(Expr):
    """`rows` may also be given outright, counted from 0.

    "own header" is the header of whichever column the formula stands in, even after it is copied.
    """

    first: Column
    last: Column
    rows: Literal["all", "span", "same", "header", "own header", "previous", "above"] | range | int

    def __post_init__(self) -> None:
        if self.first is self.last and self.rows not in ("header", "own header"):
            self.everywhere = self.first.everywhere
        if self.rows in ("span", "previous"):
            self.varying = frozenset([self])


@dataclass(eq=False, repr=False)
class Table:
    """On a hidden sheet, tables stand side by side and only the columns that some result needs are written.

    A table that is not `headed` has its one row at `top`.
    """

    sheet: Sheet
    axis: Axis
    top: int = 1
    left: int = 1
    headed: bool = True
    columns: list[Column] = field(default_factory=list)
    bands: Sequence[int] = ()  # each row's side, which tints the first `banded` columns
    banded: int = 0
    row_height: float | None = None
    hidden_rows: Sequence[int] = ()

    def __post_init__(self) -> None:
        self.sheet.tables.append(self)

    @property
    def first_row(self) -> int:
        return self.top + self.headed

    def __getitem__(self, header: str) -> Column:
        return next(column for column in self.columns if column.header == header)

    def add(self, header: str, **contents: Any) -> Column:
        self.columns.append(Column(self, header, **contents))
        return self.columns[-1]

    def labels(self, header: str, values: Sequence[Raw], look: Look | None = None) -> Column:
        return self.add(header, values=values, look=look or Look())

    def facts(self, header: str, values: Sequence[Constant], *, selects: bool = False) -> Column:
        """Constants for formulas. 0, 1 and "" fold into them, as does any value that `selects` a branch."""
        values = [int(value) if isinstance(value, bool) else value for value in values]
        selects = selects or len(set(values)) == 1
        return self.add(
            header, values=values, known=[v if selects or v in (0, 1, "") else None for v in values]
        )

    def result(self, header: str, formula: Term, look: Look | None = None) -> Column:
        formulas = self._by_row(term(formula))
        known = [each.everywhere for each in formulas]
        return self.add(header, formulas=formulas, known=known, look=look or Look())

    def declare(self, header: str, known: Sequence[Constant | None] = (), look: Look | None = None) -> Column:
        """A result that other formulas can refer to before `define` gives it its own."""
        return self.add(header, known=known or [None] * len(self.axis), look=look or Look())

    def define(self, column: Column, formula: Term) -> Column:
        """Give a declared column its formula, or a result another formula that comes to the same."""
        formulas = self._by_row(term(formula))
        for row, each in enumerate(formulas[:1]):
            above = (leaf for leaf in each.varying if isinstance(leaf, Range) and leaf.rows == "previous")
            formulas[row] = each.given(dict.fromkeys(above, term(0)))
        column.formulas = formulas
        return column

    def running_total(self, header: str, amount: Term) -> Column:
        column = self.declare(header)
        return self.define(column, column.previous + amount)

    def step(self, header: str, formula: Term) -> Column:
        """A working column, unless the formula folds down to a column that is there already."""
        column = self.result(header, formula)
        only = set(column.formulas)
        if len(only) == 1 and isinstance(same := only.pop(), Column) and same.table.axis is self.axis:
            self.columns.pop()
            return same
        return column

    def show(self, header: str, formula: Term, look: Look | None = None) -> Column:
        """A result. A working column moves here, so that the GM sees its formula and not a link to it."""
        movable = isinstance(formula, Column) and formula.formulas and formula.table.sheet.hidden
        if not (isinstance(formula, Column) and movable and formula.table.axis is self.axis):
            return self.result(header, formula, look)
        formula.table.columns.remove(formula)
        formula.formulas = [self._unlinked(each, row) for row, each in enumerate(formula.formulas)]
        formula.table, formula.header, formula.look = self, header, look or Look()
        self.columns.append(formula)
        return formula

    def _unlinked(self, formula: Expr, row: int) -> Expr:
        """A row whose formula has folded down to a link shows the formula behind the link."""
        while isinstance(formula, Column) and formula.formulas and formula.table.sheet.hidden:
            if formula.table.axis is not self.axis:
                break
            formula = formula.formulas[row]
        return formula

    def show_if_used(self, header: str, formula: Expr, look: Look | None = None) -> None:
        if formula.everywhere not in (0, ""):
            self.show(header, formula, look)

    def arrange(self, *headers: str) -> None:
        """Put the columns in this order, followed by any others."""
        places = {header: place for place, header in enumerate(headers)}
        self.columns.sort(key=lambda column: places.get(column.header, len(places)))

    def _by_row(self, formula: Expr) -> list[Expr]:
        """Each row's formula, with what is known about that row folded in."""
        folding = [leaf for leaf in formula.varying if isinstance(leaf, Column)]
        if not folding:
            return [as_number(formula)] * len(self.axis)
        cases = list(zip(*map(self._known_by_row, folding), strict=True))
        folded = {}
        for case in set(cases):
            known: Mapping[Expr, Expr] = {
                column: term(value) for column, value in zip(folding, case, strict=True) if value is not None
            }
            folded[case] = as_number(formula.given(known))
        return [folded[case] for case in cases]

    def _known_by_row(self, column: Column) -> Sequence[Constant | None]:
        axis = column.table.axis
        return column.known if axis is self.axis else [column.known[row] for row in self.axis.rows_in(axis)]


@dataclass(frozen=True)
class Caption:
    row: int
    column: int
    text: str
    style: Literal["title", "heading", "label", "hint", "plain"] = "plain"


@dataclass(frozen=True)
class Highlight:
    """Conditional formatting, for the rows of `cells` where `test` holds. `test` stays on the same sheet.

    A `style` that is a number is that side's tint.
    """

    cells: Range
    test: Expr
    style: Literal["dim", "alert", "fault", "best", "now", "now header", "blank"] | int
    follows_column: bool = False  # the test moves across with the cells, and not only down


@dataclass(frozen=True)
class Series:
    name: str
    x: Range
    y: Range
    colour: int | None  # a side's; None is grey


@dataclass(frozen=True)
class Chart:
    kind: Literal["lines", "bars", "positions"]
    title: str
    x_title: str
    y_title: str
    series: Sequence[Series]
    row: int
    column: int


@dataclass(eq=False, repr=False)
class Sheet:
    name: str
    hidden: bool = False
    has_tab: bool = True  # otherwise it is laid out for reading, but shown only to one who unhides it
    tables: list[Table] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)
    highlights: list[Highlight] = field(default_factory=list)
    bars: list[Column] = field(default_factory=list)  # of shares, drawn as data bars
    charts: list[Chart] = field(default_factory=list)
    pictures: list[Any] = field(default_factory=list)  # the user's own, as openpyxl writes them
    widths: dict[int, float] = field(default_factory=dict)  # by column, where there is no main table
    main: Table | None = None  # sets the widths; its header is frozen and printed on every page
    frozen: int = 0  # columns
    scrolled: int = 0  # columns after those, that it opens past
    zoom: int = 90
    printed: int | None = None  # columns a page, where all on one would be too small to read
    unprinted: int = 0  # columns at the right
    first_page: int | None = None  # columns, if the first page ends sooner

    def columns(self) -> Iterator[Column]:
        """Those that are written."""
        return (column for table in self.tables for column in table.columns if column.number)
