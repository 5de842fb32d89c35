"""Finds the words of `vocabulary.toml` in a heading or a name. A list is named "section.list"."""

import re
import tomllib
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter

from wellplayed_engine.packs.text import unaccented, words


@cache
def sections() -> dict[str, dict[str, str]]:
    from importlib.resources import files  # Slow to import in a browser.

    return tomllib.loads((files(__package__) / "vocabulary.toml").read_text("utf-8"))


@cache
def pattern(*lists: str) -> re.Pattern[str]:
    """Matches any of the lists' entries in `normalised` text, the longest first."""
    names = (name.split(".") for name in lists)
    entries = unaccented(" ".join(sections()[section][name] for section, name in names)).split()
    # Grouped by their first character, most entries are passed over at once.
    groups = groupby(sorted(entries, key=lambda entry: (entry[0], -len(entry))), itemgetter(0))
    choices = "|".join(f"{start}(?:{'|'.join(one[1:] for one in own)})" for start, own in groups)
    return re.compile(r"\b(?:{})s?\b".format(choices.replace("*", r"\w*").replace("_", " ?")))


@lru_cache(maxsize=1_024)
def normalised(text: str) -> str:
    return " ".join(words(text))


@lru_cache(maxsize=1_024)
def mentions(text: str, *lists: str) -> bool:
    """
    >>> mentions("Energie (kcal)", "headings.kilocalories"), mentions("Chamomile", "diets.pork")
    (True, False)
    """
    return bool(pattern(*lists).search(normalised(text)))


def is_one_of(text: str, *lists: str) -> bool:
    return bool(pattern(*lists).fullmatch(normalised(text)))


@lru_cache(maxsize=1_024)
def which(text: str, section: str) -> str | None:
    """The first of a section's lists that has the whole text."""
    having = (name for name in sections()[section] if is_one_of(text, f"{section}.{name}"))
    return next(having, None)


@lru_cache(maxsize=64)
def last_mentioned(text: str, section: str) -> str | None:
    """Which of a section's lists has a word nearest to the text's end."""
    found = {
        match.end(): name
        for name in sections()[section]
        for match in pattern(f"{section}.{name}").finditer(normalised(text))
    }
    return found[max(found)] if found else None


def is_made_of(text: str, *lists: str) -> bool:
    """Whether it has words, and the lists hold all of them but its numbers."""
    rest, found = pattern(*lists).subn("", normalised(text))
    return bool(found) and not any(map(str.isalpha, rest))
