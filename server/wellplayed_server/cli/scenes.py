"""A fixed moment of the app to listen in, for `wellplayed hear`. It never moves on."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from wellplayed_engine import Command, Match
from wellplayed_engine.cards import CHOOSE
from wellplayed_engine.saves import Save
from wellplayed_engine.workout.events import Extended
from wellplayed_pwa.core import Redirect
from wellplayed_pwa.core.actions import Action
from wellplayed_pwa.core.web import Request
from wellplayed_pwa.speech.commands import SpokenCommands
from wellplayed_pwa.speech.commentary import Commentary
from wellplayed_pwa.speech.hearing import Hearing
from wellplayed_pwa.storage.games import SavedGames
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.tables.local import LocalTable
from wellplayed_pwa.tables.session import Session, to_table
from wellplayed_server.cli.headless import HeadlessApp
from wellplayed_voice.games.calories.scenes import option_scene, results_scene, roll_scene
from wellplayed_voice.games.workout.scenes import work_scene
from wellplayed_voice.games.years.scenes import target_scene
from wellplayed_voice.hearing.listener import Listener
from wellplayed_voice.hearing.menu import Menu
from wellplayed_voice.hearing.outcomes import AppCommand, Do, Meaning, Outcome, Query, Say
from wellplayed_voice.hearing.starting import Start
from wellplayed_voice.hearing.vocabulary import Vocabulary

_Names = Sequence[str]
MATCHES: dict[str, Callable[[_Names, _Names], Match | None]] = {
    "target": lambda players, options: target_scene(players),
    "black": lambda players, options: target_scene(players, reds=False),
    "option": option_scene,
    "question": option_scene,
    "roll": lambda players, options: roll_scene(players),
    "workout": lambda players, options: work_scene(players[0]),
    "home": lambda players, options: None,
    "results": lambda players, options: results_scene(players),
}
_SPELLINGS = {"quit": "stop", "cancel": "no", "home": "go home", "options": "repeat"}
_SPELLINGS |= {"play_again": "again", "go_back": "back", "set_up": "play"}


@dataclass
class Heard:
    commands: list[str]
    replies: list[str]


class Scene:
    def __init__(self, name: str, players: _Names, options: _Names, vocabulary: Vocabulary) -> None:
        self._name, self._vocabulary = name, vocabulary
        self._match = MATCHES[name](players, options)
        self._menu: Menu = asyncio.run(self._app()).parts[Hearing].listener.menu

    def listener(self, *, asked: bool) -> Listener:
        """`asked` says that the app has just finished its question."""
        listener = Listener(self._menu)
        if self._name == "question":
            guess = self._menu.judge(Do(Command(CHOOSE, 0, 2), ""))
            assert isinstance(guess, Do)
            listener.ask([guess])
        if asked or self._name == "question":
            listener.invite(0)
        return listener

    def report(self, outcomes: Sequence[Outcome], *, replies: bool = True) -> Heard:
        """Finding the `replies` to what is done takes a whole new app each time."""
        heard = Heard([], [])
        for each in outcomes:
            if meaning := each.about if isinstance(each, Say) else each.meaning:
                heard.commands.append(spelling(meaning))
            if isinstance(each, Say):
                heard.replies.append(each.sentence)
            elif replies:
                heard.replies += asyncio.run(self._replies_to(each))
        return heard

    async def _app(self) -> HeadlessApp:
        app, path = HeadlessApp(), "/"
        app.parts[Hearing].vocabulary = self._vocabulary
        await app.parts[Preferences].change(adult=True)
        if match := self._match:
            save = Save(match.setup, "scene", match.pack.digest, tuple(match.log))
            game = await app.parts[SavedGames].add(save, match.pack, "scene")
            game.position = match.position
            app.parts[Session].table = LocalTable(app.parts[SavedGames], game, app.context.clock)
            path = to_table(app.parts[Session].table).path
        await app.send(Request("GET", path))
        app.spoken.clear()
        return app

    async def _replies_to(self, do: Do) -> list[str]:
        """In full, as a screen reader would get them."""
        app = await self._app()
        commentary = app.parts[Commentary]
        before = commentary.latest
        match await app.parts[SpokenCommands].obey([do]):
            case Action(request=Request() as request):
                await app.send(request)
            case Redirect(path):
                await app.send(Request("GET", path))
            case _:
                await app.send(Request("POST", "/refresh"))
        announced = commentary.latest.lines if commentary.latest.number != before.number else ()
        return [*map(str, announced or app.spoken or [f"{do.label.capitalize()}."])]


def spelling(meaning: Meaning) -> str:
    name = meaning.type
    match meaning:
        case Command(value=str(target)) if name == "target":
            return target
        case Command(value=number) if name == CHOOSE:
            return f"option {number}"
        case Command("extend", _, seconds):
            return f"extend {seconds or Extended.seconds}"
        case AppCommand(_, Start(game, settings)):
            return " ".join(
                filter(None, ("play", game, *(each.value.lower() for each in settings)))
            )
        case AppCommand(_, Query(kind)):
            name = "status" if kind not in ("explain", "more", "hint", "how", "options") else kind
        case AppCommand(_, Action(label, means=means)):
            name = means or f"press {label.lower()}"
    return _SPELLINGS.get(name, name.replace("_", " "))
