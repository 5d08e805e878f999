"""Three programs that work out a workbook's formulas. Each gives the values of every sheet."""

import re
import subprocess
from collections import defaultdict
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from battlesheet.api.loading import read_workbook
from battlesheet.workbook.read.pages import DateOrError, Page, SavedBook
from tests.programs import program
from tests.workbook.books import editing

# Every sheet, with text in quotes and numbers in full. It takes half the time of saving as .xlsx.
_CSV = "csv:Text - txt - csv (StarCalc):44,34,76,1,,1033,true,true,false,false,false,-1"
_FIELD = re.compile(r'(?:("(?:[^"]|"")*")|([^,\n]*))([,\n])')


@cache
def _profile():
    """One for each process, since LibreOffice takes longer to make a profile than to convert a file."""
    return TemporaryDirectory(ignore_cleanup_errors=True)


def save_in_libreoffice(paths, folder, kind="xlsx:Calc MS Excel 2007 XML"):
    """Open each, and save it under its name in the folder."""
    profile = f"-env:UserInstallation={Path(_profile().name).as_uri()}"
    convert = ["--headless", "--convert-to", kind, "--outdir", folder]
    subprocess.run([program("soffice", "libreoffice"), profile, *convert, *paths], check=True, timeout=900)
    return [folder / f"{path.stem}.{kind.partition(':')[0]}" for path in paths]


def stored_values(path):
    book = SavedBook(read_workbook(path))
    return {name: book.page(name, stored=True) for name in book.parts}


def libreoffice(paths):
    for path in paths:
        with editing(path):
            pass  # LibreOffice would trust the stored values
    folder = paths[0].parent / "libreoffice"
    save_in_libreoffice(paths, folder, _CSV)
    return [
        {
            name: _page(name, folder / f"{path.stem}-{name}.csv")
            for name in SavedBook(read_workbook(path)).parts
        }
        for path in paths
    ]


def _page(name, path):
    rows, row, column = defaultdict(dict), 1, 1
    for text, bare, end in _FIELD.findall(path.read_text("utf-8")):
        if text:
            rows[row][column] = text[1:-1].replace('""', '"')
        elif bare:
            rows[row][column] = _number(bare)
        row, column = (row, column + 1) if end == "," else (row + 1, 1)
    return Page(name, dict(rows))


def _number(text):
    try:
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        return DateOrError(text, text)


def gnumeric(paths):
    saved = [path.with_suffix(".gnumeric.xlsx") for path in paths]
    for path, output in zip(paths, saved, strict=True):
        command = [program("ssconvert"), "--recalc", "-T", "Gnumeric_Excel:xlsx2", path, output]
        subprocess.run(command, check=True, capture_output=True, timeout=900)
    return [stored_values(each) for each in saved]


def ironcalc(paths):
    import ironcalc

    def values(path):
        plain = path.with_suffix(".plain.xlsx")
        with ZipFile(path) as source, ZipFile(plain, "w") as target:
            for name in source.namelist():
                # openpyxl marks an empty cell as a number, and IronCalc then reads it as 0.
                xml = re.sub(rb' t="n" ?(/>|></c>)', b"/>", source.read(name))
                # IronCalc prints a line for each formula that has no value, so each is given a wrong one.
                target.writestr(name, xml.replace(b"</f></c>", b"</f><v>-987654</v></c>"))
        model = ironcalc.load_from_xlsx(str(plain), "en", "UTC")
        model.evaluate()
        sheets = {each["name"]: defaultdict(dict) for each in model.get_worksheets_properties()}
        by_number = list(sheets.values())
        for place in model.get_all_cells():
            if (value := model.get_cell_value(*place)) is not None:
                is_error = model.get_cell_type(*place) == ironcalc.CellType.ErrorValue
                sheet, row, column = place
                by_number[sheet][row][column] = DateOrError(value, value) if is_error else value
        return {name: Page(name, dict(rows)) for name, rows in sheets.items()}

    return [values(path) for path in paths]


ENGINES = {each.__name__: each for each in (libreoffice, gnumeric, ironcalc)}
