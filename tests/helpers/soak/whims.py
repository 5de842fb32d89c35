"""What a random player feels like doing, with or without a browser."""

from collections import Counter
from unittest import mock

from wellplayed_pwa.app import ROUTES

ODD_TEXTS = (
    *("Ana", "Sam", "ana", "Zoë", "李", "🏋️‍♀️", "مريم", "O'Neil", "Lee, Kim, Jo", "Robin"),
    *("<b>", '"><img src=x>', "{{ 7 * 7 }}", "&amp;", "a/b?c=d#e", "%2F", "\\", "..", "=1+1"),
    *("", "  ", "\u200b", "\u202eabc", "e\u0301" * 12, "ß" * 20, "²", "-1", "x" * 300),
)
SPREADSHEET = "\n".join(
    f"{stack}\t1\tWhat will it be, <b>{stack}</b>?\t{option}\t{calories}"
    for stack in ("Breakfast", "Lunch", "Drink")
    for option, calories in (("Soup", 120), ("Stew & rice", 480), ("Crêpes", 300))
)
PASTES = (f"stack\tcard\tscenario\toption\tcalories\n{SPREADSHEET}",) * 3 + (SPREADSHEET, "")


def place(path):
    """The route of a path, so that all games' menus count as one screen."""
    route, _ = ROUTES.find("GET", path)
    return route.pattern.pattern.replace("([^/]+)", "*")


class Curiosity:
    """Prefers what it has tried least, and so reaches deep screens sooner than plain chance."""

    def __init__(self, chance):
        self.chance = chance
        self.tried = Counter()

    def pick(self, things, name):
        weights = [1 / (1 + self.tried[name(thing)]) for thing in things]
        [thing] = self.chance.choices(things, weights)
        self.tried[name(thing)] += 1
        return thing

    def text(self, long=False):
        return self.chance.choice(PASTES if long else ODD_TEXTS)


def whim(chance, weights):
    return chance.choices(list(weights), list(weights.values()))[0]


def seeded_secrets(chance):
    """So that seeds, ids and room codes repeat with the run."""
    return mock.patch.multiple(
        "secrets", token_hex=lambda size=32: chance.randbytes(size).hex(), choice=chance.choice
    )
