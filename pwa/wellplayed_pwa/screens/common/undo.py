"""Nothing goes for good in one tap, and what could not be stored is tried again."""

from dataclasses import dataclass, field

from wellplayed_pwa.core import RequestContext, Routes
from wellplayed_pwa.storage.resilient import ResilientStore
from wellplayed_pwa.storage.store import Changes, Store, Transaction, Work

routes = Routes()


@dataclass
class Undo:
    """Holds what the latest deletion or replacement took away."""

    context: RequestContext
    store: Store
    _before: Changes = field(default_factory=dict)
    _after: Changes = field(default_factory=dict)

    async def update(self, work: Work, sentence: str) -> None:
        """Make the changes and say so, with a button that undoes them."""

        async def remembered(store: Store) -> None:
            transaction = await Transaction(store).run(work)
            self._after = transaction.changes
            self._before = {key: transaction.expected[key] for key in self._after}
            await store.write(self._after)

        await self.store.update(remembered)
        self.context.tell(sentence, undo="/storage/undo")

    async def write(self, changes: Changes, sentence: str) -> None:
        await self.update(lambda store: store.write(changes), sentence)

    async def put_back(self) -> None:
        before, after, self._before, self._after = self._before, self._after, {}, {}
        await self.store.write(before, expect=after)


@routes.tap("/storage/undo")
async def put_back(context: RequestContext, undo: Undo) -> None:
    await undo.put_back()
    context.tell("It is back.")


@routes.signal("/storage/retry")
async def retry(store: ResilientStore) -> None:
    await store.check_not_erased()
    await store.retry()
