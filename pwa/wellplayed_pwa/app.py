"""The app: one request in, one screen out."""

from collections.abc import Awaitable, Callable

from wellplayed_pwa.storage.store import Store
from wellplayed_pwa.web import Request, Response


class App:
    def __init__(self, store: Store, load: Callable[[str], Awaitable[None]]) -> None:
        self.store = store
        self.load = load

    async def handle(self, request: Request) -> Response:
        count = int(await self.store.get("count") or 0)
        if request.path == "/count":
            count += 1
            await self.store.write({"count": str(count)})
        return Response(_screen(count))


def first_screen() -> str:
    """The home screen as it is before anything is known of the device."""
    return _screen(0)


def warm_up() -> None:
    """Do the work that is the same at every launch, for the start-up snapshot to keep."""
    first_screen()


def _screen(count: int) -> str:
    return (
        '<main id="app" data-path="/"><h1>Well Played</h1>'
        f'<button hx-post="/count">Taps: {count}</button></main>'
    )
