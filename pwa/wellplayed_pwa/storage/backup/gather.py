"""Collecting what a device holds. What is damaged is left out, or it would spoil the whole file."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import suppress

from wellplayed_engine.games import GAMES
from wellplayed_engine.packs import Pack, PackError
from wellplayed_engine.serialization import Malformed
from wellplayed_pwa.storage import challenges, own_packs, plans, setups
from wellplayed_pwa.storage.backup.file import Backup, SavedGame, SavedSetup
from wellplayed_pwa.storage.games import SavedGames, Unreadable
from wellplayed_pwa.storage.store import Store


async def census(store: Store, games: SavedGames) -> Counter[str]:
    """How many there are of each kind of thing, readable or not, without opening any game."""
    return Counter(
        {
            "game": len(await games.summaries()),
            "pack": len(await own_packs.labels(store)),
            "plan": len(await plans.read_all(store)),
            "set-up": len(await named_setups(store)),
        }
    )


async def all_but_games(store: Store) -> Backup:
    packs, kept = await readable_packs(store), await plans.readable(store)
    return Backup((), tuple(packs), tuple(kept), tuple(await named_setups(store)))


async def readable_games(store: Store, games: SavedGames) -> AsyncIterator[SavedGame]:
    for game_id, summary in (await games.summaries()).items():
        with suppress(Unreadable, Malformed):
            save, pack = await games.whole(game_id)
            challenge = await challenges.read(store, game_id)
            save.position(pack)  # Raises unless the log replays.
            yield SavedGame(game_id, save, pack, summary.played if summary else 0, challenge)


async def readable_packs(store: Store) -> list[Pack]:
    packs = []
    for name in await own_packs.labels(store):
        with suppress(PackError):
            packs.append(await own_packs.read(store, name))
    return packs


async def named_setups(store: Store) -> list[SavedSetup]:
    return [
        SavedSetup(name, draft)
        for game in GAMES
        for name, draft in (await setups.read_all(store, game)).items()
        if name != setups.LAST
    ]
