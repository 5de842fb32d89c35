"""Which cards a game gets, and what each asks. A date or a number must deal the same for ever."""

from collections.abc import Sequence

from wellplayed_engine import cards
from wellplayed_engine.chance import Chance
from wellplayed_engine.errors import BadSetup
from wellplayed_engine.packs.model import Card, Pack
from wellplayed_engine.six import days
from wellplayed_engine.six.events import CardDrawn
from wellplayed_engine.six.settings import Settings
from wellplayed_engine.six.state import Aim


def check_pack(settings: Settings, pack: Pack) -> None:
    if not (keys := _named(settings)):
        cards.check_stacks(pack, settings.diet)
    elif not all(card_called(key, settings, pack) for key in keys):
        raise BadSetup("One of those cards is not in this pack, or is left out by the diet.")


def card_called(key: str, settings: Settings, pack: Pack) -> Card | None:
    return cards.playable(pack, key.partition("/")[0], settings.diet).get(key)


def draw(settings: Settings, number: int, pack: Pack, chance: Chance) -> CardDrawn:
    """The card of that number, from 0."""
    if settings.day or settings.deal is not None:
        chance = Chance(f"six/{settings.day or settings.deal}")
    face = cards.face(_card(settings, number, pack, chance), settings.diet, chance)
    if settings.asks == "lightest":
        return CardDrawn(face)
    figures = sorted({figure.calories for figure in cards.back(face, pack)})
    return CardDrawn(face, _aim_at(chance.pick(figures, "aim", 0, number), figures))


def _named(settings: Settings) -> Sequence[str]:
    return days.cards_of(settings.day) if settings.day else settings.practice


def _card(settings: Settings, number: int, pack: Pack, chance: Chance) -> Card:
    if keys := _named(settings):
        card = card_called(keys[number], settings, pack)
        assert card
        return card
    playable = cards.playable(pack, cards.ROUNDS[number], settings.diet)
    fresh = cards.freshest(playable, settings.recent if settings.deal is None else ())
    return playable[chance.pick(sorted(fresh), "stack", 0, number)]


def _aim_at(calories: int, figures: list[int]) -> Aim:
    """The roundest figure that is still closer to this option than to any other.

    >>> _aim_at(626, [411, 626, 847]), _aim_at(626, [590, 626, 847])
    (Aim(calories=600, rank=2), Aim(calories=650, rank=2))
    """
    others = [each for each in figures if each != calories]
    for step in (100, 50, 10, 5, 1):
        aim = step * round(calories / step)
        gap = abs(aim - calories)
        if 4 * gap <= abs(calories) and all(abs(aim - each) > gap for each in others):
            break
    return Aim(aim, 1 + figures.index(calories))
