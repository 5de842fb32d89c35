"""Collecting what a device holds. What is damaged is left out, or it would spoil the whole file."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import suppress

from wellplayed_engine.games import GAMES
from wellplayed_engine.packs import Pack, PackError
from wellplayed_engine.serialization import Malformed, to_json
from wellplayed_pwa.storage import own_packs, plans, setups
from wellplayed_pwa.storage.backup.file import Library, SavedSetup, Writer
from wellplayed_pwa.storage.games import SavedGames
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


async def library(store: Store) -> Library:
    packs, kept = await readable_packs(store), await plans.readable(store)
    return Library(tuple(packs), tuple(kept), tuple(await named_setups(store)))


async def game_lines(games: SavedGames, writer: Writer) -> AsyncIterator[str]:
    """The text of each game, after that of its pack if it is the first to use it."""
    written: set[str] = set()
    async for game in games.raw_games():
        with suppress(Malformed):
            digest, pack_line = game.save["pack"], ""
            if digest not in written:
                # Opening it finds a built-in pack whose stored copy is damaged.
                text = await games.pack_text(digest) or to_json((await games.open(game.id)).pack)
                pack_line = writer.game_pack(text)
                written.add(digest)
            yield pack_line + writer.game(game)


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
