"""Phones that play through a seeded bad network, keeping a record of what they were told."""

import http.client
import json
import random
import threading
import time
from collections import Counter, defaultdict
from contextlib import closing, suppress

from wellplayed_engine.room import Room, legal, read
from wellplayed_engine.serialization import to_data

PATIENCE = 180
BROKEN = (OSError, http.client.HTTPException)
FAULTS = ["none"] * 5 + ["request lost", "answer lost", "doubled", "delayed", "late copy"]


class Network:
    """Sends each request to any of the servers, and meets a fault half the time."""

    def __init__(self, ports, seed):
        self.ports, self.chance = ports, random.Random(seed)
        self.answers = defaultdict(list)
        """By request id, the answer to every copy that got one."""
        self.faults, self.stragglers = Counter(), []

    def connect(self, port):
        return closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE))

    def post(self, path, body, headers=None):
        """Retry until there is an answer."""
        give_up = time.monotonic() + PATIENCE
        while time.monotonic() < give_up:
            fault = self.chance.choice(FAULTS)
            self.faults[fault] += 1
            request = (path, body, headers or {})
            if fault in ("doubled", "delayed", "late copy"):
                delay = 0 if fault == "doubled" else self.chance.uniform(0.02, 0.4)
                copy = threading.Timer(
                    delay, self._send, [self.chance.choice(self.ports), *request]
                )
                self.stragglers.append(copy)
                copy.start()
            if fault not in ("request lost", "delayed"):
                port = self.chance.choice(self.ports)
                if answer := self._send(port, *request, listen=fault != "answer lost"):
                    return answer
            time.sleep(0.02)
        raise AssertionError(f"{body} was never answered")

    def _send(self, port, path, body, headers, listen=True):
        with suppress(*BROKEN), self.connect(port) as connection:
            connection.request("POST", f"/api/v1{path}", json.dumps(body), headers)
            if listen and (response := connection.getresponse()).status != 503:
                self.answers[body["id"]].append(answer := (response.status, json.load(response)))
                return answer
        return None


class Player:
    """A phone with one seat. It knows the room only from its own stream."""

    def __init__(self, network, code, admission):
        self.network, self.code, self.seat = network, code, admission["seat"]
        self.headers = {"Authorization": f"Bearer {admission['token']}"}
        self.room, self.events, self.acknowledged = Room(), [], []
        self.news = threading.Condition()
        self._sent = 0

    def post(self, command):
        self._sent += 1
        body = {"id": f"{self.seat}-{self._sent}", "command": command}
        status, answer = self.network.post(f"/rooms/{self.code}/commands", body, self.headers)
        assert status in (200, 409), answer
        if status == 200:
            self.acknowledged.append((command["type"], answer["version"]))
            self.wait_for(answer["version"])
        return status == 200

    def wait_for(self, version):
        with self.news:
            assert self.news.wait_for(lambda: self.room.version >= version, PATIENCE)

    def play(self, stop):
        while not stop.is_set():
            room = self.room
            moves = to_data(legal(room, self.seat, room.at + 1000))
            if room.position and room.position.state.over and self.seat == 0:
                moves = [{"type": "rematch"}]
            if not (moves and self.post(moves[0])):
                with self.news:
                    self.news.wait_for(lambda seen=room: self.room is not seen, 0.1)

    def follow(self, stop, chance):
        """Read the stream, losing it now and then."""
        headers = {**self.headers, "Accept": "text/event-stream"}
        while not stop.wait(0.02):
            port = chance.choice(self.network.ports)
            with suppress(*BROKEN), self.network.connect(port) as connection:
                path = f"/api/v1/rooms/{self.code}/events?after={self.room.version}"
                connection.request("GET", path, headers=headers)
                with connection.getresponse() as response:
                    assert response.status in (200, 503)
                    for line in response:
                        if line.startswith(b'data: {"version"') and line.endswith(b"\n"):
                            self._take(json.loads(line[6:]))
                            if chance.random() < 0.03:
                                break

    def _take(self, event):
        with self.news:
            self.events.append(event)
            self.room, _ = read(self.room, [event])
            self.news.notify_all()

    def servers_log(self, port):
        with self.network.connect(port) as connection:
            connection.request("GET", f"/api/v1/rooms/{self.code}/events", headers=self.headers)
            return json.load(connection.getresponse())["events"]
