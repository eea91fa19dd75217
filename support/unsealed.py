"""Recognising the reports of Upcard 1.0.0, which have no seal. Their shape is fixed for good."""

import re
import zipfile
import zlib
from pathlib import Path

_STAMP = rb"Made by Upcard 1\.0\.0 on \d{4}-\d\d-\d\d at \d\d:\d\d [^<]*"
_PAGE = re.compile(
    rb'<!DOCTYPE html>\r?\n<html lang="en">\r?\n<head>\r?\n<meta charset="utf-8">.*?'
    rb'<p class="stamp">%b</p>' % _STAMP,
    re.DOTALL,
)
_PAGE_END = re.compile(rb"</main>\s*</body>\s*</html>\s*\Z")
# A spreadsheet program rewrites these when it saves, even if only a cell's colour has changed.
_PROPERTIES = re.compile(
    rb"<dc:title>Blackjack audit</dc:title><dc:creator></dc:creator>"
    rb"<dc:description>%b</dc:description><cp:lastModifiedBy></cp:lastModifiedBy>"
    rb"<dcterms:created [^>]*>([^<]*)</dcterms:created><dcterms:modified [^>]*>\1<" % _STAMP
)
_SHEETS = re.compile(
    r"Summary/Findings(/Findings \d+)*/Leads/By cause/By dealer/By time/Coverage/Files/Rules"
)
_PARTS = re.compile(
    r"\[Content_Types]\.xml|.*\.rels|docProps/(core|app)\.xml"
    r"|xl/(workbook|styles|theme/theme1|(worksheets/sheet|charts/chart|drawings/drawing)\d+)\.xml"
)
_PART_YEAR = 1980  # xlsxwriter dates every part so
_REVIEW = ["Decision", "Reviewed by", "Comment"]
_PIECE = 1 << 16


def is_unsealed_report(path: Path) -> bool:
    """Whether it is such a page, or such a workbook that nobody has saved or written in."""
    with path.open("rb") as file:
        if _PAGE.match(file.read(_PIECE)):
            file.seek(max(path.stat().st_size - _PIECE, 0))
            return bool(_PAGE_END.search(file.read()))
    try:
        return _never_saved_again(path) and _has_no_review(path)
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValueError):
        return False
    except ImportError:  # a workbook that cannot be read here may hold a review
        return False


def _never_saved_again(path: Path) -> bool:
    with zipfile.ZipFile(path) as archive, archive.open("docProps/core.xml") as properties:
        return bool(_PROPERTIES.search(properties.read(_PIECE))) and all(
            _PARTS.fullmatch(part.filename) and part.date_time[0] == _PART_YEAR
            for part in archive.infolist()
        )


def _has_no_review(path: Path) -> bool:
    """A script can edit the cells and leave the rest of the file as it was."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with CalamineWorkbook.from_path(path) as book:
            if not _SHEETS.fullmatch("/".join(book.sheet_names)):
                return False
            for name in book.sheet_names:
                if name.startswith(("Findings", "Leads")):
                    rows = book.get_sheet_by_name(name).iter_rows()
                    heads = next(rows, [])
                    own = [heads.index(head) for head in _REVIEW]
                    if "" in heads or len(heads) != (8 if name == "Leads" else 25):
                        return False
                    if any(row[at] != "" for row in rows for at in own):
                        return False
    except CalamineError:
        return False
    return True
