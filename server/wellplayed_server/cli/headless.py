"""The app itself with no page round it, its microphone on, and a narrator that is heard out."""

from dataclasses import replace

from wellplayed_pwa.app import App
from wellplayed_pwa.core.web import Request
from wellplayed_pwa.storage.store import MemoryStore

_SECONDS_PER_WORD = 0.4
_DEVICE = {"mic": "on", "today": "2026-01-01"}


class HeadlessApp(App):
    def __init__(self) -> None:
        self.time = 1_800_000_000.0
        self.spoken: list[str] = []
        super().__init__(MemoryStore(), clock=lambda: self.time)

    async def send(self, request: Request) -> None:
        response = await self.handle(replace(request, device=_DEVICE))
        for effect in response.effects:
            if effect["name"] == "speak":
                self.spoken.append(effect["text"])
                self.time += _SECONDS_PER_WORD * len(effect["text"].split())
                form = {"id": effect["id"], "outcome": "spoken"}
                await self.send(Request("POST", "/voice/spoken", form))
