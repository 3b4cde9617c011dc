"""Files and uploads as text or, for a workbook, as rows of cells."""

from __future__ import annotations

import io
import re
from dataclasses import dataclass
from pathlib import Path

from solver.errors import InputError
from solver.reading import limits
from solver.reading.grids import Grid, Row
from solver.reading.messages import quote, shorten
from solver.reading.names import find
from solver.reading.notes import note
from solver.working.document import Step

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "cp1250"]
_ENCODINGS += ["cp1253", "gb18030", "cp932", "cp949", "big5"]
_FILE_NAME = re.compile(
    r"[^\n(\[{=][^\n=]*\.[a-zA-Z][a-zA-Z0-9]{1,7}|[~.\w/\\:-]*[a-zA-Z]{2}[\w/\\-]*"
)


@dataclass(frozen=True)
class Upload:
    """A file's name and contents, from somewhere other than this machine's disk."""

    name: str
    content: bytes


def as_path(source: object, base: Path | None) -> Path | None:
    """The file that a source names, if it names one. This looks at the disk."""
    if isinstance(source, str):
        if len(source) > 1000 or "\n" in source or "\0" in source or not source.strip():
            return None
        try:
            exists = (path := located(source, base)).exists()
        except OSError:
            return None
        return path if exists or _FILE_NAME.fullmatch(source) else None
    return located(source, base) if hasattr(source, "__fspath__") else None


def located(name: object, base: Path | None) -> Path:
    import os

    return (base or Path()) / os.path.expanduser(name)  # type: ignore[call-overload,no-any-return]


def fetch(path: Path) -> Upload:
    shown = shorten(path, 200)
    try:
        with path.open("rb") as file:
            if path.stat().st_size <= limits.MAX_FILE_BYTES:
                content = b"".join(_blocks(file))
                if len(content) <= limits.MAX_FILE_BYTES:
                    return Upload(path.name, content)
    except FileNotFoundError:
        raise InputError(f"{shown}: no such file.") from None
    except (OSError, ValueError) as error:
        cause = "it is a folder" if path.is_dir() else getattr(error, "strerror", error)
        raise InputError(f"{shown} cannot be read: {cause}.") from None
    raise InputError(f"{shown} is larger than the limit of {limits.MAX_FILE_BYTES // 10**6} MB.")


def _blocks(file: io.BufferedReader) -> list[bytes]:
    """A pipe or device states no size, so reading stops just past the limit."""
    blocks: list[bytes] = []
    while len(blocks) << 20 <= limits.MAX_FILE_BYTES and (block := file.read(1 << 20)):
        blocks.append(block)
    return blocks


def is_workbook(upload: Upload) -> bool:
    return upload.content.startswith(_WORKBOOK_STARTS)


def decoded(upload: Upload) -> str:
    content = upload.content
    if content.isascii() and b"\0" not in content:
        return content.decode()  # Spares most files the detector's import.
    from charset_normalizer import from_bytes

    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1.0)
    best = _likeliest(matches)
    if best is None or "\0" in (text := str(best)):
        raise InputError(f"{shorten(upload.name)} is not text, or a .xlsx or .ods workbook.")
    return text


def _likeliest(matches):  # type: ignore[no-untyped-def]
    return matches.best()


def read_workbook(upload: Upload, sheet: str | None) -> tuple[Grid, list[Step]]:
    from python_calamine import CalamineError, CalamineWorkbook

    _check_unpacked_size(upload)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(upload.content))
        names = book.sheet_names
        wanted = (
            names if sheet is None else [names[find(sheet, names, len(names), "sheet", "sheet")]]
        )
        for name in wanted:
            page = book.get_sheet_by_name(name)
            limits.check_rows(page.height - 100)
            limits.check_columns(page.width)
            cells = page.to_python()
            if len(wanted) == 1 or any(isinstance(x, float | int) for row in cells for x in row):
                first = (page.start or (0, 0))[0] + 1
                rows = (Row(i, list(map(_cell, row))) for i, row in enumerate(cells, first))
                return Grid(rows), [note("sheet", name=name)] if len(names) > 1 else []
    except CalamineError as error:
        raise InputError(
            f"{shorten(upload.name)} is not a readable workbook: {shorten(error, 80)}."
        ) from None
    raise InputError(f"No sheet of {quote(upload.name)} holds numbers.")


def _check_unpacked_size(upload: Upload) -> None:
    import zipfile

    if upload.content.startswith(b"PK"):
        try:
            with zipfile.ZipFile(io.BytesIO(upload.content)) as archive:
                size = sum(member.file_size for member in archive.infolist())
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise InputError(f"{shorten(upload.name)} is damaged: it cannot be unpacked.") from None
        if size > limits.MAX_WORKBOOK_BYTES:
            raise InputError(
                f"{shorten(upload.name)} unpacks to more than the limit of "
                f"{limits.MAX_WORKBOOK_BYTES // 10**6} MB. Save the table as CSV."
            )


def _cell(value: object) -> str:
    """Spreadsheets show 15 digits, so 0.1 + 0.2 is the 0.3 that its author saw."""
    return f"{value:.15g}" if isinstance(value, float) else str(value).replace("\0", "")
