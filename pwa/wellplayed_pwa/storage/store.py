"""The one thing that the screens need of a database: ordered keys that hold text."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Protocol, Self

Changes = Mapping[str, str | None]
"""New text by key; None deletes the key."""


class StorageFailed(Exception):
    """The browser refused or lost its storage. The message is the DOMException's name."""

    @property
    def full(self) -> bool:
        return "Quota" in str(self)


class Conflict(Exception):
    """Another tab changed a key since this one read it."""


class Store(Protocol):
    async def get(self, key: str) -> str | None: ...

    async def scan(self, prefix: str, after: str = "") -> dict[str, str]:
        """Everything under `prefix` whose key sorts after `after`, in key order."""

    async def write(self, changes: Changes, expect: Changes | None = None) -> None:
        """Make all the changes or none; raise Conflict unless each `expect` key holds that text."""

    async def update(self, work: "Work") -> None:
        """Read, decide and write as one step. This is how anything that a player made is changed.

        The app's own store runs `work` again if another tab gets in first.
        """
        transaction = await Transaction(self).run(work)
        await self.write(transaction.changes, transaction.expected)


Work = Callable[[Store], Awaitable[None]]


class Transaction(Store):
    """Gathers writes without making them, and notes what each key held when it was first used."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.changes: dict[str, str | None] = {}
        self.expected: dict[str, str | None] = {}

    async def run(self, work: Work) -> Self:
        await work(self)
        return self

    async def get(self, key: str) -> str | None:
        if key not in self.expected:
            self.expected[key] = await self._store.get(key)
        return self.changes.get(key, self.expected[key])

    async def scan(self, prefix: str, after: str = "") -> dict[str, str]:
        found = await self._store.scan(prefix, after)
        self.expected = {**found, **self.expected}
        return within(found | self.changes, prefix, after)

    async def write(self, changes: Changes, expect: Changes | None = None) -> None:
        held = {key: await self.get(key) for key in (*changes, *(expect or {}))}
        if any(held[key] != text for key, text in (expect or {}).items()):
            raise Conflict
        self.changes |= changes


def within(items: Changes, prefix: str, after: str) -> dict[str, str]:
    """What a scan of these items finds."""
    keys = sorted(key for key in items if key.startswith(prefix) and key > after)
    return {key: text for key in keys if (text := items[key]) is not None}


class MemoryStore(Store):
    """A store that lasts as long as its process."""

    def __init__(self) -> None:
        self.items: dict[str, str] = {}

    async def get(self, key: str) -> str | None:
        return self.items.get(key)

    async def scan(self, prefix: str, after: str = "") -> dict[str, str]:
        return within(self.items, prefix, after)

    async def write(self, changes: Changes, expect: Changes | None = None) -> None:
        if any(self.items.get(key) != text for key, text in (expect or {}).items()):
            raise Conflict
        for key, text in changes.items():
            if text is None:
                self.items.pop(key, None)
            else:
                self.items[key] = text
