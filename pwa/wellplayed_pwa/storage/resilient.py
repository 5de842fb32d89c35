"""Keeps play going when the browser's storage is full, refused or lost."""

import uuid
from contextlib import suppress
from dataclasses import dataclass

from wellplayed_pwa.storage.store import (
    Changes,
    Conflict,
    StorageFailed,
    Store,
    Transaction,
    Work,
    within,
)

_ERASED = "erased"
"""A random value, new each time that everything is deleted. Every write expects it."""


class Erased(Exception):
    """Another tab has deleted everything."""


@dataclass(frozen=True)
class _Write:
    changes: Changes
    expect: Changes
    work: Work | None = None
    """What made the changes, if it can make them again."""


class ResilientStore(Store):
    """Holds failed writes in memory, in order, and tries them again until they fit."""

    def __init__(self, store: Store) -> None:
        self.direct = store
        """For a write that must be stored at once or not at all."""
        self._unsaved: list[_Write] = []
        self._failure: StorageFailed | None = None
        self._overtaken = False
        self._last_erasure: Changes = {}

    @property
    def trouble(self) -> str | None:
        """A sentence for the player, while anything is unsaved."""
        if self._failure is None:
            return None
        if self._failure.full:
            return "Storage is full. Play on, but free some space before you close the app."
        return "This browser is not saving. Play on, but closing the app will lose the game."

    def check_not_overtaken(self) -> None:
        """Raises Conflict, once, if a held write was dropped because another tab got in first."""
        if self._overtaken:
            self._overtaken = False
            raise Conflict

    async def check_not_erased(self) -> None:
        """Raises Erased, once, if another tab has deleted everything since the last check."""
        with suppress(StorageFailed):
            known = self._last_erasure
            self._last_erasure = {_ERASED: await self.direct.get(_ERASED)}
            if known and known != self._last_erasure:
                self._unsaved, self._failure = [], None
                raise Erased

    async def get(self, key: str) -> str | None:
        for write in reversed(self._unsaved):
            if key in write.changes:
                return write.changes[key]
        try:
            return await self.direct.get(key)
        except StorageFailed as failure:
            self._failure = failure
            return None

    async def scan(self, prefix: str, after: str = "") -> dict[str, str]:
        found: dict[str, str] = {}
        try:
            found = await self.direct.scan(prefix, after)
        except StorageFailed as failure:
            self._failure = failure
        held = {key: text for write in self._unsaved for key, text in write.changes.items()}
        return within(found | held, prefix, after) if held else found

    async def erase(self) -> None:
        """Delete every key, saved or not, or raise StorageFailed."""
        self._unsaved.clear()
        await self.direct.write(dict.fromkeys(await self.direct.scan("")))
        self._failure, self._last_erasure = None, {}
        with suppress(StorageFailed):  # Apart from the deletions, which fit even in a full store.
            await self.direct.write({_ERASED: uuid.uuid4().hex})
        await self.check_not_erased()

    async def write(self, changes: Changes, expect: Changes | None = None) -> None:
        await self._submit(_Write(changes, expect or {}))

    async def update(self, work: Work) -> None:
        transaction = await Transaction(self).run(work)
        await self._submit(_Write(transaction.changes, transaction.expected, work))

    async def retry(self, latest: _Write | None = None) -> None:
        """If the `latest` write is beaten, its author is still waiting, and gets the exception."""
        self._failure = None
        while self._unsaved:
            write = self._unsaved.pop(0)
            try:
                await self._commit(write)
            except StorageFailed as failure:
                self._unsaved.insert(0, write)
                self._failure = failure
                return
            except (Conflict, ValueError):  # Its work may refuse what is stored now.
                if write is latest:
                    raise
                self._overtaken = True

    async def _submit(self, write: _Write) -> None:
        if self._unsaved and all(text is None for text in write.changes.values()):
            # A deletion may be what makes room for the rest, so it cannot only wait behind them.
            with suppress(StorageFailed):
                await self.direct.write(write.changes)
            write = _Write(write.changes, {})
        self._unsaved.append(write)
        await self.retry(write)

    async def _commit(self, write: _Write) -> None:
        try:
            await self.direct.write(write.changes, {**write.expect, **self._last_erasure})
        except Conflict:
            await self.check_not_erased()
            if write.work is None:
                raise
            again = await Transaction(self.direct).run(write.work)
            await self._commit(_Write(again.changes, again.expected, write.work))
