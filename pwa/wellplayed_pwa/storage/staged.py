"""Gathers many writes into one, so that all of them are stored or none."""

from wellplayed_pwa.storage.store import Changes, Store


class StagedStore:
    """Reads see the gathered changes. Write `changes`, expecting `expected`, to make them real."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.changes: dict[str, str | None] = {}
        self.expected: dict[str, str | None] = {}

    async def get(self, key: str) -> str | None:
        if key in self.changes:
            return self.changes[key]
        return self.expected.setdefault(key, await self._store.get(key))

    async def scan(self, prefix: str, after: str = "") -> dict[str, str]:
        staged = {key: self.changes[key] for key in self.changes if key.startswith(prefix)}
        found = {**await self._store.scan(prefix, after), **staged}
        return {key: text for key in sorted(found) if key > after and (text := found[key])}

    async def write(self, changes: Changes, expect: Changes | None = None) -> None:
        for key, text in (expect or {}).items():
            if key not in self.changes:
                self.expected.setdefault(key, text)
        self.changes |= changes
