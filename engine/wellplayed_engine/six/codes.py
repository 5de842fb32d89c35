"""Three everyday words that deal the same game on any device.

Each word is a byte. Together they hold the deal's number, what the cards ask, the diet, and a check
on the six cards themselves, by which a device finds the right pack or knows that it has none.
"""

import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from itertools import product
from typing import get_args

from wellplayed_engine.cards import back
from wellplayed_engine.chance import Chance
from wellplayed_engine.errors import BadSetup
from wellplayed_engine.packs.model import Diet, Pack
from wellplayed_engine.serialization import to_json
from wellplayed_engine.six import deals
from wellplayed_engine.six.settings import DEALS, Asks, Settings

LENGTH = 3
_CODES = 256**LENGTH
_CHECKS = 1024
_DIETS: tuple[Diet, ...] = ("vegetarian", "no pork", "no alcohol")
_QUESTIONS = get_args(Asks)
"""One bit says whether the question's place here is odd, and the check tells those apart."""
_SCRAMBLE = 10_368_889  # Odd, so it can be undone. It makes like deals sound unlike.


@cache
def words() -> list[str]:
    """A word's place is its value, so the list never changes."""
    # Slow to import in a browser.
    from importlib.resources import files

    return files(__package__).joinpath("code_words.txt").read_text("utf-8").split()


def code_for(settings: Settings, pack: Pack) -> str:
    assert settings.deal is not None
    flags = (_QUESTIONS.index(settings.asks) % 2, *(diet in settings.diet for diet in _DIETS))
    options = sum(flag << place for place, flag in enumerate(flags))
    number = (options * len(DEALS) + settings.deal) * _CHECKS + _check(settings, pack)
    return " ".join(words()[byte] for byte in (number * _SCRAMBLE % _CODES).to_bytes(LENGTH))


def deal_of(typed: str, packs: Iterable[Pack]) -> tuple[Settings, Pack]:
    """The game that a code stands for, with the first of the packs that has its cards."""
    number = int.from_bytes(map(words().index, words_in(typed))) * pow(_SCRAMBLE, -1, _CODES)
    rest, check = divmod(number % _CODES, _CHECKS)
    options, deal = divmod(rest, len(DEALS))
    diet = tuple(diet for place, diet in enumerate(_DIETS, 1) if options >> place & 1)
    for asks, pack in product(_QUESTIONS[options & 1 :: 2], packs):
        with suppress(BadSetup):
            if _check(settings := Settings(asks, diet=diet, deal=deal), pack) == check:
                return settings, pack
    raise BadSetup(
        "That code comes from a phone with other cards, or has a wrong word. "
        "Check the words, and that both phones have the same packs and version."
    )


def words_in(typed: str) -> list[str]:
    """Whatever the capitals, and whatever stands between them."""
    found = re.findall(r"[^\W\d_]+", typed.casefold())
    if len(found) != LENGTH:
        raise BadSetup("A code is three words, like “otter lamp river”.")
    for word in found:
        if word not in words():
            likely = "".join(f" Is it “{each}”?" for each in get_close_matches(word, words(), 1))
            raise BadSetup(f"No code has the word “{word[:24]}”.{likely}")
    return found


def backs(settings: Settings, pack: Pack) -> str:
    """The question, the options and their calories alone, so that a pack's name may differ."""
    dealt = []
    for card in (each.card for each in deals.Dealer(settings, pack).hand(Chance(0))):
        figures = zip(card.options, back(card, pack), strict=True)
        dealt.append([(offer.text, figure.calories) for offer, figure in figures])
    return to_json([settings.asks, dealt])


def _check(settings: Settings, pack: Pack) -> int:
    return zlib.crc32(backs(settings, pack).encode()) % _CHECKS
