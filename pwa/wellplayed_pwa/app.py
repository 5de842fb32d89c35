"""The app as the worker sees it: a request goes in, and a screen comes out."""

import importlib
import time
from contextlib import suppress
from dataclasses import replace

from wellplayed_engine import Refused
from wellplayed_pwa import screens
from wellplayed_pwa.core import Abort, Answer, Redirect, RequestContext, Routes, Screen, rendering
from wellplayed_pwa.core.actions import Action
from wellplayed_pwa.core.clock import Clock, SteadyClock
from wellplayed_pwa.core.context import Loader, Post
from wellplayed_pwa.core.fragments import Drawing
from wellplayed_pwa.core.parts import Parts
from wellplayed_pwa.core.web import Request, Response
from wellplayed_pwa.games import GAMES
from wellplayed_pwa.screens import home
from wellplayed_pwa.screens.games import Games
from wellplayed_pwa.screens.install.first_visit import FirstVisit
from wellplayed_pwa.screens.setup.spoken import catalogue_of
from wellplayed_pwa.speech import signals as speech_signals
from wellplayed_pwa.speech.conversation import Conversation
from wellplayed_pwa.speech.microphone_line import MicrophoneLine
from wellplayed_pwa.speech.pacing import Pacing
from wellplayed_pwa.storage import last_route
from wellplayed_pwa.storage.games import SavedGames
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.storage.resilient import Erased, ResilientStore
from wellplayed_pwa.storage.store import Conflict, MemoryStore, Store
from wellplayed_pwa.tables.rooms import signals as room_signals
from wellplayed_pwa.tables.session import Session
from wellplayed_voice.hearing.starting import Catalogue

_SIGNALS = (speech_signals.routes, room_signals.routes)
ROUTES = Routes((screens.routes, *_SIGNALS, *(game.routes for game in GAMES.values())))
_CATALOGUE = catalogue_of(GAMES.values())
_IMPORTED_ON_FIRST_USE = ("segno", "wellplayed_engine.packs.importer")


async def _already_installed(library: str) -> None:
    """Outside a browser, every library is there from the start."""


class App:
    """Answers one request at a time."""

    def __init__(
        self,
        store: Store,
        load: Loader = _already_installed,
        clock: Clock = time.time,
        post: Post = lambda effect: None,
        monotonic: Clock = lambda: 0,
    ) -> None:
        self.context = RequestContext(load, SteadyClock(clock, monotonic), post)
        self._store = ResilientStore(store)
        self._saved = SavedGames(self._store, clock)
        self.parts = self._new_parts()
        self._scene, self._earlier_scene, self._shown = "/", "", Drawing()

    async def handle(self, request: Request) -> Response:
        context = self.context
        context.request, context.effects, context.touched = request, [], False
        context.aimed_here = self._shows(request.device.get("scene"))
        try:
            screen = await self._screen_for(request)
        except Erased:
            context.tell("Everything was deleted in another tab.")
            screen = await self._follow(Redirect("/", forget=True))
        self.parts[Session].settle(away=not screen.live or context.unattended)
        self.parts[Conversation].follow(screen)
        self._scene = f"{context.path} {screen.scene}".strip()
        self._earlier_scene = screen.earlier_scene and f"{context.path} {screen.earlier_scene}"
        drawing = self.draw(screen)
        context.actions = drawing.actions
        self.parts[Conversation].see(drawing.actions)
        patch, self._shown = drawing.patch_from(self._shown), drawing
        return Response(drawing.html, context.effects, patch, drawing.tick)

    def draw(self, screen: Screen) -> Drawing:
        shared = {"context": self.context, "store": self._store, "scene": self._scene}
        shared |= {"games": self.parts[Games], "preferences": self.parts[Preferences]}
        shared |= {"voice": self.parts[MicrophoneLine], "pacing": self.parts[Pacing]}
        return rendering.render(screen, shared, self._shown)

    def _shows(self, scene: str | None) -> bool:
        """Whether input that was aimed at this scene still counts."""
        return not scene or scene in (self._scene, self._earlier_scene)

    def _new_parts(self) -> Parts:
        parts = Parts({RequestContext: self.context, SavedGames: self._saved})
        parts[Store] = parts[ResilientStore] = self._store
        parts[Catalogue] = _CATALOGUE
        parts[Games] = Games({name: parts[game] for name, game in GAMES.items()})
        return parts

    async def _screen_for(self, request: Request) -> Screen:
        if not self.parts[Session].in_view:  # At a table, the next write finds out for nothing.
            await self._store.check_not_erased()
        try:
            answer = await self._answer(request, by_player=True)
            if isinstance(answer, Action):
                answer = await self._press(answer)
            screen = await self._follow(answer)
            self._store.check_not_overtaken()
            return screen
        except Refused as refusal:
            self.context.tell(str(refusal))
        except Conflict:
            # The one answer to any write that another tab has overtaken: show what is stored.
            self.parts[Session].table = None
            self.context.tell("This moved on in another tab, so your change could not be kept.")
        return await self._follow(None)

    async def _answer(self, request: Request, *, by_player: bool = False) -> Answer:
        found = ROUTES.find(request.method, request.path)
        if not found:
            self.context.tell("That link leads nowhere, so here is the home screen.")
            return Redirect("/")
        route, path_parameters = found
        if route.kind == "tap" and not self.context.aimed_here:
            return None
        if by_player and route.kind != "signal":
            self.context.dismiss()
            self.context.touched = True
        try:
            if route.kind == "screen":
                await self.parts[FirstVisit].stand_before(request.path)
            answer: Answer = await self.parts.call(route.handler, iter(path_parameters))
        except Abort as abort:
            answer = abort.answer
        if route.kind == "screen" and isinstance(answer, Screen):
            await last_route.note(self._store, self.context.path, request.path)
            self.context.arrive(request.path)
        return answer

    async def _follow(self, answer: Answer) -> Screen:
        while not isinstance(answer, Screen):
            redirect = answer if isinstance(answer, Redirect) else Redirect(self.context.path)
            if redirect.forget:
                self.parts[Session].close_room()
                self.context.effect("forget_typing")
                self.parts = self._new_parts()
            self.context.request = replace(self.context.request, form={}, files={})
            answer = await self._answer(Request("GET", redirect.path))
        return answer

    async def _press(self, action: Action) -> Answer:
        """Make the request that the button would, with what the screen's forms hold."""
        if action.request is None:
            raise Refused(f"“{action.label}” needs a tap.")
        device = self.context.device
        form = {**device.get("typed", {}), **action.request.form}
        self.context.request = replace(action.request, form=form, device=device)
        self.context.aimed_here = True
        return await self._answer(self.context.request)


def first_screen() -> str:
    """The home screen of a new device, shown while Python starts."""
    return App(MemoryStore()).draw(home.SCREEN).html


def warm_up() -> None:
    """Do now what every launch would otherwise repeat, for a memory snapshot to keep."""
    for module in _IMPORTED_ON_FIRST_USE:
        importlib.import_module(module)
    rendering.warm_up()
    with suppress(StopIteration):  # Nothing in it ever waits, so it needs no event loop.
        _rehearse().send(None)


async def _rehearse() -> None:
    """Start each game and resume it, which fills the caches that the first screens need."""
    store = MemoryStore()
    for game in GAMES:
        app = App(store, clock=lambda: 0)
        await app.handle(Request("GET", f"/new/{game}"))
        await app.handle(Request("POST", f"/new/{game}/start"))
        await App(store, clock=lambda: 0).handle(Request("GET", "/launch"))
