"""The link that a game was started from. It is deleted with its game."""

from wellplayed_pwa.storage.store import Store


def key(game_id: str) -> str:
    return f"challenge/{game_id}"


async def read(store: Store, game_id: str) -> str:
    """The challenge's code, or "" if the game began without one."""
    return await store.get(key(game_id)) or ""


async def read_all(store: Store) -> dict[str, str]:
    return {name.removeprefix(key("")): code for name, code in (await store.scan(key(""))).items()}


async def write(store: Store, game_id: str, code: str) -> None:
    await store.write({key(game_id): code})
