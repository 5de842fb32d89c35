"""What the narration of every game shares."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

from wellplayed_engine import Command, Entry, Position, log
from wellplayed_engine.game import Event, State
from wellplayed_engine.packs import Pack
from wellplayed_engine.prose import length_of, listed, sentence
from wellplayed_voice.narration.familiar import Hint, Once
from wellplayed_voice.narration.measures import in_words

S = TypeVar("S", bound=State)
Lines = Iterator[str]
"""An empty line is one that the style leaves out."""


def texts_of(package: str, name: str = "lines.toml") -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(name).read_text("utf-8"))


@dataclass(frozen=True)
class Style:
    brief: bool = False
    kilojoules: bool = False
    listening: bool = False
    """Prompts end with what to say."""
    address: str = ""
    """What has to be said in front of a command, in say-a-name-first mode."""
    every_roll: bool = False
    """Read out dice that miss, as the answer to a spoken "roll"."""
    whole: bool = True
    """Every event and figure, as for a screen reader. Otherwise, only what a host would say."""
    by_touch: bool = False
    """The whole screen is one button, and prompts end with what a tap does."""


@dataclass(frozen=True)
class Enquiry:
    """A player's question to the narrator."""

    kind: str
    about: str | int | None
    seat: int
    """Whom it concerns."""
    now: int


@dataclass(frozen=True)
class Proposal:
    """A move as it is offered to a player who has only one button."""

    move: Command
    words: str
    is_own_choice: bool = False
    """It is never on offer until the player has turned to it."""


@dataclass(frozen=True)
class Cue:
    """A line for a moment of game time at which there is no event."""

    at: int
    text: str
    essential: bool = False
    """It starts or ends something, so it is worth saying late."""


