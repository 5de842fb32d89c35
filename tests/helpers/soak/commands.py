"""A fuzz of the room API: any command from any phone, to either of two processes on one store."""

import json
from collections import Counter

from tests.engine.random_play import MOVES, RUNNING_THE_TABLE, VALUES, PortableRandom, random_setup
from tests.helpers.damage import damage
from tests.helpers.soak.whims import ODD_TEXTS, seeded_secrets, whim
from tests.server.phones import Api, Clock, Phone
from wellplayed_engine.games import GAMES
from wellplayed_engine.room import Room, management, read
from wellplayed_engine.serialization import to_data

WHIMS = {"play": 30, "command": 40, "garble": 15, "repeat": 3, "join": 6, "wait": 4, "restart": 1}
_KINDS = (*management.FOR_THE_HOST, *management.FOR_ANYONE, *RUNNING_THE_TABLE, "take_over")
_NAMES = ("Ana", "Ben", "Cy", "Dee", "Robo")


class Fuzzer:
    def __init__(self, seed, database):
        self.chance, self.database, self.clock = PortableRandom(seed), database, Clock()
        self.apis = [Api(database, self.clock) for _ in range(2)]
        self.room, self.sent = Room(), []
        self.done, self.screens, self.finished = Counter(), set(), set()

    def run(self, steps):
        try:
            with seeded_secrets(self.chance):
                self.phones = [self.apis[0].create(self.chance.choice([*GAMES]))]
                self.big_screen = self.phones[0].watcher
                self._read()
                for _ in range(steps):
                    self.clock.now += self.chance.choice((0, 40, 300, 2100))
                    getattr(self, whim(self.chance, WHIMS) if self._members else "join")()
                self.restart()
        finally:
            for api in self.apis:
                api.rooms.close()
        return self

    def play(self):
        """Whatever `legal` lists is accepted, and in a game somebody always has a move."""
        for _ in range(self.chance.choice((1, 1, 10))):
            offers = [(phone, phone.legal()) for phone in map(self._phone, self._members)]
            if not (offers := [(phone, moves) for phone, moves in offers if moves]):
                self.clock.now += 1000  # Dice may still be in the air.
                stuck = self.room.position and not self.room.position.state.over
                assert not stuck or any(self._phone(n).legal() for n in self._members), "no move"
                return
            phone, moves = self.chance.choice(offers)
            move = self.chance.choice((moves[0], self.chance.choice(moves)))
            assert "version" in (answer := self._post(phone, self._body(move))), (move, answer)
            self.clock.now += 700

    def command(self):
        self._post(self._anybody(), self._body(self._command()))

    def garble(self):
        body = damage(json.loads(self._body(self._command())), self.chance)
        text = json.dumps(body).encode()
        at = self.chance.randrange(len(text))
        spoilt = (text, text, text[:at], text[:at] + self.chance.randbytes(1) + text[at + 1 :])
        self._post(self._anybody(), self.chance.choice(spoilt), retryable=False)

    def repeat(self):
        """However late, and at whichever process, a copy gets the first answer and does nothing."""
        if self.sent:
            phone, body, answer = self.chance.choice(self.sent)
            again = phone.on(self.chance.choice(self.apis)).call("POST", "commands", data=body)
            assert (again.json, self._read()) == (answer, [])

    def join(self):
        name = self.chance.choice(self.chance.choice((_NAMES, _NAMES, ODD_TEXTS)))
        reply = self._phone(0).join(name, match=self.chance.choice(("any", "ask", "name")))
        assert reply.status_code < 500
        assert bool(self._read()) == ("token" in reply.json)
        if "token" in reply.json:
            assert self.room.members.places[reply.json["seat"]].phone == len(self.phones)
            self.phones.append(Phone(self.apis[0], self.phones[0].code, reply.json["token"]))

    def wait(self):
        self.clock.now += self.chance.choice((30_000, 600_000, -3_600_000))
        for api in self.apis:
            api.rooms.maintain()

    def restart(self):
        """What a process reads from the store is what the other holds in memory."""
        self.apis.pop(0).rooms.close()
        self.apis.append(Api(self.database, self.clock))
        older, newer = (api.rooms.fresh(self.phones[0].code).room for api in self.apis)
        assert older == newer

    @property
    def _members(self):
        return self.room.members.phones

    def _phone(self, number):
        return self.phones[number].on(self.chance.choice(self.apis))

    def _anybody(self):
        anybody = self.chance.randrange(len(self.phones))
        member = self.chance.choice(self._members)
        return self._phone(self.chance.choice((self.room.members.host, member, member, anybody)))

    def _command(self):
        choose = self.chance.choice
        if self.chance.one_in(12):
            setup = random_setup(choose([*GAMES]), self.chance)
            return {"type": "configure", "game": setup.game, "settings": to_data(setup.settings)}
        return {
            "type": choose(choose((_KINDS, _KINDS, MOVES))),
            "seat": choose((None, self.chance.randrange(-1, len(self.room.members.places) + 1))),
            "value": choose(choose(([None], self._members, _NAMES, ODD_TEXTS, VALUES))),
        }

    def _body(self, command):
        self.done["command"] += 1
        return json.dumps(
            {"id": f"c{self.done['command']}", "command": command, "seen": self.room.version}
        )

    def _post(self, phone, body, retryable=True):
        reply = phone.call("POST", "commands", data=body)
        happened = self._read()
        if reply.status_code == 200:
            assert reply.json["version"] == self.room.version or not (retryable or happened), body
        else:
            assert (reply.json.keys(), happened) == ({"error", "message"}, []), body
            assert reply.status_code < 500, body
            self.done[f"refused as {reply.json['error']}"] += 1
        if retryable and reply.status_code in (200, 409):
            self.sent.append((phone, body, reply.json))
        return reply.json

    def _read(self):
        """A watcher can follow the log, and the room that it tells of holds together."""
        watcher = self.big_screen.on(self.chance.choice(self.apis))
        self.room, entries = read(self.room, watcher.events(self.room.version))
        members, position = self.room.members, self.room.position
        assert not members.phones or {members.host, members.narrator} <= {*members.phones}
        seats = position.state.seats if position else members.seats
        for seat, place in zip(seats, members.places, strict=True):
            played = place.phone in members.phones or (place.phone is None and seat.computer)
            assert played, f"{seat.name}'s seat has nobody"
        self.finished |= {entry.version for entry in entries if entry.event.type == "won"}
        self.done["event"] += len(entries)
        return entries
