"""A thousand phones on bare sockets, so that making the load costs far less than serving it."""

import asyncio
import itertools
import json
import re
import time
from types import MappingProxyType

ROOMS, FLAT_OUT, SEATS = 250, 15, 4
FLAT_OUT_RATE, USUAL_RATE = 16, 1 / 5
_IDS = itertools.count()


def request(method, path, token="", body=""):
    lines = [f"{method} /api/v1{path} HTTP/1.1", "Host: localhost"]
    lines += [f"Authorization: Bearer {token}"] if token else []
    lines += [f"Content-Length: {len(body)}" if body else "Accept: text/event-stream"]
    return "\r\n".join([*lines, "", body]).encode()


class Line(asyncio.Protocol):
    """A kept-alive connection, with one request on it at a time."""

    def __init__(self):
        self._received, self._turn, self._answer = b"", asyncio.Lock(), None

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        self._received += data
        if self._received.endswith((b"}", b"}\n")):
            self._answer.set_result(self._received)
            self._received = b""

    def connection_lost(self, error):
        if self._answer and not self._answer.done():
            self._answer.set_exception(ConnectionError())

    async def post(self, path, body, token=""):
        async with self._turn:
            if self.transport.is_closing():
                raise ConnectionError
            self._answer = asyncio.get_running_loop().create_future()
            self.transport.write(request("POST", path, token, json.dumps(body)))
            return json.loads((await self._answer).partition(b"\r\n\r\n")[2])


class Stream(asyncio.Protocol):
    def __init__(self, arrivals):
        self._arrivals, self.greeted = arrivals, asyncio.Event()

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        now = time.perf_counter()
        self.greeted.set()
        for version in re.findall(rb"^id: (\d+)$", data, re.MULTILINE):
            self._arrivals.setdefault(int(version), []).append(now)


async def connect(port, protocol):
    loop = asyncio.get_running_loop()
    return (await loop.create_connection(protocol, "127.0.0.1", port))[1]


class Table:
    """Four phones rolling in Healthy Years. Nobody spots a hit, so the rolling never stops."""

    CHOICE = MappingProxyType({"game": "years", "settings": {"spot_it": True, "auto_target": True}})

    def __init__(self, number, ports, flat_out, seats=SEATS):
        self.rate = FLAT_OUT_RATE if number < flat_out else USUAL_RATE
        self.ports = [ports[seat % len(ports)] for seat in range(seats)]
        self.code, self.tokens = str(number), ["0" * 64] * seats
        self.sent, self.arrivals, self.refused = {}, {}, 0
        self._seats = itertools.cycle(range(SEATS))

    async def open(self, with_rules):
        self.lines = [await connect(port, Line) for port in self.ports]
        if with_rules:
            await self._start_game()
        self.streams = [await connect(port, lambda: Stream(self.arrivals)) for port in self.ports]
        for stream, token in zip(self.streams, self.tokens, strict=True):
            stream.transport.write(request("GET", f"/rooms/{self.code}/events", token))
            await stream.greeted.wait()

    def close(self):
        for connection in (*self.lines, *self.streams):
            connection.transport.close()

    async def roll(self):
        sent_at = time.perf_counter()
        seat = next(self._seats)
        answer = await self._command(seat, "roll", seat=seat)
        if "version" in answer:
            self.sent[answer["version"]] = sent_at
        else:
            self.refused += 1

    def delays(self):
        """For each move, the seconds from sending it until the last of the phones had it."""
        assert all(len(self.arrivals[version]) == len(self.ports) for version in self.sent)
        return [max(self.arrivals[version]) - sent_at for version, sent_at in self.sent.items()]

    async def _command(self, phone, kind, **fields):
        body = {"id": str(next(_IDS)), "command": {"type": kind, **fields}}
        path = f"/rooms/{self.code}/commands"
        while True:
            try:
                return await self.lines[phone].post(path, body, self.tokens[phone])
            except ConnectionError:  # A server closes idle connections.
                self.lines[phone] = await connect(self.ports[phone], Line)

    async def _start_game(self):
        created = await self.lines[0].post("/rooms", {**self.CHOICE, "name": "0"})
        self.code, self.tokens[0] = created["code"], created["token"]
        for seat in range(1, len(self.ports)):
            joined = await self.lines[seat].post(f"/rooms/{self.code}/seats", {"name": str(seat)})
            self.tokens[seat] = joined["token"]
        await self._command(0, "start")

    async def begin_rolling(self):
        """The tick picks everybody's target."""
        await self._command(0, "go")
        await asyncio.sleep(1)
        await self._command(0, "tick")
        assert "version" in await self._command(0, "go")


class Class(Table):
    """Six Cards, in which the last answer to a card reveals it."""

    CHOICE = MappingProxyType({"game": "six"})

    def __init__(self, port, seats):
        super().__init__(0, [port], 0, seats)

    async def answer_a_card(self, chance):
        """All within one second."""

        async def answer(seat, after):
            await asyncio.sleep(after)
            sent_at = time.perf_counter()
            return (await self._command(seat, "choose", value=1))["version"], sent_at

        answers = [answer(seat, chance.random()) for seat in range(len(self.ports))]
        revealed, self.sent[revealed] = max(await asyncio.gather(*answers))
        await asyncio.sleep(0.1)
        assert "version" in await self._command(0, "next")
        await self._command(0, "rematch")  # Refused until the sixth card has gone.


async def play(tables, seconds, chance):
    """Each roll is sent on time, whether or not the earlier ones have been answered."""
    schedule = []
    for table in tables:
        at = chance.random() / table.rate
        while at < seconds:
            schedule.append((at + chance.random() / FLAT_OUT_RATE, table))
            at += 1 / table.rate
    start = time.perf_counter()
    async with asyncio.TaskGroup() as rolls:
        for at, table in sorted(schedule, key=lambda item: item[0]):
            await asyncio.sleep(start + at - time.perf_counter())
            rolls.create_task(table.roll())
    await asyncio.sleep(0.5)
