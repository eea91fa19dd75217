"""What the lines above a header say of every row: the table, and the dealer."""

import re
from collections.abc import Collection

from audit.reading.header import Header
from audit.reading.survey import Survey
from support.regex import lazy_regex

LABELS = {"table": "table|tbl|стол", "dealer": "dealer|dlr|дилер|крупье"}
RELIEF = lazy_regex(
    r"relie[fv]|(new|next|second|2nd) (dealer|dlr)|(dealer|dlr)s? ?(change|swap|rotat|push|break"
    r"|in\b|out\b|on\b|off\b|:)|change of dealer|tap(s|ped)? (in|out)|takes? over|took over|смена",
    re.I,
)
ONE_NAME = lazy_regex(r"(?!.* and )[\w#][\w#.'-]*( [\w#(][\w#.')-]*){0,2}")


def from_title(
    seen: Survey, header: Header, found: Collection[str], notices: list[str]
) -> dict[str, str]:
    """A field that has no column, where a title such as `Dealer: D4471` gives just one value."""
    *above, below = seen.first.text.split("\n", header.line - 1)
    if not above:
        return {}
    between, constants = re.escape(header.separator), {}
    for field, label in LABELS.items():
        labelled = rf'(?:^|{between}|\s\s)[ "]*(?:{label})(?: ?(?:id|no\.?|#|name))? ?:'
        value = rf'{labelled}[ "]*{between}?[ "]*([^{between}"]*)'
        names = [name.strip() for line in above for name in re.findall(value, line, re.I)]
        if field in found or len(names) != 1 or not ONE_NAME.fullmatch(names[0]):
            continue
        # Hands that a relief dealer dealt must not be put down to the one in the title.
        rest = re.sub(labelled, "", "\n".join(above), flags=re.I | re.M) + below
        again = re.search(labelled, below, re.I | re.M)
        if seen.windows or again or (field == "dealer" and RELIEF.search(rest)):
            continue
        constants[field] = names[0]
        notices.append(f"the title names the {field} as {names[0]}, which is taken for every row")
    return constants
