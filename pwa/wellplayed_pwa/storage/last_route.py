"""Which game is on the screen, for the next launch to go straight back to.

The page remembers this for its own tab, but a killed browser forgets what a page remembers.
"""

from wellplayed_pwa.storage.store import Store

_KEY = "showing"


def game_screen(path: str) -> str | None:
    return path if path.startswith(("/play/", "/room/", "/watch/")) else None


async def read(store: Store) -> str:
    return await store.get(_KEY) or "/"


async def note(store: Store, before: str, path: str) -> None:
    if game_screen(path) != game_screen(before):
        await store.write({_KEY: game_screen(path)})
