"""Every use of openpyxl's private parts. Check these first when its version in setup.py is raised."""

from collections.abc import Iterable
from typing import Any

from openpyxl.chart._chart import ChartBase
from openpyxl.drawing.image import Image
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.packaging.manifest import mimetypes

__all__ = [
    "ChartBase",
    "Picture",
    "cells_in_use",
    "charts_on",
    "images_on",
    "part_of",
    "pictures_in",
    "pivots_on",
]


class Picture(Image):
    """It is copied as it is. openpyxl's own needs Pillow, and drops or converts most formats."""

    def __init__(self, data: bytes, ending: str, anchor: Any) -> None:
        self.data, self.format, self.anchor = data, ending, anchor
        if f".{ending}" not in mimetypes.types_map[True]:
            mimetypes.add_type(f"image/x-{ending}", f".{ending}")

    def _data(self) -> bytes:
        return self.data


def pictures_in(tree: Any) -> list[tuple[str, Any]]:
    """From a drawing's XML, the id of each picture's link, and its anchor."""
    drawing: Any = SpreadsheetDrawing.from_tree(tree)
    return [(each.embed, each.anchor) for each in drawing._blip_rels]


def part_of(sheet: Any) -> str:
    """The file within the archive that a read-only sheet comes from."""
    return str(sheet._worksheet_path)


def cells_in_use(sheet: Any) -> Iterable[Any]:
    """`iter_rows` would make a cell for every gap, up to the furthest one in use."""
    return list(sheet._cells.values())


def charts_on(sheet: Any) -> list[Any]:
    """Those on a sheet, or the plots that make up one chart."""
    charts: list[Any] = sheet._charts
    return charts


def images_on(sheet: Any) -> list[Any]:
    return getattr(sheet, "_images", [])


def pivots_on(sheet: Any) -> list[Any]:
    return getattr(sheet, "_pivots", [])
