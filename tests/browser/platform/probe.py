"""Stands in for app.py, to show what the platform gives Python and to misbehave on request."""

import html
import importlib.util
import json
import os
import random
import secrets

from wellplayed_pwa.core.web import Response
from wellplayed_pwa.storage.store import Conflict, StorageFailed

EDITION = "first"
from_snapshot = False
ballast = bytearray()


def warm_up():
    global from_snapshot
    from_snapshot = True
    ballast.extend(bytes(16 * 2**20))  # More than fits in the memory that Pyodide starts with.


def first_screen():
    return screen("/", [], None)


def screen(path, requests, result):
    seen = {"requests": requests, "result": result, "edition": EDITION, "fast": from_snapshot}
    once = "" if "/once" in str(requests) else '<button id="once" hx-post="/once">Once</button>'
    return f"""
        <main id="app" data-path="{path}" data-scene="{len(requests)}">
          <a href="#" hx-get="/elsewhere?by=link">Elsewhere</a>
          <button id="pad" hx-post="/pad">Pad</button> {once}
          <form hx-post="/upload">
            <input name="title" value="Zoë 李"><input type="file" name="pack"><button>Send</button>
          </form>
          <pre hidden>{html.escape(json.dumps(seen))}</pre>
        </main>""".strip()


class App:
    def __init__(self, store, load, post, monotonic):
        self.store, self.load = store, load
        self.path, self.requests = "/", []

    async def handle(self, request):
        files = {field: [file.name, file.content.hex()] for field, file in request.files.items()}
        self.requests.append({**vars(request), "files": files})
        if request.method == "GET":
            self.path = request.form.get("open") or request.form.get("last") or request.path
        result = await self.act(request.path, request.form)
        effects = [{"name": request.form["effect"]}] if "effect" in request.form else []
        if request.path == "/quiet":
            return Response(None, effects)
        return Response(screen(self.path, self.requests, result), effects)

    async def act(self, path, form):
        match path:
            case "/store":
                return await call(self.store, *json.loads(form["call"]))
            case "/dice":
                return [random.random(), secrets.token_hex()]
            case "/load":
                there = importlib.util.find_spec(form["name"]) is not None
                await self.load(form["name"])
                return [there, importlib.import_module(form["name"]).__name__]
            case "/raise":
                raise RuntimeError("raised on purpose")
            case "/abort":
                os.abort()
            case "/hang":
                while True:
                    pass
        return None


async def call(store, method, *arguments):
    try:
        result = await getattr(store, method)(*arguments)
    except (Conflict, StorageFailed) as error:
        return repr(error)
    return [list(item) for item in result.items()] if isinstance(result, dict) else result
