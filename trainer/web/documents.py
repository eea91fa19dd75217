"""The printed pages that `upcard scores` writes, sent to a browser."""

import base64
import hashlib
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from starlette.responses import HTMLResponse

from trainer.scores.certificate import certificate_of, write_certificate
from trainer.scores.classroom import class_scores
from trainer.scores.page import write_scores_page
from trainer.scores.trainee import trainee_scores
from trainer.store import Store, Trainee


def _document(write: Callable[[Path], None]) -> HTMLResponse:
    """Such a page holds its own styles, so its policy allows exactly those."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "page.html"
        write(path)
        page = path.read_text(encoding="utf-8")
    styles = re.findall("<style>(.*?)</style>", page, re.DOTALL)
    hashes = (base64.b64encode(hashlib.sha256(one.encode()).digest()).decode() for one in styles)
    allowed = " ".join(f"'sha256-{one}'" for one in hashes)
    policy = f"default-src 'none'; style-src {allowed}; base-uri 'none'; frame-ancestors 'none'"
    return HTMLResponse(page, headers={"Content-Security-Policy": policy})


def certificate(store: Store, trainee: Trainee) -> HTMLResponse:
    facts = certificate_of(store, trainee_scores(store, trainee))
    return _document(lambda path: write_certificate(facts, path))


def class_report(store: Store, class_id: str) -> HTMLResponse:
    scores = class_scores(store, class_id=class_id)
    return _document(lambda path: write_scores_page(scores, path))
