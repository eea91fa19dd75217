"""The manual names everything that a user can type or meet, and its examples are true."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

import upcard
from audit.codes import CODES
from audit.commands.explain import CAUSES
from audit.reading.fields import FIELDS, SYNONYMS
from audit.reading.layout import CHOICES, load_layout
from audit.reading.word_cells import ACTION_WORDS, RESULT_WORDS
from blackjack.house_file import GAMES, KEYS, STANDARD, house_from_toml
from blackjack.pay_line_file import CONDITIONS
from blackjack.side_bets import built_in_side_bets
from tests.audit.logs import as_json, command
from upcard.cli import upcard as root

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def page(name):
    return (ROOT / "docs" / "reference" / f"{name}.md").read_text("utf-8")


def missing(names, text):
    return [name for name in names if not re.search(rf"`\[?{re.escape(name)}[`(\]]", text)]


def commands(group, words):
    context = click.Context(group)
    for name in group.list_commands(context):
        own = group.get_command(context, name)
        yield f"{words} {name}", own
        if isinstance(own, click.Group):
            yield from commands(own, f"{words} {name}")


@pytest.mark.parametrize("words", [words for words, _ in commands(root, "upcard")])
def test_a_command_and_its_flags_are_documented(words):
    texts = [text for path in PAGES if words in (text := path.read_text("utf-8"))]
    assert texts
    params = dict(commands(root, "upcard"))[words].params
    flags = [param.opts[0] for param in params if isinstance(param, click.Option)]
    assert [flag for flag in flags if not re.search(rf"{flag}(?![\w-])", "".join(texts))] == []


@pytest.mark.parametrize(
    ("name", "names"),
    [
        ("findings", [*CODES, *CAUSES]),
        ("houses", [*KEYS, *STANDARD, *GAMES, "base"]),
        ("games", GAMES),
        ("side-bets", [*CONDITIONS, *built_in_side_bets()]),
        ("side-bets", [line for bet in built_in_side_bets().values() for line, _ in bet.usual]),
        ("logs", FIELDS),
        ("layouts", [*CHOICES, *(value for key in ("amounts", "cards") for value in CHOICES[key])]),
        ("api", upcard.__all__),
    ],
)
def test_every_name_is_on_its_page(name, names):
    assert missing(names, page(name)) == []


def test_every_json_key_is_documented():
    found = as_json(upcard.audit_file(ROOT / "data" / "errors.csv"))
    keys = [*found, *found["summary"], *found["dealers"][0], *found["findings"][0]]
    assert missing(keys, page("audit")) == []


def test_every_synonym_is_listed():
    known = [*SYNONYMS.values(), *ACTION_WORDS.values(), *RESULT_WORDS.values()]
    listed = set(re.split(r", | \| | \|\n", page("synonyms")))
    assert [w for words in known for w in re.split(r", |; | \? ", words) if w not in listed] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    names = [path.relative_to(ROOT).as_posix() for path in PAGES[1:]]
    assert [name for name in names if f"({name})" not in readme] == []


def test_the_api_examples_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, tried = doctest.testfile(
        "docs/reference/api.md", module_relative=False, encoding="utf-8"
    )
    assert tried and not failed


def test_the_layout_walk_through_goes_as_told(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    steps = re.findall(r"^upcard (.*)", page("layouts"), re.M)
    ran = [command(*shlex.split(step)) for step in steps]
    assert [result.exit_code for result in ran] == [2, 3, 1]
    assert "12 checked" in ran[-1].stdout and "2 findings" in ran[-1].stdout
    Path("shown.toml").write_text(re.search(r"```toml\n(.*?)```", page("layouts"), re.S)[1])
    assert load_layout(Path("shown.toml")) == load_layout(Path("data/layouts/export.toml"))


def test_the_house_example_loads():
    house = house_from_toml(re.search(r"```toml\n(.*?)```", page("houses"), re.S)[1])
    assert (house.decks, str(house.at_table("bj2").blackjack_pays)) == (8, "6/5")


def test_a_page_that_the_product_or_the_manual_names_exists():
    packages = ("upcard", "trainer", "audit", "support", "blackjack")
    paths = [*PAGES, *(path for name in packages for path in (ROOT / name).rglob("*.py"))]
    named = {
        name for path in paths for name in re.findall(r"docs/[\w/-]+\.md", path.read_text("utf-8"))
    }
    assert named and [name for name in named if not (ROOT / name).exists()] == []
