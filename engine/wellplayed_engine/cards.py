"""A pack's cards in play, in any game: their faces, their backs, and a computer's guesses."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from wellplayed_engine.chance import Chance
from wellplayed_engine.errors import BadSetup
from wellplayed_engine.packs.model import FREE_TIME, Card, Diet, Effort, Pack, card_key
from wellplayed_engine.seats import Level

ROUNDS = ("Breakfast", "Snack", "Lunch", FREE_TIME, "Drink", "Dinner")
"""A day with no board."""
CHOOSE = "choose"
"""The move that every game with these cards has. Its value is an option, counted from 1."""
CANCEL_MS = 2000

# How far off a guess can be at each level, in percent either way.
_NOISE = {1: 90, 2: 35, 3: 8}


@dataclass(frozen=True)
class DrawnOption(Effort):
    """An option before the choice: all but its calories and their source."""

    row: int
    """Its place on the pack's card, before the shuffle."""
    text: str
    say: tuple[str, ...] = ()
    seconds: int | None = None
    reps: int | None = None
    seated: str = ""
    gentle: str = ""


@dataclass(frozen=True)
class DrawnCard:
    stack: str
    id: str
    scenario: str
    serving: str
    options: tuple[DrawnOption, ...]

    @property
    def key(self) -> str:
        return card_key(self.stack, self.id)

    def comes_from(self, pack: Pack) -> bool:
        card = pack.stacks.get(self.stack, {}).get(self.id)
        rows = {offer.row for offer in self.options}
        return card is not None and len(rows) > 1 and rows <= set(range(len(card.options)))


@dataclass(frozen=True)
class Figure:
    calories: int
    source: str


def check_stacks(pack: Pack, diet: Sequence[Diet], in_play: Iterable[str] = ROUNDS) -> None:
    for stack in ROUNDS:
        if stack not in pack.stacks:
            raise BadSetup(f"The pack has no {stack} cards.")
    for stack in in_play:
        own = pack.stacks.get(stack, {}).values()
        if not any(len(allowed_rows(card, diet)) > 1 for card in own):
            avoid = " and ".join(diet)
            raise BadSetup(f"With {avoid}, no {stack} card is left. Drop a filter or change pack.")


def playable(pack: Pack, stack: str, diet: Sequence[Diet]) -> dict[str, Card]:
    """The stack's cards that leave a choice, by key."""
    cards = pack.stacks.get(stack, {}).values()
    return {card_key(stack, card.id): card for card in cards if len(allowed_rows(card, diet)) > 1}


def as_played(pack: Pack, diet: Sequence[Diet]) -> Pack:
    """Without the options that the diet leaves out, or the cards that then leave no choice."""
    return pack.keeping(lambda card, option: all(map(option.suits, diet)))


def freshest(keys: Collection[str], recent: Sequence[str]) -> list[str]:
    """Those not seen lately, or else the one seen longest ago."""
    seen = {key: order for order, key in enumerate(recent)}
    return [key for key in keys if key not in seen] or [min(keys, key=seen.__getitem__)]


def face(card: Card, diet: Sequence[Diet], chance: Chance, times_drawn: int = 0) -> DrawnCard:
    offers = []
    for row in chance.shuffled(allowed_rows(card, diet), f"options/{card.id}", times_drawn):
        option = card.options[row]
        activity = (option.seconds, option.reps, option.seated, option.gentle)
        offers.append(DrawnOption(row, option.text, option.say, *activity))
    return DrawnCard(card.stack, card.id, card.scenario, card.serving, tuple(offers))


def option_numbers(card: DrawnCard | None) -> range:
    return range(1, len(card.options) + 1 if card else 1)


def back(card: DrawnCard, pack: Pack) -> tuple[Figure, ...]:
    """In the order that its options were read."""
    options = pack.stacks[card.stack][card.id].options
    rows = (options[offer.row] for offer in card.options)
    return tuple(Figure(option.calories, option.source) for option in rows)


def guess(
    figures: Sequence[float],
    level: Level,
    chance: Chance,
    seat: int,
    count: int,
    aim: int | None = None,
) -> int:
    """The option, from 1, that a computer player takes for the lowest or the closest to `aim`."""
    if (noise := _NOISE.get(level)) is None:
        return 1 + chance.below(len(figures), "guess", seat, count)

    def seems(index: int) -> float:
        error = chance.below(2 * noise + 1, f"guess/{index}", seat, count) - noise
        hundredths = figures[index] * (100 + error)
        return hundredths if aim is None else abs(hundredths - 100 * aim)

    return 1 + min(range(len(figures)), key=seems)


def allowed_rows(card: Card, diet: Sequence[Diet]) -> list[int]:
    rows = list(range(len(card.options)))
    for each in diet:
        rows = [row for row in rows if card.options[row].suits(each)]
    return rows
