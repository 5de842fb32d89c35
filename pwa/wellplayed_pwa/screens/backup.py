"""Saving and restoring a backup, and deleting everything."""

from collections import Counter
from dataclasses import dataclass

from wellplayed_engine.records import Malformed
from wellplayed_pwa.backup import file
from wellplayed_pwa.backup.gather import census, gather
from wellplayed_pwa.backup.merge import Merge
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Answer, Redirect, Routes, Screen
from wellplayed_pwa.storage.games import Games
from wellplayed_pwa.storage.staged import StagedStore
from wellplayed_pwa.storage.store import Conflict, StorageFailed
from wellplayed_pwa.tables.local import LocalTable
from wellplayed_pwa.wording import counted, listed

routes = Routes()


@dataclass
class _Outcome:
    """What came of the last save or restore. It stays on the screen, unlike a notice."""

    headline: str = ""
    details: tuple[str, ...] = ()
    failed: bool = False

    def set(self, headline: str, *details: str, failed: bool = False) -> None:
        self.headline, self.details, self.failed = headline, tuple(filter(None, details)), failed


@routes.screen("/backup")
async def show(phone: Phone) -> Answer:
    outcome = phone.part(_Outcome)
    if phone.path != "/backup":
        outcome.set("")
    counts = await census(phone.store, phone.games)
    return Screen("backup/backup.html", {"counts": counts, "outcome": outcome})


@routes.tap("/backup/save")
async def save(phone: Phone) -> Answer:
    outcome, backup = phone.part(_Outcome), await gather(phone.store, phone.games)
    text, filename = file.write(backup), f"well-played-{phone.device['today']}.json"
    if len(text) > file.MAX_BYTES:
        advice = f"It would be over {file.MAX_MEGABYTES} MB. Delete some old games or packs first."
        outcome.set("No backup was made.", advice, failed=True)
        return None
    phone.effect("download", filename=filename, type="application/json", text=text)
    outcome.set(
        f"Look for {filename} in your downloads.",
        _sentence("It holds", backup.counts),
        _sentence("Left out as damaged:", await census(phone.store, phone.games) - backup.counts),
        "Storage is failing, so check that nothing is missing." if phone.store.trouble else "",
    )
    return None


@routes.tap("/backup/restore")
async def restore(phone: Phone) -> Answer:
    if not (upload := phone.request.files.get("file")) or not upload.name:
        return None
    outcome, staged = phone.part(_Outcome), StagedStore(phone.store.direct)
    games = Games(staged, phone.clock)
    games.build = phone.games.build
    await phone.store.write({})  # Anything still unsaved goes first.
    try:
        tally = await Merge(staged, games).take_in(file.read(upload.content))
        await phone.store.direct.write(staged.changes, staged.expected)
    except (Malformed, StorageFailed, Conflict) as error:
        reason = f"{upload.name} was not restored: {_why(error)}."
        outcome.set(reason, "Nothing on this device has changed.", failed=True)
        return None
    if isinstance(phone.table, LocalTable):
        phone.table = None  # Its game may have moved on.
    phone.effect("persist")
    outcome.set(
        f"{upload.name} is restored.",
        _sentence("Added", tally.added),
        _sentence("Brought up to date:", tally.updated),
        _sentence("Already here:", tally.already_here),
    )
    return None


@routes.tap("/backup/persist")
async def persist(phone: Phone) -> Answer:
    phone.effect("persist")
    phone.tell("Asked. Browsers agree most readily once the app is installed.")
    return None


@routes.screen("/backup/erase")
async def confirm(phone: Phone) -> Answer:
    return Screen("backup/erase.html", {"held": _listed(await census(phone.store, phone.games))})


@routes.tap("/backup/erase")
async def erase(phone: Phone) -> Answer:
    try:
        await phone.erase()
    except StorageFailed:
        phone.tell("The browser would not delete it. Clear this site's data in its settings.")
        return None
    if phone.device.get("kept_model"):
        phone.effect("remove_model")
    phone.tell("Everything is deleted.")
    return Redirect("/")


def _why(error: Exception) -> str:
    if isinstance(error, Conflict):
        return "the app is in use in another tab. Close that, and try again"
    if isinstance(error, StorageFailed):
        return "storage is full" if error.full else "this browser is not saving"
    return str(error)


def _listed(counts: Counter[str]) -> str:
    return listed(counted(number, noun) for noun, number in counts.items() if number)


def _sentence(opening: str, counts: Counter[str]) -> str:
    return f"{opening} {_listed(counts)}." if counts.total() else ""
