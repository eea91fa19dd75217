"""Writing a report to a file, as a page or a workbook by its name."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from support.errors import UpcardError
from support.report_file import check_report, report_file

if TYPE_CHECKING:
    from audit.analysis.figures import Figures

_PAGES, _WORKBOOK = (".html", ".htm"), ".xlsx"


def check_name(path: Path, inputs: Sequence[Path]) -> None:
    """Refuse a path that cannot take a report, before any long work."""
    if path.suffix.lower() not in (*_PAGES, _WORKBOOK):
        raise UpcardError(f"{path}: a report's name must end in .html or .xlsx")
    check_report(path, inputs)


def write_report(figures: "Figures", path: Path, inputs: Sequence[Path] = ()) -> None:
    check_name(path, inputs)
    with report_file(path, inputs) as draft:
        if path.suffix.lower() == _WORKBOOK:
            from audit.reports.workbook import write_workbook

            write_workbook(figures, draft)
        else:
            from audit.reports.page import write_page

            write_page(figures, draft)
