"""The player's own packs: keeping one, and choosing among them to play or to print."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from wellplayed_engine.errors import BadSetup
from wellplayed_engine.packs import Pack, PackError
from wellplayed_engine.packs.diets import with_diets
from wellplayed_pwa.screens.common.choices import Choice
from wellplayed_pwa.screens.common.undo import Undo
from wellplayed_pwa.storage import own_packs
from wellplayed_pwa.storage.store import Store


@dataclass
class PackShelf:
    store: Store
    undo: Undo
    # Checking a large pack takes seconds, and its screens need it at every tap.
    _checked: dict[str, Pack] = field(default_factory=dict)
    _marked: dict[str, tuple[Pack, Pack]] = field(default_factory=dict)

    async def keep(self, pack: Pack, sentence: str) -> None:
        """Say so, with a way back if it replaces another."""
        changes = own_packs.changes_for(pack)
        if pack.name in await own_packs.labels(self.store):
            await self.undo.write(changes, sentence)
        else:
            await self.store.write(changes, expect=dict.fromkeys(changes))
            self.undo.context.tell(sentence)
        self._checked[pack.name] = pack

    async def change(self, name: str, edit: Callable[[Pack], Pack], sentence: str) -> None:
        """`edit` runs again if another tab gets in first. A pack left empty is deleted."""

        async def work(store: Store) -> None:
            exists = name in await own_packs.labels(store)
            pack = edit(await self.read(name, store) if exists else Pack(name))
            empty = not pack.cards and not pack.habits
            await store.write(own_packs.removal(name) if empty else own_packs.changes_for(pack))
            self._checked[name] = pack

        await self.undo.update(work, sentence)

    async def delete(self, name: str) -> None:
        await self.undo.write(own_packs.removal(name), f"{name} is deleted.")
        self._checked.pop(name, None)

    async def read(self, name: str, store: Store | None = None) -> Pack:
        store = store or self.store
        label, pack = await own_packs.label_of(store, name), self._checked.get(name)
        if not (pack and label == own_packs.Label.of(pack)):
            pack = self._checked[name] = await own_packs.read(store, name)
        return pack

    async def choice(self, built_in: Collection[str]) -> Choice:
        """The packs that could stand in for those built-in ones, for a record's `packs` field."""
        cards, habits = "everyday" in built_in, "habits" in built_in
        names = {
            name: name
            for name, label in (await own_packs.labels(self.store)).items()
            if label and ((cards and label.cards) or (habits and label.habits))
        }
        hint = "Where two would replace the same thing, the first is used." * (len(names) > 1)
        return Choice("packs", "Your packs", names, hint, lambda _: bool(names), several=True)

    async def all_with_cards(self) -> list[Pack]:
        """Those that can be read."""
        found = []
        for name, label in (await own_packs.labels(self.store)).items():
            with suppress(PackError):
                found += [await self._to_play(name)] if label and label.cards else []
        return found

    async def chosen(self, names: Iterable[str], built_in: Collection[str]) -> list[Pack]:
        """Those that are still on offer, as a remembered choice may name a pack since deleted."""
        offered = (await self.choice(built_in)).answers
        try:
            return [await self._to_play(name) for name in names if name in offered]
        except PackError as error:
            raise BadSetup(str(error)) from error

    async def first_unmarked(self, names: Iterable[str]) -> str | None:
        """One that was stored before foods were marked with their diets."""
        with suppress(PackError):
            for name in names:
                if await self._to_play(name) is not await self.read(name):
                    return name
        return None

    async def _to_play(self, name: str) -> Pack:
        """Until its owner has marked them, its foods suit only what their names show."""
        pack = await self.read(name)
        if self._marked.get(name, [None])[0] is not pack:
            self._marked[name] = pack, with_diets(pack)
        return self._marked[name][1]
