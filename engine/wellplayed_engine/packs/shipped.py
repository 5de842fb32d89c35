"""The packs that come with the games, and the templates cut from them."""

from functools import cache

from wellplayed_engine.packs.model import FREE_TIME, Habit, Pack
from wellplayed_engine.packs.reader import read_pack

BUILTIN = ("everyday", "habits")
TEMPLATES = ("card-template", "habit-template")


@cache
def builtin(name: str) -> Pack:
    """One of the `BUILTIN` packs, read from its file like anybody else's."""
    # Slow to import in a browser, and a resumed game brings its own pack.
    from importlib.resources import files

    if name not in BUILTIN:
        raise LookupError(f"There is no built-in pack {name!r}. Try {' or '.join(BUILTIN)}.")
    file = files("wellplayed_engine.packs") / "builtin" / f"{name}.csv"
    return read_pack(file.read_bytes(), name).pack


def template(name: str) -> Pack:
    """One of the `TEMPLATES`: the least that shows how each column is filled in."""
    if name == "habit-template":
        habits = builtin("habits").habits
        bare = (Habit(one.colour, one.number, one.action, one.description) for one in habits[1:])
        return Pack(name, habits=(habits[0], *bare))
    if name == "card-template":
        stacks = builtin("everyday").stacks
        meal = next(iter(stacks["Lunch"].values()))
        short_break = next(
            card
            for card in stacks[FREE_TIME].values()
            if any(option.right_now for option in card.options)
        )
        return Pack(name, cards=(meal, short_break))
    raise LookupError(f"There is no template {name!r}. Try {' or '.join(TEMPLATES)}.")


def starting_point(name: str) -> Pack:
    """A built-in pack or a template."""
    return template(name) if name in TEMPLATES else builtin(name)
