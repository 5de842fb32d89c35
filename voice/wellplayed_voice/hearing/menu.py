"""A menu is what can be said just now. This file has those of the screens outside a game."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from wellplayed_engine import Command
from wellplayed_engine.games import GAMES
from wellplayed_voice.hearing.outcomes import Action, Do, Meaning, Outcome
from wellplayed_voice.hearing.phrasebook import Mode, Phrase, Phrasebook, actions, phrases_of
from wellplayed_voice.hearing.phrases import WORDS, spelled, wordings
from wellplayed_voice.hearing.two_readings import Utterance


@dataclass(frozen=True)
class Menu:
    book: Phrasebook
    examples: tuple[str, ...]
    """A few things worth saying now, the likeliest first."""
    due: bool = False
    """The game is waiting for somebody here to answer."""
    expects: bool = True
    """What is said just after the app has spoken is probably meant for it."""
    round: object = None
    """Changes when the question does, but not when an answer to it is taken back."""

    @property
    def hint(self) -> str:
        """For the microphone line: Say “roll”."""
        start = "Hold and say" if self.book.mode == "push" else "Say"
        return f"{start} " + " or ".join(f"“{example}”" for example in self.examples[:2])

    def judge(self, meaning: Meaning, named: int | None = None) -> Outcome | None:
        """What a meaning comes to, with the seat that was named. None if it is not for us."""
        return Do(meaning, self.book.labels[meaning])

    def dictated(self, said: Utterance) -> Do | None:
        """What a run of words comes to, on a screen that takes them down one by one."""
        return None

    def offer(self, unless: Callable[[Meaning], bool] = lambda _: False) -> Do | None:
        """What the app would do for a player whom it cannot hear."""
        return None

    def retraction(self, meaning: Meaning) -> Command | None:
        """What takes that answer back, if anything still does."""
        return None

    def is_final(self, meaning: Meaning) -> bool:
        """Whether a wrong guess at it would soon be past mending."""
        return True


def home_menu(mode: Mode = "normal", *, can_resume: bool = False) -> Menu:
    resuming = actions("home", answer=True) if can_resume else ()
    examples = [f"play {rules.title}" for rules in GAMES.values()]
    book = Phrasebook.of((*_starting(), *resuming), mode)
    return Menu(book, addressed(["resume"] * can_resume + examples, mode))


def setup_menu(game: str, mode: Mode = "normal") -> Menu:
    changes = list(actions("setup", game, answer=True))
    book = Phrasebook.of((*actions("setup", answer=True), *changes, *actions("away")), mode)
    settings = list(dict.fromkeys(book.labels[phrase.meaning] for phrase in changes))
    examples = ("start the game", "add a player", "remove a computer", *settings[:3])
    return Menu(book, addressed(examples, mode))


def check_menu(mode: Mode = "normal") -> Menu:
    """For the microphone check: phrases of the games, which do nothing but show."""
    book = Phrasebook.of((*actions("check", answer=True), *actions("away")), mode)
    return Menu(book, addressed(("black four", "option two", "got it"), mode))


def app_menu(mode: Mode = "normal") -> Menu:
    """For a screen with no commands of its own."""
    return Menu(
        Phrasebook.of(actions("away"), mode), addressed(("go home", "stop listening"), mode)
    )


def addressed(examples: Iterable[str], mode: Mode, name: str = WORDS.wake) -> tuple[str, ...]:
    """Examples as they are written, with the name in front that the mode may need."""
    start = f"{name.title()}, " if mode == "name" else ""
    return tuple(start + re.sub(r"^i\b", "I", text) for text in examples)


def _starting() -> Iterator[Phrase]:
    for game, rules in GAMES.items():
        own = wordings(game).get("game", {}).get("called")
        called = own.say if own else [" ".join(spelled(rules.title))]
        for action in ("start", "set_up"):
            wording = wordings()["home"][action].of(None, game=called)
            yield from phrases_of(wording, Action(action, game), answer=True)
        yield from actions("home", game, answer=True)
