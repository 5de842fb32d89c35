"""The hands that a game starts with."""

from collections import Counter
from dataclasses import replace

from wellplayed_engine.chance import Chance
from wellplayed_engine.packs.model import NUMBERS
from wellplayed_engine.targets import Target, still_to_move
from wellplayed_engine.years.events import COLOUR_OF, Hand, PlayingCard
from wellplayed_engine.years.state import GameState

HAND_SIZE = 13
DECK = tuple(PlayingCard(suit, number) for suit in COLOUR_OF for number in NUMBERS)


def deal(state: GameState, chance: Chance) -> tuple[Hand, ...]:
    hands = _from_decks(len(state.seats), chance)
    if state.settings.even:
        hands = [_as_hard_as(hands[0], seat, chance) for seat in state.everyone]
    for seat, board in enumerate(state.settings.boards):
        if board is not None and still_to_move(board):
            hands[seat] = _hand_of(board)
    return tuple(hands)


def _from_decks(seats: int, chance: Chance) -> list[Hand]:
    """Deal from a deck for every two seats, again if a hand has already won."""
    decks = DECK * ((seats + 1) // 2)
    attempt = 0
    while True:
        cards = chance.shuffled(decks, "deal", attempt)
        hands = [_laid_out(cards[seat * HAND_SIZE :][:HAND_SIZE]) for seat in range(seats)]
        if all(hand.to_go for hand in hands):
            return hands
        attempt += 1


def _as_hard_as(hand: Hand, seat: int, chance: Chance) -> Hand:
    """As many cards and the same numbers to roll, but not the same habits.

    A number that must be rolled once may be a black to gain or a red to lose, so those change over.
    """
    times = Counter(target.number for target in hand.to_go)
    once = [target for target in hand.to_go if times[target.number] == 1]
    colours = chance.shuffled([target.colour for target in once], "even", seat)
    to_go = [target for target in hand.to_go if target not in once]
    to_go += (replace(target, colour=colour) for target, colour in zip(once, colours, strict=True))
    return _hand_of(still_to_move(to_go))  # What is held and what is to go mirror each other.


def _laid_out(cards: list[PlayingCard]) -> Hand:
    kept: dict[Target, PlayingCard] = {}
    returned = []
    for card in sorted(cards, key=lambda card: card.target):
        if card.target in kept:
            returned.append(card)
        else:
            kept[card.target] = card
    return Hand(tuple(kept.values()), tuple(returned))


def _hand_of(board: tuple[Target, ...]) -> Hand:
    return _laid_out([PlayingCard(target.suit, target.number) for target in set(board)])
