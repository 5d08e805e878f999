"""A workbook that stays open, as at the table: its formulas follow each entry, and need no loading again."""

from contextlib import contextmanager

from battlesheet.workbook.read.evaluation import evaluated
from tests.workbook.books import editing


@contextmanager
def kept_open(path):
    """It is saved at the end."""
    with editing(path) as sheets:
        yield OpenBook(sheets, evaluated(path.read_bytes()))


class OpenBook:
    def __init__(self, sheets, worked):
        self.sheets, self._worked = sheets, worked

    def __getitem__(self, where):
        return self._value(self.sheets.cell(*where))

    def column(self, sheet, header):
        """By id."""
        page, column = self.sheets.page(sheet), self.sheets.headers(sheet)[header].column
        return {key: self._value(page.cell(row, column)) for key, row in self.sheets.rows(sheet).items()}

    def paste(self):
        """As a GM does: the values from Incoming up to R1, under the round's first column."""
        page, headers, number = self.sheets.page("Rounds"), self.sheets.headers("Rounds"), self.round
        first, end, to = (headers[name].column for name in ("Incoming", "R1", f"R{number}"))
        rows = list(self.sheets.rows("Rounds").values())
        block = [[self._value(page.cell(row, column)) for column in range(first, end)] for row in rows]
        self._enter(page.cell(rows[0], to), block)
        if self["Battle", None, "Set round"]:
            self._enter(self.sheets.cell("Battle", None, "Set round"), [[number + 1]])
        self._worked.evaluate_all()

    @property
    def round(self):
        return int(self["Rounds", None, "Round"])

    def _enter(self, corner, block):
        self._worked.set_values_batch(corner.parent.title, corner.row, corner.column, block)
        for down, values in enumerate(block):
            for across, value in enumerate(values):
                (cell := corner.offset(down, across)).value = value
                if isinstance(value, str):
                    cell.data_type = "s"

    def _value(self, cell):
        value = self._worked.get_value(cell.parent.title, cell.row, cell.column)
        return None if value == "" else value
