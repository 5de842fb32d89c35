"""Saving and restoring a backup, and deleting everything."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice

from wellplayed_engine.prose import counted, listed
from wellplayed_engine.serialization import Malformed
from wellplayed_pwa.core import Answer, Redirect, RequestContext, Routes, Screen
from wellplayed_pwa.storage.backup import file, gather
from wellplayed_pwa.storage.backup.gather import census
from wellplayed_pwa.storage.backup.merge import GameMerge, LibraryMerge, Tally
from wellplayed_pwa.storage.games import SavedGames
from wellplayed_pwa.storage.resilient import ResilientStore
from wellplayed_pwa.storage.store import Conflict, StorageFailed, Store
from wellplayed_pwa.tables.local import LocalTable
from wellplayed_pwa.tables.session import Session

routes = Routes()
_PART_CHARACTERS = 2**20
_GAMES_AT_ONCE = 25


@dataclass
class _Outcome:
    """What came of the last save or restore. It stays on the screen, unlike a notice."""

    headline: str = ""
    details: tuple[str, ...] = ()
    failed: bool = False

    def set(self, headline: str, *details: str, failed: bool = False) -> None:
        self.headline, self.details, self.failed = headline, tuple(filter(None, details)), failed


@routes.screen("/backup")
async def show(
    context: RequestContext, store: Store, saved: SavedGames, outcome: _Outcome
) -> Answer:
    if context.path != "/backup":
        outcome.set("")
    counts = await census(store, saved)
    return Screen("screens/backup/backup.html", {"counts": counts, "outcome": outcome})


@routes.tap("/backup/save")
async def save(
    context: RequestContext, store: ResilientStore, saved: SavedGames, outcome: _Outcome
) -> None:
    context.progress("Backing up", 0)
    held, library, writer = await census(store, saved), await gather.library(store), file.Writer()
    counts, text, parts = library.counts, writer.opening(library), 0
    async for lines in gather.game_lines(saved, writer):
        counts["game"] += 1
        text += lines
        if len(text) > _PART_CHARACTERS:
            context.at_once("download_part", number=parts, text=text)
            context.progress("Backing up", counts["game"] / held["game"])
            text, parts = "", parts + 1
    filename, text = f"well-played-{context.device['today']}.jsonl", text + writer.closing()
    context.effect("download", filename=filename, type="application/jsonl", text=text, parts=parts)
    outcome.set(
        "The backup is made." if context.is_ios_app else f"Look for {filename} in your downloads.",
        _sentence("It holds", held & counts),
        _sentence("Left out as damaged:", held - counts),
        "Storage is failing, so check that nothing is missing." if store.trouble else "",
    )


@routes.tap("/backup/restore")
async def restore(
    context: RequestContext, store: ResilientStore, session: Session, outcome: _Outcome
) -> None:
    if not (upload := context.request.files.get("file")) or not upload.name:
        return
    await store.retry()  # Anything still unsaved goes first.
    if isinstance(session.table, LocalTable):
        session.table = None  # Its game may move on.
    tally = Tally()
    merge = GameMerge(store.direct, SavedGames(store.direct, context.clock.wall), tally)
    try:
        context.progress("Checking", 0)
        backup = file.read(upload.chunks)
        batch, unstored_packs = list(islice(backup.games, _GAMES_AT_ONCE)), dict(backup.game_packs)
        await LibraryMerge(store.direct, tally).take_in(backup.library)
        await merge.look_around()
        while batch:
            context.progress("Restoring", tally.games / backup.game_count)
            await merge.take_in(batch, unstored_packs)
            batch = list(islice(backup.games, _GAMES_AT_ONCE))
    except (Malformed, StorageFailed, Conflict) as error:
        changed = tally.added + tally.updated
        reason = f"{upload.name} was not {'all ' if changed else ''}restored: {_why(error)}."
        so_far = _sentence("Restoring it again carries on from", changed)
        outcome.set(reason, so_far or "Nothing on this device has changed.", failed=True)
        return
    context.effect("persist")
    outcome.set(
        f"{upload.name} is restored.",
        _sentence("Added", tally.added),
        _sentence("Brought up to date:", tally.updated),
        _sentence("Already here:", tally.already_here),
    )


@routes.tap("/backup/persist")
async def persist(context: RequestContext) -> None:
    context.effect("persist")
    context.tell("Asked. Browsers agree most readily once the app is installed.")


@routes.screen("/backup/erase")
async def confirm(store: Store, saved: SavedGames) -> Answer:
    return Screen("screens/backup/erase.html", {"held": _listed(await census(store, saved))})


@routes.tap("/backup/erase")
async def erase(context: RequestContext, store: ResilientStore) -> Answer:
    try:
        await store.erase()
    except StorageFailed:
        context.tell("The browser would not delete it. Clear this site's data in its settings.")
        return None
    if context.device.get("kept_model"):
        context.effect("remove_model")
    context.effect("wake_other_tabs")
    context.tell("Everything is deleted.")
    return Redirect("/", forget=True)


def _why(error: Exception) -> str:
    if isinstance(error, Conflict):
        return "the app is in use in another tab. Close that, and try again"
    if isinstance(error, StorageFailed):
        return "storage is full" if error.full else "this browser is not saving"
    return str(error)


def _listed(counts: Counter[str]) -> str:
    return listed(counted(number, noun) for noun, number in sorted(counts.items()) if number)


def _sentence(opening: str, counts: Counter[str]) -> str:
    return f"{opening} {_listed(counts)}." if counts.total() else ""