class Script(Generic[S]):
    """The lines for one position."""

    _texts: ClassVar[dict[str, Any]] = texts_of(__package__)

    def __init__(self, position: Position, pack: Pack, style: Style) -> None:
        self.state = cast(S, position.state)
        self.pack = pack
        self.style = style

    def news(self, entries: Sequence[Entry]) -> list[str]:
        """What happened in the entries that led to this position."""
        events = [entry.event for entry in entries]
        return _said(line for event in events for line in self._any_event(event, events))

    def scene(self) -> list[str]:
        """What is on the table, for somebody who has just come back to it."""
        if self.state.over:
            return _said(self._ending())
        return [] if self.state.paused else _said(self._scene())

    def prompt(self) -> list[str]:
        """Who the table is waiting for, and for what."""
        if self.state.over:
            return _said([self.say("play again", instead="again")])
        if self.state.paused:
            return _said([self.line("paused"), self.say("resume")])
        return _said(self._prompt())

    def status(self, now: int) -> list[str]:
        """The whole position."""
        standings = [] if self.state.over else _said(self._whole._standings(now))
        return [*standings, *self._whole.scene(), *self._whole.prompt()]

    def answer(
        self, question: str, about: str | int | None, seat: int | None, now: int
    ) -> list[str]:
        """A short reply, and never none. With no seat, it is for whoever is being waited for.

        A question is "status", "lead", "needs", "target", "time", "total", "place", "explain",
        "more", "hint", "options", "how" or "next".
        """
        if question == "status":
            return self.status(now)
        asked = Enquiry(question, about, self._waited_for if seat is None else seat, now)
        if reply := _said(self._answer(asked)):
            return reply
        if question in ("explain", "more", "hint", "options", "how", "next"):
            return [*self.scene(), *self.prompt()] or self.status(now)
        return _said(self._standings(None)) or self.status(now)

    def proposals(self, moves: Sequence[Command]) -> list[Proposal]:
        """Those of the legal moves that are worth offering, the likeliest first."""
        if self.state.paused:
            return [Proposal(move, self.line("offer_resume")) for move in moves]
        return list(self._proposals(moves))

    def onward(self) -> Command | None:
        """The move that a listening app makes unasked, when nothing is left to decide."""
        return None

    def cues(self) -> list[Cue]:
        running = not (self.state.over or self.state.paused)
        return [cue for cue in self._cues() if cue.text] if running else []

    def line(self, key: str, **values: object) -> str:
        return self._worded(key, sum(map(self.state.turns, self.state.everyone)), values)

    def about(self, seat: int, key: str, **values: object) -> str:
        """A line about one seat, which is "you" if nobody else is playing."""
        if self._is_you(seat) and f"{key}_you" in self._texts:
            key = f"{key}_you"
        return self._worded(key, self.state.turns(seat) + seat, {"name": self.name(seat), **values})

    def once(self, key: str) -> str:
        """A line that a device says only the first time."""
        return Once(self.line(key), key)

    def say(self, *phrases: str, key: str = "say", topic: str = "", instead: str = "") -> str:
        """Tells the players what to say, if the app is listening, or else what a tap does.

        Once they know, the line with the key `instead` asks. If the phrases vary, name a `topic`.
        """
        ask = instead and self.line(instead)
        if self.style.by_touch:
            touch = "tap_or_swipe" if phrases[1:] else "tap"
            key = f"{key}_by_touch" if f"{key}_by_touch" in self._texts else touch
            return Hint(self.line(key, phrase=phrases[0]), f"{key} {topic or phrases[0]}", ask)
        if not self.style.listening:
            return ""
        front = f"{self.style.address}, " if self.style.address else ""
        text = self.line(key, phrases=listed((f"“{front}{each}”" for each in phrases), "or"))
        return Hint(text, f"{key} {front}{topic or '/'.join(phrases)}", ask)

    def name(self, seat: int) -> str:
        return self.state.seats[seat].name

    def names(self, seats: Iterable[int]) -> str:
        return listed(map(self.name, seats))

    def easier_versions(self, seated: str, gentle: str) -> Lines:
        if seated:
            yield self.line("seated", how=sentence(seated))
        if gentle:
            yield self.line("gentle", how=sentence(gentle))

    def time_until(self, moment: int, now: int) -> str:
        return self.line("time_left", length=length_of(max(0, moment - now) // 1000))

    def countdown(self, start: int, seconds: int) -> Iterator[Cue]:
        end = start + seconds * 1000
        if seconds >= 40:
            yield Cue((start + end) // 2, self.line("halfway"))
        if seconds >= 20:
            yield Cue(end - 10_000, self.line("ten_seconds"))
        yield Cue(end - 2000, self.line("last_seconds"))

    def _worded(self, key: str, turn: int, values: dict[str, object]) -> str:
        text = self._texts[key]
        if isinstance(text, dict):
            forms = {"whole": self.style.whole, "full": not self.style.brief, "brief": True}
            text = next((text[form] for form, fits in forms.items() if fits and form in text), "")
        if isinstance(text, list):
            text = text[turn % len(text)]
        return in_words(text.format(**values))

    def _is_you(self, seat: int) -> bool:
        alone = self.state.people == (seat,) and not self.state.seats[seat].members
        return alone and not self.style.whole

    @property
    def _whole(self) -> Self:
        script = copy(self)
        script.style = replace(self.style, whole=True)
        return script

    @property
    def _waited_for(self) -> int:
        return next(iter(self.state.people), 0)

    def _any_event(self, event: Event, batch: Sequence[Event]) -> Lines:
        match event:
            case log.Resumed():
                yield from (self.line("resumed"), *self.scene())
            case log.Undone():
                yield from self._undone()
            case log.HandedOver(seat, computer):
                yield self.line("handed_over" if computer else "taken_back", name=self.name(seat))
            case log.MemberJoined(seat, member):
                yield self.line("joined", member=member, name=self.name(seat))
            case Event(type="won") if self.state.over:
                yield from self._ending()
            case _:
                yield from self._event(event, batch)

    def _undone(self) -> Lines:
        yield from (self.line("undone"), *self.scene())

    def _ending(self) -> Lines:
        winners = self.state.winners
        key = "share_the_win" if len(winners) > 1 else "wins"
        yield self.about(winners[0], key, names=self.names(winners))
        if self.style.whole or not self.style.brief:
            yield from self._standings(None)

    def _prompt(self) -> Lines:
        """Nothing, in a game that waits for nobody."""
        yield from ()

    def _answer(self, enquiry: Enquiry) -> Lines:
        """Nothing, where the game has no answer of its own."""
        yield from ()

    def _proposals(self, moves: Sequence[Command]) -> Iterator[Proposal]:
        """With none, the button presses the screen's main one."""
        yield from ()

    def _event(self, event: Event, batch: Sequence[Event]) -> Lines:
        raise NotImplementedError

    def _scene(self) -> Lines:
        raise NotImplementedError

    def _standings(self, now: int | None) -> Lines:
        """With no `now`, only the scores."""
        raise NotImplementedError

    def _cues(self) -> Iterator[Cue]:
        raise NotImplementedError


def _said(lines: Iterable[str]) -> list[str]:
    return [line for line in lines if line]
