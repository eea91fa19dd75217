"""Outside `blackjack`, the numbers that the game turns on go by the engine's names for them."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# In these, a number is a width or a size.
DRAWING = ("trainer/tui/", "trainer/web/felt.py", "audit/reports/", "audit/commands/houses.py")


def bare_numbers(source):
    """The lines with a 17, 21 or 22. A range of cards to deal to a player may end on 17."""
    excused = set()
    nodes = list(ast.walk(ast.parse(source)))
    for node in nodes:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.LShift):
            excused.add(node.right)
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in (
            "hard",
            "soft",
            "points",
        ):
            excused.update(one for one in node.args if getattr(one, "value", None) == 17)
    numbers = (one for one in nodes if isinstance(one, ast.Constant) and one not in excused)
    return [one.lineno for one in numbers if one.value in (17, 21, 22)]


@pytest.mark.parametrize("line", ["points > 21", "held <= 17", "hard(22)", "randint(17, 20)"])
def test_a_bare_number_is_noticed(line):
    assert bare_numbers(line) == [1]


def test_no_rule_is_a_bare_number():
    sources = {
        path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
        for package in ("trainer", "audit")
        for path in (ROOT / package).rglob("*.py")
    }
    found = {
        name: bare_numbers(source)
        for name, source in sources.items()
        if not name.startswith(DRAWING) and any(word in source for word in ("17", "21", "22"))
    }
    assert found and {name: lines for name, lines in found.items() if lines} == {}
