"""The templates, and the static files that they link to."""

import hashlib
from collections.abc import Mapping
from datetime import date
from functools import cache
from importlib import resources
from typing import NamedTuple

import jinja2
from markupsafe import Markup

from blackjack import placard
from support.html import shown
from support.text import count_of, printable, sentence
from trainer.drills.scene import net_words
from trainer.drills.skills import DRILLS, skill_title
from trainer.scores import tables, words
from trainer.session import feedback, notices
from trainer.web import felt

# Not from `mimetypes`, which on Windows reads them from a registry that is often wrong.
_KINDS = {
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
    "png": "image/png",
    "webmanifest": "application/manifest+json",
}


class StaticFile(NamedTuple):
    content: bytes
    kind: str
    version: str


def render(template: str, values: Mapping[str, object]) -> str:
    return _engine().get_template(template).render(values)


@cache
def static_files() -> dict[str, StaticFile]:
    files = {}
    for path in (resources.files("trainer.web") / "static").iterdir():
        if kind := _KINDS.get(path.name.rpartition(".")[2]):
            content = path.read_bytes()
            files[path.name] = StaticFile(content, kind, hashlib.sha256(content).hexdigest()[:10])
    return files


def day_text(day: date) -> str:
    near = {-1: "yesterday", 0: "today", 1: "tomorrow"}
    return near.get((day - date.today()).days, f"{day:%a} {day.day} {day:%b}")


@cache
def _engine() -> jinja2.Environment:
    engine = jinja2.Environment(
        loader=jinja2.PackageLoader("trainer.web"),
        autoescape=True,
        finalize=shown,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    engine.filters |= {
        "count_of": count_of,
        "day": day_text,
        "lines": lambda text: Markup("\n").join(map(printable, text.splitlines())),
        "net_words": net_words,
        "number": "{:,}".format,
        "sentence": sentence,
        "skill_title": skill_title,
    }
    engine.globals |= {
        "static": lambda name: f"/static/{name}?v={static_files()[name].version}",
        "DRILLS": DRILLS,
        "placard": placard,
        "feedback": feedback,
        "felt": felt,
        "notices": notices,
        "tables": tables,
        "words": words,
    }
    return engine
