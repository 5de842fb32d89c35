"""A small pack, loaded dice, and a table for each game that plays in a few words."""

import pytest

from wellplayed_engine import (
    Chance,
    Command,
    Match,
    Refused,
    Seat,
    Setup,
    calories,
    due,
    legal,
    six,
    years,
)
from wellplayed_engine.dice import hits
from wellplayed_engine.packs.model import FREE_TIME, STACKS, Card, Habit, Option, Pack
from wellplayed_engine.targets import TARGETS

NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou", "Max")
ANA, BEN, CY, DEE = range(4)
ROLLS = [(first, second) for first in range(1, 7) for second in range(1, 7)]
MISS, HIT = (6, 6), (1, 3)
"""For black 4, the target that `Years.begin` picks."""

FOOD = (
    Option("light", 100, source="fndds:1*100", say=("little",)),
    Option("middle", 250, source="fndds:2*100"),
    Option("heavy", 700, source="fndds:3*100"),
)
ACTIVITIES = (
    Option("light", -90, source="met:1*30"),
    Option("heavy", 0, source="met:2*30"),
    Option("plank", -4, seconds=30, seated="seated hold", gentle="wall plank", source="met:3*1"),
    Option("squats", -6, reps=10, seated="leg lifts", gentle="half squats", source="met:4*1"),
)
CARDS = tuple(
    Card(
        stack, name, f"{stack} {name}", "1 cup (240 ml)", ACTIVITIES if stack == FREE_TIME else FOOD
    )
    for stack in STACKS
    for name in "abc"
)
HABITS = tuple(
    Habit(target.colour, target.number, f"Do {name}", f"About {name}")
    for name, target in TARGETS.items()
)
PACK = Pack("small", CARDS, HABITS)


def pack_with(stack, *options):
    """The small pack with one stack replaced: a card for each tuple of options."""
    cards = [Card(stack, f"own {n}", "Scene", "", each) for n, each in enumerate(options)]
    return Pack("changed", (*cards, *(card for card in CARDS if card.stack != stack)), HABITS)


def seats(count, computers=(), level=2):
    return tuple(Seat(NAMES[seat], seat in computers, level) for seat in range(count))


def types(entries):
    return [entry.event.type for entry in entries]


def assert_can_be_shown(position):
    """What a screen asks of a position has an answer, and names only seats at the table."""
    askers = (None, *position.state.everyone)
    assert all(move.seat == seat for seat in askers for move in legal(position, seat))
    assert (coming := due(position)) is None or coming.seat in askers


class Loaded(Chance):
    """Gives the dice that are queued, and then the seed's."""

    def __init__(self, seed):
        super().__init__(seed)
        self.queue = []

    def die(self, purpose, seat, count):
        return self.queue.pop(0) if self.queue else super().die(purpose, seat, count)


class Table(Match):
    game: str
    rules = None

    def __init__(self, count=2, *, computers=(), level=2, seed=1, pack=PACK, **settings):
        setup = Setup(self.game, seats(count, computers, level), self.rules.Settings(**settings))
        super().__init__(setup, seed if isinstance(seed, Chance) else Loaded(seed), pack)

    @property
    def state(self):
        return self.position.state

    @property
    def players(self):
        return self.state.players

    def do(self, kind, seat=None, value=None):
        return self.play(Command(kind, seat, value))

    def after(self, milliseconds):
        """Let time pass, with no tick."""
        self.now += milliseconds
        return self

    def refuses(self, error, kind, seat=None, value=None):
        """The sentence with which the command is refused. `error` is a class or a code."""
        with pytest.raises(Refused) as refusal:
            self.do(kind, seat, value)
        assert refusal.value.code == getattr(error, "code", error)
        return str(refusal.value)

    def moves(self, seat):
        return {command.type for command in self.legal(seat)}

    def events(self, kind):
        return [entry.event for entry in self.log if entry.event.type == kind]

    def wait_until(self, condition):
        for _ in range(20_000):
            if condition(self.state):
                return self
            assert self.due(), f"Nothing is due in the phase {self.state.phase!r}."
            self.wait()
        raise AssertionError("It never happened.")

    def play_out(self):
        return self.wait_until(lambda state: state.over)


class Day(Table):
    """Caloric Consequences."""

    game, rules = "calories", calories

    def roll(self, seat, die):
        if self.state.settings.die == "real":
            return self.do("roll", seat, die)
        self.chance.queue.append(die)
        return self.do("roll", seat)

    def begin(self, first=ANA):
        for seat in range(len(self.players)):
            self.roll(seat, 6 if seat == first else 1)
        return self

    def land(self, die):
        """Roll for whoever is on, and draw their card."""
        self.roll(self.state.active, die)
        self.do("next")
        return self

    def number_of(self, text):
        return 1 + [offer.text for offer in self.state.card.options].index(text)

    def choose(self, text):
        self.do("choose", self.state.active, self.number_of(text))
        return self.do("confirm", self.state.active)

    def answer(self, text="light"):
        self.choose(text)
        self.do("next")

    def turn(self, die, text="light"):
        if self.land(die).state.phase == "card":
            self.answer(text)

    def turns(self, *dice):
        for die in dice:
            self.turn(die)
        return self

    def stacks_of(self, seat):
        return [line.stack for line in self.players[seat].notepad]


def tie(count=2, *, behind=(), **options):
    """A card game that has just ended level, but for the seats `behind`."""
    day = Day(count, mode="cards", **options).begin()
    while day.state.phase == "card":
        day.answer("heavy" if day.state.active in behind else "light")
    return day


def board(*to_go):
    """The habits of somebody with just these cards to move."""
    return tuple(
        target for name, target in TARGETS.items() if (name in to_go) == (target.colour == "red")
    )


LONG = board("black 1", "black 2", "black 4", "black 13", "red 3", "red 4", "red 12")
LAST = board("black 4")


class Years(Table):
    """Healthy Years."""

    game, rules = "years", years

    def __init__(self, count=2, **options):
        super().__init__(count, **{"boards": (LONG,) * count, **options})

    def begin(self, target="black 4"):
        self.do("go")
        return self.resume(target)

    def resume(self, target=None):
        """Give a target to everyone who lacks one, and roll on."""
        for seat in self.state.without_target:
            if seat in self.state.people:
                self.do("target", seat, target or str(self.players[seat].to_go[0]))
        self.wait_until(lambda state: not state.without_target)
        self.now = max(self.now, self.state.claims_close)
        self.do("go")
        return self

    def roll(self, seat, first, second):
        self.chance.queue += [first, second]
        return self.do("roll", seat)

    def hit(self, seat):
        number = self.players[seat].target.number
        return self.roll(seat, *next(dice for dice in ROLLS if hits(dice, number)))

    def score(self, seat):
        self.after(250).hit(seat)
        return self.do("call", seat)

    def to_go(self, seat):
        return [str(target) for target in self.players[seat].to_go]


class Six(Table):
    game, rules = "six", six

    def take(self, seat, text):
        """Choose an option by its words."""
        texts = [offer.text for offer in self.state.card.options]
        return self.do("choose", seat, 1 + texts.index(text))

    def card(self, *texts):
        """The seats choose in order, and the card is revealed and put away."""
        for seat, text in enumerate(texts):
            self.take(seat, text)
        self.wait_until(lambda state: not state.open)
        self.do("next")
        return self
