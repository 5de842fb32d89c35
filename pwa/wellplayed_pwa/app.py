"""The app as the worker sees it: a request goes in, and a screen comes out."""

import time
from dataclasses import replace

from wellplayed_engine import Refused, packs
from wellplayed_pwa import rendering
from wellplayed_pwa.fragments import Drawing
from wellplayed_pwa.phone import Clock, Loader, Phone
from wellplayed_pwa.routing import Answer, Redirect, Screen
from wellplayed_pwa.screens import ROUTES, home
from wellplayed_pwa.storage import showing
from wellplayed_pwa.storage.store import MemoryStore, Store
from wellplayed_pwa.voice import following
from wellplayed_pwa.web import Request, Response


async def _already_installed(library: str) -> None:
    """Outside a browser, every library is there from the start."""


class App:
    """Answers one request at a time."""

    def __init__(
        self, store: Store, load: Loader = _already_installed, clock: Clock = time.time
    ) -> None:
        self.phone = Phone(store, load, clock)
        self._scene = "/"
        self._shown = Drawing()

    async def handle(self, request: Request) -> Response:
        phone = self.phone
        phone.request, phone.effects, phone.touched = request, [], False
        try:
            answer = await self._answer(request, by_player=True)
        except Refused as refusal:
            phone.tell(str(refusal))
            answer = None
        screen = await self._follow(answer)
        phone.news = phone.table.take_news() if phone.table else []
        if phone.table:
            phone.table.hold(not screen.live or bool(request.device.get("hidden")))
        following.follow(phone, screen)
        self._scene = f"{phone.path} {screen.scene}".strip()
        drawing = rendering.render(screen, phone, self._scene, self._shown)
        patch, self._shown = drawing.patch_from(self._shown), drawing
        return Response(drawing.html, phone.effects, patch)

    async def _answer(self, request: Request, *, by_player: bool = False) -> Answer:
        found = ROUTES.find(request.method, request.path)
        if not found:
            self.phone.tell("That link leads nowhere, so here is the home screen.")
            return Redirect("/")
        route, parts = found
        if route.kind == "tap" and request.device.get("scene", self._scene) != self._scene:
            return None
        if by_player and route.kind != "signal":
            self.phone.dismiss()
            self.phone.touched = True
        answer = await route.handler(self.phone, *parts)
        if route.kind == "screen" and isinstance(answer, Screen):
            await showing.note(self.phone.store, self.phone.path, request.path)
            self.phone.path = request.path
        return answer

    async def _follow(self, answer: Answer) -> Screen:
        while not isinstance(answer, Screen):
            path = answer.path if answer else self.phone.path
            self.phone.request = replace(self.phone.request, form={}, files={})
            answer = await self._answer(Request("GET", path))
        return answer


def first_screen() -> str:
    """The home screen of a new device, shown while Python starts."""
    phone = Phone(MemoryStore(), _already_installed, time.time)
    return rendering.render(home.SCREEN, phone, "/", Drawing()).html


def warm_up() -> None:
    """Do now what every launch would otherwise repeat, for a memory snapshot to keep."""
    rendering.warm_up()
    for name in packs.BUILTIN:
        _ = packs.builtin(name).digest
