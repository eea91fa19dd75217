"""An audit as one HTML page that prints well and loads nothing."""

from pathlib import Path

from audit.findings import Audit
from audit.reports import wording
from audit.reports.timeline import timeline
from blackjack.house_file import house_toml
from support.html import write_html

MOST_FINDINGS = 500
MOST_DEALERS = 40


def write_page(audit: Audit, path: Path) -> None:
    write_html(
        path,
        "audit.reports",
        "audit.html",
        audit=audit,
        findings=audit.largest(MOST_FINDINGS),
        causes=audit.by_cause(),
        dealers=audit.by_dealer(),
        most_dealers=MOST_DEALERS,
        timeline=timeline(audit.findings),
        rules=house_toml(audit.house).splitlines(),
        wording=wording,
    )
