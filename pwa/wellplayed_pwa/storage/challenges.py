"""The link that a game was started from. `Games.delete` removes it with its game."""

from wellplayed_pwa.storage.store import Store

_PREFIX = "challenge/"


async def read(store: Store, game_id: str) -> str:
    """The challenge's code, or "" if the game began without one."""
    return await store.get(_PREFIX + game_id) or ""


async def write(store: Store, game_id: str, code: str) -> None:
    await store.write({_PREFIX + game_id: code})
