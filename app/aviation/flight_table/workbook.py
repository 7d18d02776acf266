"""XLSX.

calamine holds a sheet as a full rectangle with a copy of the text in every cell, and ends the process when that
does not fit in memory. So a workbook is measured, as a stream, before calamine sees it.
"""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, time
from functools import lru_cache
from typing import IO
from xml.parsers import expat

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from app.aviation.flight_table.cells import INVALID_TABLE, Cell, Row, Sheet, too_many_rows
from app.contracts.errors import TOO_LARGE, Refusal

_MAX_UNPACKED_BYTES = 400 << 20
_MAX_PACKING_RATIO = 200
"""Real sheets pack 5 to 40 times."""
_MAX_CELLS = 12_000_000
_MAX_SHEET_ROWS = 1 << 20
_BUILT_IN_DATE_FORMATS = frozenset({"14", "15", "16", "17"})
_DAMAGED = (CalamineError, expat.ExpatError, zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError)


def read_workbook(data: bytes, max_rows: int) -> Iterator[Sheet]:
    """The visible sheets."""
    try:
        survey = _survey(data, max_rows)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            for about in workbook.sheets_metadata:
                if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                    sheet = workbook.get_sheet_by_name(about.name)
                    yield Sheet(about.name, _rows(sheet, survey.date_only_columns()), day_zero=survey.day_zero)
    except _DAMAGED as error:
        message = "The workbook is damaged or has a password. Open it and save it again as XLSX or CSV."
        raise Refusal(INVALID_TABLE, message) from error


def _rows(sheet: CalamineSheet, date_only_columns: set[int]) -> Iterator[Row]:
    if sheet.start is None:
        return
    left = sheet.start[1]
    merged_from: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        if bottom > top and 0 <= column - left < sheet.width:
            merged_from[top].append((column - left, bottom))
    carried: dict[int, tuple[Cell, int]] = {}
    for number, row in enumerate(sheet.iter_rows()):
        # A cell merged downwards, such as one date for several flights, belongs to each of its rows.
        if any(cell != "" for cell in row):
            for column, (value, bottom) in carried.items():
                if number <= bottom:
                    row[column] = value
        carried.update((column, (row[column], bottom)) for column, bottom in merged_from.get(number, ()))
        # calamine gives midnight as a bare date; only the cell's format tells whether a time was meant.
        yield [
            datetime.combine(cell, time()) if type(cell) is date and column not in date_only_columns else cell
            for column, cell in enumerate(row, left)
        ]


def _survey(data: bytes, max_rows: int) -> "_Survey":
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        names = {part.filename.lower().replace("\\", "/") for part in parts}
        if "xl/workbook.xml" not in names:
            raise Refusal(INVALID_TABLE, "The file is an archive or a document, not XLSX. Save it as XLSX or CSV.")
        unpacked = sum(part.file_size for part in parts)
        if unpacked > min(_MAX_UNPACKED_BYTES, max(len(data) * _MAX_PACKING_RATIO, 1 << 22)) or len(parts) > 5000:
            raise _too_large(f"unpacks to {unpacked >> 20:,} MiB")
        # Reading each part to its end also proves the sizes that the archive declares.
        for part in parts:
            with archive.open(part) as file:
                filled_rows = sum(chunk.count(b"</c></row>") for chunk in iter(lambda: file.read(1 << 20), b""))
            if filled_rows - 1 > max_rows:  # all but the header
                raise too_many_rows(max_rows)
        survey = _Survey()
        for part in sorted(parts, key=lambda part: "sharedstrings" not in part.filename.lower()):
            if part.filename.lower().endswith(".xml") and part.file_size:
                with archive.open(part) as file:
                    survey.read(file)
    return survey


class _Survey:
    """The size that a workbook will have in memory, and the little about its formats that calamine does not tell."""

    def __init__(self) -> None:
        self.day_zero = date(1899, 12, 30)
        self._string_lengths: list[int] = []
        self._text_chars = 0
        self._earlier_cells = 0
        self._date_formats = set(_BUILT_IN_DATE_FORMATS)
        self._style_formats: list[str] = []
        self._column_styles: set[tuple[int, str]] = set()
        self._section = self._tag = ""
        self._cell: dict[str, str] = {}
        self._row = self._column = self._height = self._width = 0

    def read(self, file: IO[bytes]) -> None:
        self._earlier_cells += self._height * self._width
        self._row = self._column = self._height = self._width = 0
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = self._text
        parser.EntityDeclHandler = self._refuse_entity
        while chunk := file.read(1 << 20):
            parser.Parse(chunk)
        parser.Parse(b"", True)

    def date_only_columns(self) -> set[int]:
        styles = {str(style) for style, code in enumerate(self._style_formats) if code in self._date_formats}
        return {column - 1 for column, style in self._column_styles if style in styles}

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._tag = tag = name.rpartition(":")[2] if ":" in name else name
        if tag == "c":
            self._cell = attributes
            if reference := attributes.get("r"):
                letters = reference.rstrip("0123456789")
                self._row, self._column = int(reference[len(letters) :]), _column_number(letters)
            else:
                self._column += 1
        elif (tag == "v" or tag == "is") and self._section == "sheetData":
            self._column_styles.add((self._column, self._cell.get("s", "0")))
            if self._row > self._height or self._column > self._width:
                self._grow()
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
        elif tag in ("sheetData", "sst", "cellXfs", "cellStyleXfs", "dxfs", "worksheet", "chartSpace", "externalLink"):
            self._section = tag
        elif tag == "si" and self._section == "sst":
            self._string_lengths.append(0)
        elif tag == "xf" and self._section == "cellXfs":
            self._style_formats.append(attributes.get("numFmtId", ""))
        elif tag == "numFmt" and _shows_only_a_date(attributes.get("formatCode", "")):
            self._date_formats.add(attributes.get("numFmtId", ""))
        elif tag == "workbookPr" and attributes.get("date1904") in ("1", "true"):
            self.day_zero = date(1904, 1, 1)

    def _text(self, text: str) -> None:
        if self._tag == "t" and self._section == "sst" and self._string_lengths:
            self._string_lengths[-1] += len(text)
        elif self._tag == "v" and self._cell.get("t") == "s" and text.isdecimal():
            self._text_chars += sum(self._string_lengths[int(text) : int(text) + 1])
            if self._text_chars > _MAX_UNPACKED_BYTES // 2:
                raise _too_large("holds too much text")

    def _grow(self) -> None:
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        if self._earlier_cells + self._height * self._width > _MAX_CELLS or self._height > _MAX_SHEET_ROWS:
            raise _too_large(f"has cells as far out as row {self._height:,} and column {self._width:,}")

    @staticmethod
    def _refuse_entity(*_: object) -> None:
        raise ValueError("workbooks declare no XML entities")


@lru_cache(maxsize=256)
def _column_number(letters: str) -> int:
    if not re.fullmatch("[A-Za-z]{1,3}", letters):
        raise ValueError("not a cell reference")
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _shows_only_a_date(format_code: str) -> bool:
    symbols = re.sub(r'"[^"]*"|\[\$[^]]*]|\\.', "", format_code[:255]).lower()
    return bool(re.search("[dy]", symbols)) and "h" not in symbols


def _too_large(fault: str) -> Refusal:
    return Refusal(TOO_LARGE, f"The workbook {fault}. Copy the flights to a new workbook, or save them as CSV.")
