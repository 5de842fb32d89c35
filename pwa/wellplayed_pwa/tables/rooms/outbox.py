"""A phone's commands, from when they are posted until their outcome has been seen."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from wellplayed_engine.room.management import RoomCommand
from wellplayed_pwa.storage.rooms import Ticket
from wellplayed_pwa.tables.rooms.wire import Reply, Wire

TRIES = 60
"""About five minutes of them."""


@dataclass(eq=False)
class Sent:
    command: RoomCommand
    urgent: bool
    version: int | None = None
    """Where the server says that the log stood afterwards."""


class Outbox:
    def __init__(
        self, wire: Wire, ticket: Ticket, answered: Callable[[Sent, Reply], Awaitable[None]]
    ) -> None:
        self._wire, self._ticket, self._answered = wire, ticket, answered
        self._sent: list[Sent] = []

    @property
    def awaited(self) -> list[RoomCommand]:
        return [sent.command for sent in self._sent]

    def post(self, command: RoomCommand, *, seen: int | None = None, urgent: bool = False) -> None:
        """An urgent command jumps the queue and is tried once: a late one would be of no use.

        `seen` is the room's version on the screen, so that the server can tell a stale command.
        """
        sent, code = Sent(command, urgent), self._ticket.code

        async def then(reply: Reply) -> None:
            if isinstance(version := reply.data.get("version"), int):
                sent.version = version
            else:
                self._sent.remove(sent)
            await self._answered(sent, reply)

        self._sent.append(sent)
        self._wire.call(
            f"rooms/{code}/commands",
            {"id": secrets.token_hex(8), "command": command, "seen": seen},
            then=then,
            token=self._ticket.token,
            tries=1 if urgent else TRIES,
            queue="" if urgent else code,
        )

    def settle(self, version: float) -> list[RoomCommand]:
        """Stop waiting for the commands whose events are in the log up to `version`."""
        done = [sent for sent in self._sent if sent.version is not None and sent.version <= version]
        self._sent = [sent for sent in self._sent if sent not in done]
        return [sent.command for sent in done]
