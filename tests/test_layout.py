"""A game is one folder in each layer, and shared code knows it only through that layer's table."""

import re

import pytest

from tests.helpers.serving import ROOT
from wellplayed_engine.games import GAMES

TABLES = {
    "engine/wellplayed_engine": ("games.py", "__init__.py"),  # The second has a worked example.
    "voice/wellplayed_voice": ("games/__init__.py", "narration/__init__.py"),  # So has this one.
    "pwa/wellplayed_pwa": ("games/__init__.py",),
}
# Where "calories" is a unit, or "six" a number.
PLAIN_WORDS = {"packs", "formatting.py", "words.toml", "numbers.py"}
SOURCES = {".py", ".html", ".css", ".js", ".toml"}


def naming(game):
    """Its title, or its id in an import, a path or a string. "Calories" alone is also a unit."""
    title = GAMES[game].title.replace(" ", r"\W*")
    imported = rf"wellplayed_\w+(\.\w+)*\.{game}\b|import (\w+, )*{game}\b"
    compared = rf"""(game|name)\W+(==|!=|in)\W+{game}["']"""
    return re.compile(rf"{title}|{imported}|{compared}|[\w\"']/{game}\b|\b{game}/")


def shared_files(package):
    for path in sorted((ROOT / package).rglob("*")):
        inside = path.relative_to(ROOT / package)
        apart = {*GAMES, "vendor"} & set(inside.parts) or inside.as_posix() in TABLES[package]
        if path.suffix in SOURCES and not apart:
            yield inside, path.read_text("utf-8")


@pytest.mark.parametrize("package", TABLES)
@pytest.mark.parametrize("game", GAMES)
def test_no_shared_file_names_a_game(package, game):
    named = naming(game)
    quoted = re.compile(rf"""["']{game}["']""")
    found = [
        f"{path}: {line.strip()}"
        for path, text in shared_files(package)
        for line in text.splitlines()
        if named.search(line) or (quoted.search(line) and not PLAIN_WORDS & set(path.parts))
    ]
    assert found == []


@pytest.mark.parametrize(
    "line",
    [
        "from wellplayed_engine import calories, years",
        "from wellplayed_engine.years.cards import DECK",
        'if view.game == "years":',
        '<button hx-get="/new/years">',
        '{% include "years/mat.html" %}',
        "<h1>Healthy Years</h1>",
    ],
)
def test_each_way_of_naming_a_game_is_noticed(line):
    assert naming("years").search(line)


MOVES = {move for game in GAMES.values() for move in game.moves}
# Spoken replies are spelt as moves are, and some of this code still tests for moves.


def moves_named(text):
    """In quotes, beside a command or another move. Anywhere else, "next" is only a word."""
    named = set()
    for line in re.sub(r'(?s)""".*?"""|\w="\w+"|"go", \w+=', "", text).splitlines():
        quoted = MOVES.intersection(re.findall(r"""["'](\w+)["']""", line))
        if len(quoted) > 1 or re.search(
            r"\.type\b|\b(Command|Due|offered|allows|act|move)\(", line
        ):
            named |= quoted
    return named


@pytest.mark.parametrize("package", TABLES)
def test_no_shared_file_names_a_move(package):
    found = {
        path.as_posix(): moves_named(text)
        for path, text in shared_files(package)
        if path.suffix in (".py", ".html")
    }
    assert {path: moves for path, moves in found.items() if moves} == {}


@pytest.mark.parametrize(
    "line",
    [
        'spoken = move.type == "roll"',
        'if command.type in ("undo", "roll"):',
        'case Command("roll", seat):',
        '{% for move in view.offered("roll") %}',
        'grace = {"roll": 500}.get(due.type)',
    ],
)
def test_each_way_of_naming_a_move_is_noticed(line):
    assert moves_named(line) == {"roll"}


def test_no_test_imports_another():
    imports = re.compile(r"^\s*(from|import) tests\b.*\btest_", re.MULTILINE)
    files = (ROOT / "tests").rglob("*.py")
    assert [path.name for path in files if imports.search(path.read_text("utf-8"))] == []
