"""Which diets a food is known to suit: from what its table says, or else from its name."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, lru_cache

from wellplayed_engine.packs import limits
from wellplayed_engine.packs.model import DIETS, FREE_TIME, TAGS, Diet, Diets, Option, Pack
from wellplayed_engine.packs.shipped import EDITION, builtin
from wellplayed_engine.packs.vocabulary import is_made_of, is_one_of, mentions, normalised, pattern

Stated = Mapping[Diet, bool | None]
"""What a table or a player says of a food. None says that nobody knows."""

_LISTS = {
    "meat": ("diets.meat", "diets.animal", "diets.pork"),
    "pork": ("diets.pork",),
    "fish": ("diets.fish",),
    "alcohol": ("diets.alcohol",),
}
_PLAIN = ("diets.plain", "diets.harmless")
_NO_PORK = (*_PLAIN, "diets.dish", "diets.animal", "diets.fish")
_MENU_MARK = re.compile(r"(?i)[(\[](v|vg|ve|vegan|vegetarian)[)\]]")
_JOINER = re.compile(r"(?i)[&/+]| (and|with) ")
_NEGATION = re.compile(r"^(no|not|non|without) | free$")


def classified(
    option: Option, stated: Stated | None = None, category: str = "", description: str = ""
) -> Option:
    """The food with its `diets`, and with a tag for each thing that it is seen to hold.

    >>> [classified(Option(name, 90)).suits("vegetarian") for name in ("Pear", "Ham", "Soup")]
    [True, False, False]
    """
    if not stated and _is_shipped(option):
        return option
    said = _said_by_tags([*option.tags, *_MENU_MARK.findall(option.text)]) | dict(stated or {})
    tagged = {each for tag in option.tags if not _NEGATION.search(tag) for each in _held(tag)}
    name = option.text.partition(" · ")[0]
    dish = f"{name}, {description}" if description else name
    seen, of_category = _held(f"{option.text}, {description}"), _held(category)
    suspected = tagged | of_category | ({"meat"} if said.get("vegetarian") is False else set())
    known = _suited(dish, seen, suspected)
    # Of "Meat, fish and eggs", a food may be any one.
    if not (mentions(category, "foods.Breakfast") or {"meat", "fish"} <= of_category):
        seen = seen | of_category
    if said.get("vegetarian") or _promises("diets.vegetarian", name, category):
        known |= {"vegetarian", "no pork"}
    if _promises("diets.alcohol_free", category):
        known.add("no alcohol")
    if _promises("diets.alcohol_free", name):
        said.setdefault("no alcohol", True)
    held = tagged | seen.difference(*(DIETS[diet] for diet in DIETS if said.get(diet)))
    verdicts = (
        False if held & avoided else said.get(diet, diet in known or None)
        for diet, avoided in DIETS.items()
    )
    own = [tag for tag in option.tags if tag in TAGS or not _names_an_ingredient(tag)]
    added = [tag for tag in TAGS if tag in held and tag not in own]
    tags = (*own, *added[: max(limits.TAGS - len(own), 0)])
    return replace(option, tags=tags, diets=Diets(*verdicts))


def with_diets(pack: Pack) -> Pack:
    """With every food classified. The same object, unless it was stored before foods were."""
    if all(food.diets or _is_shipped(food) for food in foods_of(pack)):
        return pack
    return _with_foods(pack, lambda food: food if food.diets else classified(food))


def with_verdict(pack: Pack, name: str, diet: Diet, *, suits: bool) -> Pack:
    """With its owner's word on the food of that name, which outranks any tag."""
    # What is vegetarian has no pork, and what has pork is not vegetarian.
    implies = set.issuperset if suits else set.issubset
    changes = {each: suits for each in DIETS if implies(DIETS[diet], DIETS[each])}

    def corrected(food: Option) -> Option:
        verdicts = {each: food.verdict(each) for each in DIETS} | changes
        tags = (tag for tag in food.tags if not suits or DIETS[diet].isdisjoint(_held(tag)))
        return replace(food, tags=tuple(tags), diets=Diets(*verdicts.values()))

    return _with_foods(pack, lambda food: corrected(food) if food.text == name else food)


