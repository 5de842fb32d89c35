"""Real-life plans, each whole under `plan/ID`."""

from collections.abc import Callable
from contextlib import suppress

from wellplayed_engine.plan import Plan
from wellplayed_engine.serialization import Malformed, parse_json, to_json
from wellplayed_pwa.storage.store import Changes, Store

_PREFIX = "plan/"


async def read(store: Store, plan_id: str) -> Plan | None:
    """None if there is no such plan; Malformed if there is one that cannot be read."""
    text = await store.get(_PREFIX + plan_id)
    return None if text is None else Plan.from_data(parse_json(text))


async def read_all(store: Store) -> dict[str, Plan | None]:
    """Every plan by id, in order of name; None for one that cannot be read."""
    stored = await store.scan(_PREFIX)
    found = {key.removeprefix(_PREFIX): _plan(text) for key, text in stored.items()}
    return dict(sorted(found.items(), key=lambda item: item[1].name.casefold() if item[1] else ""))


async def readable(store: Store) -> list[Plan]:
    return [plan for plan in (await read_all(store)).values() if plan]


async def write(store: Store, plan: Plan) -> None:
    changes = {_PREFIX + plan.id: to_json(plan.to_data())}
    await store.update(lambda transaction: transaction.write(changes))


async def change(store: Store, plan_id: str, edit: Callable[[Plan], Plan]) -> None:
    """A plan that has meanwhile gone, or been damaged, is left as it is."""

    async def work(transaction: Store) -> None:
        if plan := _plan(await transaction.get(_PREFIX + plan_id) or ""):
            await write(transaction, edit(plan))

    await store.update(work)


def removal(plan_id: str) -> Changes:
    return {_PREFIX + plan_id: None}


def _plan(text: str) -> Plan | None:
    with suppress(Malformed):
        return Plan.from_data(parse_json(text))
    return None
