"""What Upcard's HTML reports share: the template engine, its filters and the charts' axes."""

import math
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from blackjack.cards import BY_NAME, SUIT_SYMBOLS
from support.seal import sealed_page
from support.stamp import stamp
from support.text import count_of, printable


def axis_ticks(highest: int) -> range:
    """Up to five round steps from 0 that reach `highest`."""
    steps = (first * 10**power for power in range(len(str(highest)) + 1) for first in (1, 2, 5))
    step = next(step for step in steps if highest <= 5 * step)
    return range(0, max(math.ceil(highest / step), 1) * step + 1, step)


def write_html(path: Path, package: str, template: str, **values: object) -> None:
    """`template` is in `package`'s templates folder, and extends base.html from this one's."""
    page = _engine(package).get_template(template).render(values, stamp=stamp())
    path.write_text(sealed_page(page), encoding="utf-8", newline="\n")


@cache
def _engine(package: str) -> jinja2.Environment:
    engine = jinja2.Environment(
        loader=jinja2.ChoiceLoader(
            [jinja2.PackageLoader(package), jinja2.PackageLoader("support")]
        ),
        autoescape=True,
        finalize=shown,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    engine.filters |= {"count_of": count_of, "number": "{:,}".format}
    engine.globals |= {"ticks": axis_ticks, "CARDS": BY_NAME, "SUITS": SUIT_SYMBOLS}
    return engine


def shown(value: object) -> object:
    """Every value passes through here, so no template can forget to drop escape codes."""
    if isinstance(value, str) and not isinstance(value, Markup):
        return printable(value)
    return "" if value is None else value