def presuming_no_alcohol(pack: Pack) -> Pack:
    """The same object, unless a food is not marked either way."""

    def is_unmarked(food: Option) -> bool:
        return food.diets is not None and food.diets.no_alcohol is None

    def presumed(food: Option) -> Option:
        if food.diets and is_unmarked(food):
            return replace(food, diets=replace(food.diets, no_alcohol=True))
        return food

    if not any(map(is_unmarked, foods_of(pack))):
        return pack
    return _with_foods(pack, presumed, pack.stacks_with_alcohol)


def foods_of(pack: Pack) -> Iterator[Option]:
    return (option for card in pack.cards if card.stack != FREE_TIME for option in card.options)


def _with_foods(pack: Pack, change: Callable[[Option], Option], spared: Iterable[str] = ()) -> Pack:
    spared = {FREE_TIME, *spared}
    cards = (
        card if card.stack in spared else replace(card, options=(*map(change, card.options),))
        for card in pack.cards
    )
    return replace(pack, cards=tuple(cards))


def _said_by_tags(tags: Iterable[str]) -> dict[Diet, bool | None]:
    said: dict[Diet, bool | None] = {}
    for tag in tags:
        if is_one_of(tag, "tags.not_vegetarian"):
            said["vegetarian"] = False
        elif is_one_of(tag, "tags.vegetarian", "diets.vegetarian"):
            said.setdefault("vegetarian", True)
        if is_one_of(tag, "tags.no_pork"):
            said["no pork"] = True
        if tag == "halal" or is_one_of(tag, "diets.alcohol_free"):
            said["no alcohol"] = True
    return said


def _suited(dish: str, seen: set[str], suspected: set[str]) -> set[Diet]:
    """A name proves that something is absent only if we know every word of it."""
    is_plain = is_made_of(dish, *_PLAIN) and not mentions(dish, "diets.dish")
    is_plain &= not suspected & DIETS["vegetarian"]
    names_its_meat = bool(seen - {"alcohol"}) and "pork" not in suspected
    proofs: dict[Diet, bool] = {
        "vegetarian": is_plain,
        "no pork": is_plain or (names_its_meat and is_made_of(dish, *_NO_PORK)),
        "no alcohol": "alcohol" not in suspected and is_made_of(dish, *_NO_PORK, *_LISTS["meat"]),
    }
    return set(filter(proofs.__getitem__, DIETS))


@lru_cache(maxsize=256)
def _promises(words: str, *labels: str) -> bool:
    """Neither "Vegetarian and fish" nor "Rum with a soft drink" promises anything."""
    plain = (label for label in labels if not _JOINER.search(label))
    return any(mentions(label, words) and not mentions(label, "diets.hedge") for label in plain)


@lru_cache(maxsize=256)
def _held(text: str) -> set[str]:
    parts = normalised(re.sub("[&/+,]", " and ", text))
    rest = pattern("diets.harmless", "diets.alcohol_free").sub("", parts)
    if mentions(text, "diets.vegetarian") and not mentions(text, "diets.hedge"):
        # A vegan sausage is no sausage.
        rest = re.sub(pattern("diets.vegetarian").pattern + r"(?: \w+)?", "", rest)
    return {tag for tag, lists in _LISTS.items() if pattern(*lists).search(rest)}


def _names_an_ingredient(tag: str) -> bool:
    return is_one_of(tag, *_LISTS["meat"], "diets.fish", "diets.alcohol")


def _is_shipped(food: Option) -> bool:
    """The tags of a built-in food are complete, in a copy of it too."""
    return bool(food.source) and (food.text, food.source, food.tags) in _shipped()


@cache
def _shipped() -> set[tuple[str, str, tuple[str, ...]]]:
    decks = (builtin("everyday", edition) for edition in range(1, EDITION + 1))
    return {(food.text, food.source, food.tags) for deck in decks for food in foods_of(deck)}
