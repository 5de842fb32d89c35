"""The room API in this process, with a clock that tests move, and phones to call it."""

import itertools
import json
from dataclasses import replace

from flask import Flask

from wellplayed_engine import due
from wellplayed_engine.packs import Card, Option, Pack, builtin
from wellplayed_engine.room import Room, read
from wellplayed_engine.serialization import to_data
from wellplayed_server.rooms.api import rooms_blueprint
from wellplayed_server.rooms.registry import Registry
from wellplayed_server.store import Store

_IDS = map("id {}".format, itertools.count())  # The frozen databases have used bare numbers.


class Clock:
    def __init__(self):
        self.now = 1_800_000_000_000

    def __call__(self):
        return self.now


class Api:
    """One server process. Several can share a database and a clock.

    Unless asked to, it does no maintenance, which would race with a test that moves the clock.
    """

    def __init__(self, database, clock, maintenance_seconds=None):
        self.rooms, self.clock = Registry(Store(database), clock, maintenance_seconds), clock
        self.app = Flask(__name__)
        self.app.testing = True
        self.app.register_blueprint(rooms_blueprint(self.rooms))

    def call(self, method, path, cookies=None, **options):
        """`cookies` is the caller's own jar: a dict, by the path that each is sent to."""
        folder, cookies = (
            path.partition("?")[0].rpartition("/")[0],
            {} if cookies is None else cookies,
        )
        if folder in cookies:
            options["headers"] = {**(options.get("headers") or {}), "Cookie": cookies[folder]}
        client = self.app.test_client(use_cookies=False)
        response = client.open(f"/api/v1{path}", method=method, **options)
        if cookie := response.headers.get("Set-Cookie"):
            cookies[folder] = cookie.partition(";")[0]
        return response

    def create(self, game="years", name="Ana", **more):
        response = self.call("POST", "/rooms", json={"game": game, "name": name, **more})
        assert response.status_code == 201, response.json
        return Phone(self, response.json["code"], response.json["token"])

    def table(self, game="years", names=("Ana", "Ben"), **more):
        """The phones of a game that has started, the host's first."""
        host = self.create(game, names[0], **more)
        phones = [host, *(host.invite(name) for name in names[1:])]
        host.do("start")
        return phones


class Phone:
    def __init__(self, api, code, token=None, cookies=None):
        self.api, self.code, self.token = api, code, token
        self.cookies = {} if cookies is None else cookies

    def on(self, api):
        return Phone(api, self.code, self.token, self.cookies)

    @property
    def watcher(self):
        return Phone(self.api, self.code)

    def call(self, method, route, headers=None, **options):
        bearer = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        headers = bearer | (headers or {})
        return self.api.call(
            method, f"/rooms/{self.code}/{route}", self.cookies, headers=headers, **options
        )

    def join(self, name, **more):
        return self.watcher.call("POST", "seats", json={"name": name, **more})

    def invite(self, name):
        response = self.join(name)
        assert response.status_code == 201, response.json
        return Phone(self.api, self.code, response.json["token"])

    def post(self, command, key=None):
        return self.call("POST", "commands", json={"id": key or next(_IDS), "command": command})

    def do(self, kind, **fields):
        response = self.post({"type": kind, **fields})
        assert response.status_code == 200, response.json
        return response.json["version"]

    def legal(self):
        return self.call("GET", "legal").json["commands"]

    def events(self, after=0):
        return self.call("GET", f"events?after={after}").json["events"]

    def heartbeat(self):
        return json.loads(self.call("GET", "events?after=999999").headers["Wellplayed-Heartbeat"])

    def room(self):
        return read(Room(), self.events())[0]

    def stream(self, after=0, **headers):
        accept = {"Accept": "text/event-stream"}
        return Stream(self.call("GET", f"events?after={after}", headers=accept | headers))


class Stream:
    def __init__(self, response):
        self.response = response
        self._messages = (
            json.loads(line.removeprefix(b"data: "))
            for chunk in response.response
            for line in chunk.splitlines()
            if line.startswith(b"data: ")
        )

    def __iter__(self):
        return self._messages

    def until(self, kind):
        """The messages up to and including the next of that type."""
        messages = [next(self._messages)]
        while messages[-1]["type"] != kind:
            assert len(messages) < 1000, f"no {kind} came"
            messages.append(next(self._messages))
        return messages


def even_pack():
    """Every option is worth the same, so a card game with it ends in a tie."""
    options = (Option("This", 777), Option("That", 777))
    rest = (Option("Stroll", -55), Option("Amble", -55))
    cards = [Card(s, "1", "Pick.", "", options) for s in builtin("everyday").stacks]
    cards = [replace(card, options=rest) if card.stack == "Free Time" else card for card in cards]
    return to_data(Pack("even", tuple(cards)))


def failure(response):
    assert response.json.keys() == {"error", "message"}
    return response.status_code, response.json["error"]


def play(phones, until=lambda room: room.position.state.over, choose=lambda moves: moves[0]):
    """Post only what `legal` lists, moving the clock on whenever that is a tick."""
    clock, room = phones[0].api.clock, phones[0].room()
    for phone in itertools.islice(itertools.cycle(phones), 20_000):
        if until(room):
            return room
        clock.now += 150
        if moves := phone.legal():
            if (move := choose(moves))["type"] == "tick":
                clock.now += max(due(room.position).at - phone.heartbeat()["now"], 0)
            response = phone.post(move)
            assert response.status_code == 200, (move, response.json)
            room, _ = read(room, phones[0].events(room.version))
    raise AssertionError("the game did not end")
