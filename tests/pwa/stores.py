"""Storage that fails, in the ways that a browser's does."""

import json
from math import inf

from wellplayed_pwa.storage.store import MemoryStore, StorageFailed


def owned_by(name=""):
    """The storage of a phone whose owner has been asked for their name."""
    store = MemoryStore()
    store.items["preferences"] = json.dumps({"owner": name})
    return store


class FailingStore(MemoryStore):
    failure = None
    unreadable = ()
    """The beginnings of keys that cannot be read just now."""

    async def get(self, key):
        if key.startswith(self.unreadable):
            raise StorageFailed("UnknownError")
        return await super().get(key)

    async def scan(self, prefix, after=""):
        await self.get(prefix)
        return await super().scan(prefix, after)

    async def write(self, changes, expect=None):
        if self.failure:
            raise StorageFailed(self.failure)
        await super().write(changes, expect)


class SmallStore(MemoryStore):
    capacity = inf
    """In characters. A deletion always fits."""

    async def write(self, changes, expect=None):
        after = {**self.items, **changes}
        if any(changes.values()) and sum(map(len, filter(None, after.values()))) > self.capacity:
            raise StorageFailed("QuotaExceededError")
        await super().write(changes, expect)
