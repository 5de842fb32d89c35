"""Gathers many writes into one, so that all of them are stored or none."""

from wellplayed_pwa.storage.store import Changes, Store


class StagedStore(Store):
    """Reads see the gathered changes. `commit` makes them real."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._changes: dict[str, str | None] = {}
        self._expected: dict[str, str | None] = {}

    async def get(self, key: str) -> str | None:
        if key in self._changes:
            return self._changes[key]
        return self._expected.setdefault(key, await self._store.get(key))

    async def scan(self, prefix: str, after: str = "") -> dict[str, str]:
        staged = {key: self._changes[key] for key in self._changes if key.startswith(prefix)}
        found = {**await self._store.scan(prefix, after), **staged}
        return {key: text for key in sorted(found) if key > after and (text := found[key])}

    async def write(self, changes: Changes, expect: Changes | None = None) -> None:
        for key, text in (expect or {}).items():
            if key not in self._changes:
                self._expected.setdefault(key, text)
        self._changes |= changes

    async def commit(self) -> None:
        changes, expected, self._changes, self._expected = self._changes, self._expected, {}, {}
        await self._store.write(changes, expected)
