"""Deals foods and activities into cards. It draws no lots, so one table always gives one deck."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from math import ceil
from statistics import median
from typing import TypeVar

from wellplayed_engine.packs import limits
from wellplayed_engine.packs.importer.foods import Food, Foods
from wellplayed_engine.packs.importer.measures import PER_SERVING, measures
from wellplayed_engine.packs.importer.sheet import check_limit
from wellplayed_engine.packs.model import FREE_TIME, STACKS, VARIOUS_SERVINGS, Card
from wellplayed_engine.packs.problems import PackError, Report, quoted
from wellplayed_engine.packs.vocabulary import sections
from wellplayed_engine.prose import counted
from wellplayed_engine.text import folded

T = TypeVar("T")
Hand = list[Food]

_NEVER_MIXED = {"Drink", "Breakfast extra", FREE_TIME}
_FEWEST, _MOST = 3, 4
_GAP_SHARE, _GAP_CALORIES = 0.1, 5
_LARGEST_BESIDE_SMALLEST = 1.5
_SNACK_BELOW, _LUNCH_BELOW = 200, 500
_ROWS_NAMED = 20
_ALONE = "too few others have the same category, a like serving and a different enough figure"


def deal(foods: Foods, report: Report) -> tuple[Card, ...]:
    hands: list[Hand] = []
    left = sorted(foods.kept.values(), key=lambda food: (food.calories, food.option.text))
    # Like goes with like first, and then a salad may meet a steak, but never a beer.
    for kind in (
        lambda food: (food.category, food.stack),
        lambda food: (food.category, food.stack in _NEVER_MIXED and food.stack),
    ):
        for group in _grouped(left, kind):
            hands += (hand for comparable in _comparable(group) for hand in _hands(comparable))
        dealt = {food.place for hand in hands for food in hand}
        left = [food for food in left if food.place not in dealt]
    check_limit(len(hands), limits.CARDS, "cards")
    alone = {_ALONE: [(food.place, food.name) for food in left]} if left else {}
    for reason, rows in (foods.left_out | alone).items():
        named = [f"{place} {quoted(name)}" for place, name in sorted(rows)[:_ROWS_NAMED]]
        named += [f"{len(rows) - _ROWS_NAMED:,} more"] * (len(rows) > _ROWS_NAMED)
        report.warn(f"{counted(len(rows), 'row')} left out: {reason}. {'; '.join(named)}.")
    if not hands:
        need = "A card needs three foods of one category and stack, with like servings."
        raise PackError(f"No card can be made from this table. {need}", *report.close())
    by_stack = _grouped(hands, _stack_of)
    cards = [_card(hand, number) for own in by_stack for number, hand in enumerate(own, 1)]
    return tuple(sorted(cards, key=lambda card: STACKS.index(card.stack)))


def _comparable(foods: list[Food]) -> Iterable[list[Food]]:
    """Those whose servings are of a size. Slices, bowls and the like all count as one helping."""
    sizes = {food.place: _size(food.serving) for food in foods}
    smallest, bands = 0.0, {0.0: 0.0}
    for size in sorted(set(sizes.values()) - {0}):
        smallest = smallest if size <= smallest * _LARGEST_BESIDE_SMALLEST else size
        bands[size] = smallest
    return _grouped(foods, lambda food: bands[sizes[food.place]])


def _size(serving: str) -> float:
    size = measures(serving)
    return size.get("min") or size.get("g") or size.get("ml") or size.get("cup", 0)


def _hands(foods: list[Food]) -> Iterator[Hand]:
    """From foods in order of calories, each hand takes one from every quarter of the range.

    What is too close to call is dealt again, in fewer and larger shares to choose from.
    """
    share = _MOST
    while len(foods) >= _FEWEST and share <= _MOST**4:
        count = min(ceil(len(foods) / share), len(foods) // _FEWEST)
        choices = (_far_apart(foods[first::count]) for first in range(count))
        hands = [hand for hand in choices if len(hand) >= _FEWEST]
        yield from hands
        if not hands and count == 1:
            return
        dealt = {food.place for hand in hands for food in hand}
        if len(dealt) < len(foods) / 10:
            share *= 2
        foods = [food for food in foods if food.place not in dealt]


def _far_apart(foods: list[Food]) -> Hand:
    hand = foods[:1]
    for food in foods[1:]:
        gap = max(food.calories * _GAP_SHARE, _GAP_CALORIES)
        if food.calories - hand[-1].calories >= gap and len(hand) < _MOST:
            hand.append(food)
    return hand


def _stack_of(hand: Hand) -> str:
    stack, votes = Counter(food.stack for food in hand).most_common(1)[0]
    if stack and votes > len(hand) / 2:
        return stack
    if all(food.serving.endswith((" ml", " cl", "fl oz")) for food in hand):
        return "Drink"
    if hand[0].serving.startswith("100 g"):  # That says nothing of a helping's size.
        return stack or "Lunch"
    usual = median(food.calories for food in hand)
    return "Snack" if usual < _SNACK_BELOW else "Lunch" if usual < _LUNCH_BELOW else "Dinner"


def _card(hand: Hand, number: int) -> Card:
    stack = _stack_of(hand)
    servings = {folded(food.serving).replace(" ", "") for food in hand}
    alike = len(servings) == 1 and len({folded(food.name) for food in hand}) == len(hand)
    options = [
        replace(food.option, text=food.name) if alike else food.option
        for food in sorted(hand, key=lambda food: folded(food.option.text))
    ]
    unsaid = "" if stack == FREE_TIME else PER_SERVING.text
    serving = (hand[0].serving or unsaid) if alike else VARIOUS_SERVINGS
    return Card(stack, str(number), sections()["scenarios"][stack], serving, tuple(options))


def _grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> Iterable[list[T]]:
    groups: dict[Hashable, list[T]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups.values()
