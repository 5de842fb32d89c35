"""The app as the browser's worker sees it: JSON in, JSON out. Runs in Pyodide only."""

import gc
import json
import random
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from pyodide.ffi import JsException  # type: ignore[import-not-found]

from wellplayed_engine import Refused
from wellplayed_pwa.app import App, warm_up
from wellplayed_pwa.core.web import MEGABYTE, Request, Upload
from wellplayed_pwa.speech.microphone import Microphone
from wellplayed_pwa.storage.store import Changes, Conflict, StorageFailed, Store


class BrowserStore(Store):
    """A Store that keeps its items in IndexedDB, through static/js/worker/store.js."""

    def __init__(self, database: Any) -> None:
        self._database = database

    async def get(self, key: str) -> str | None:
        text: str | None = await _or_failed(self._database.get(key))
        return text

    async def scan(self, prefix: str, after: str = "") -> dict[str, str]:
        keys, texts = json.loads(await _or_failed(self._database.scan(prefix, after)))
        return dict(zip(keys, texts, strict=True))

    async def write(self, changes: Changes, expect: Changes | None = None) -> None:
        order = json.dumps([dict(changes), dict(expect or {})])
        if not await _or_failed(self._database.write(order)):
            raise Conflict


async def _or_failed(promise: Awaitable[Any]) -> Any:
    try:
        return await promise
    except JsException as error:
        raise StorageFailed(error.message) from None


@dataclass
class _Chunks:
    file: Any

    def __iter__(self) -> Iterator[bytes]:
        for start in range(0, self.file.size, MEGABYTE):
            try:
                yield self.file.read(start, start + MEGABYTE).to_bytes()
            except JsException:
                return  # It was moved after it was picked.


def prepare_snapshot() -> None:
    warm_up()
    gc.collect()
    gc.freeze()  # What is alive now lives for good, so no later collection need walk it.


def connect(
    database: Any, add_wheels: Callable[[str], Awaitable[None]], post: Callable[[str], None]
) -> tuple[Callable[[str, Iterable[Any]], Awaitable[str]], Callable[[str], str]]:
    """Make the app, and return the functions that answer the page's requests and its microphone."""
    random.seed()  # Every start from a snapshot would otherwise draw the same numbers.
    loaded: set[str] = set()

    async def load(name: str) -> None:
        if name not in loaded:
            try:
                await add_wheels(name)
            except JsException:
                raise Refused("Part of the app is missing. Go online, and try again.") from None
            loaded.add(name)

    app = App(
        BrowserStore(database),
        load=load,
        post=lambda effect: post(json.dumps(effect)),
        monotonic=time.monotonic,
    )

    async def answer(request: str, uploads: Iterable[Any]) -> str:
        files = {file.field: Upload(file.name, _Chunks(file)) for file in uploads}
        response = await app.handle(Request(**json.loads(request), files=files))
        html = response.patch or response.html
        return json.dumps({"html": html, "tick": response.tick, "effects": response.effects})

    def step(message: str) -> str:
        return json.dumps(app.parts[Microphone].step(json.loads(message)))

    return answer, step
