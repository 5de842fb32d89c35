"""Choosing among the player's own packs, to play or to print."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from wellplayed_engine.errors import BadSetup
from wellplayed_engine.packs import Pack, PackError
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.screens.choices import Choice
from wellplayed_pwa.storage import own_packs


@dataclass
class _LastRead:
    """Checking a large pack takes seconds, and its screens need it at every tap."""

    label: own_packs.Label | None = None
    pack: Pack | None = None


async def keep_own(phone: Phone, pack: Pack) -> None:
    await phone.store.write(own_packs.changes_for(pack))
    last = phone.part(_LastRead)
    last.label, last.pack = own_packs.Label.of(pack), pack


async def read_own(phone: Phone, name: str) -> Pack:
    last, label = phone.part(_LastRead), (await own_packs.labels(phone.store)).get(name)
    if not (last.pack and label and label == last.label):
        last.pack, last.label = await own_packs.read(phone.store, name), label
    return last.pack


async def pack_choice(phone: Phone, built_in: Collection[str]) -> Choice:
    """The packs that could stand in for those built-in ones, for a record's `packs` field."""
    names = [
        name
        for name, label in (await own_packs.labels(phone.store)).items()
        if label
        and ((label.cards and "everyday" in built_in) or (label.habits and "habits" in built_in))
    ]
    hint = "Tap a pack to use its stacks or habits in place of the built-in ones."
    return Choice(
        "packs",
        "Your packs",
        {name: name for name in names},
        hint + (" Where two overlap, the first is used." if names[1:] else ""),
        applies=lambda record: bool(names),
        several=True,
    )


async def chosen_packs(phone: Phone, names: Iterable[str], built_in: Collection[str]) -> list[Pack]:
    """Those that are still on offer, as a remembered choice may name a pack since deleted."""
    offered = (await pack_choice(phone, built_in)).answers
    try:
        return [await read_own(phone, name) for name in names if name in offered]
    except PackError as error:
        raise BadSetup(str(error)) from error
