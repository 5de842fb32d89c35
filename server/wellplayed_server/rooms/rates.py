"""Rate limits. Each process keeps its own, in memory. Only what may wait needs a lock."""

import math
import threading
from collections.abc import Callable, Hashable
from ipaddress import IPv6Address, IPv6Network

from cachetools import LRUCache

from wellplayed_server.rooms import limits
from wellplayed_server.rooms.errors import ApiError
from wellplayed_server.store import Store

_REMEMBERED = 50_000


class RateLimiter:
    """A token bucket for each key, kept as the time at which it will be full again."""

    def __init__(self, rate: limits.Rate, what: str, clock: Callable[[], int]) -> None:
        self._interval = limits.SECOND / rate.per_second
        self._depth = (rate.burst - 1) * self._interval
        self._what, self._clock = what, clock
        self._full_at: LRUCache[Hashable, float] = LRUCache(_REMEMBERED)

    def check(self, key: Hashable) -> None:
        wait = self._full_at.get(key, 0) - self._depth - self._clock()
        if wait > 0:
            seconds = math.ceil(wait / limits.SECOND)
            message = f"Too many {self._what}. Try again in {seconds} s."
            raise ApiError(429, "too_many_requests", message, retry_after=seconds)

    def charge(self, key: Hashable, cost: int = 1) -> None:
        full_at = max(self._full_at.get(key, 0), self._clock())
        self._full_at[key] = full_at + cost * self._interval

    def take(self, key: Hashable, cost: int = 1) -> None:
        self.check(key)
        self.charge(key, cost)


class CodeGuesses:
    """Slows the search for codes without shutting out a class that shares one address.

    Only wrong codes count, each once. When they run out, a new code is refused whether right or
    wrong, but a room that somebody at the address has already found stays open to them all.
    """

    def __init__(self, clock: Callable[[], int]) -> None:
        self._wrong = RateLimiter(limits.WRONG_CODES, "wrong room codes", clock)
        self._clock = clock
        self._free_until: LRUCache[tuple[str, str], int] = LRUCache(_REMEMBERED)

    def check(self, address: str, code: str) -> None:
        if not self._is_free(address, code):
            self._wrong.check(address)

    def found(self, address: str, code: str) -> None:
        self._free_until[address, code] = self._clock() + limits.IDLE_ROOM

    def missed(self, address: str, code: str) -> None:
        if not self._is_free(address, code):
            self._wrong.charge(address)
            self._free_until[address, code] = self._clock() + 10 * limits.MINUTE

    def _is_free(self, address: str, code: str) -> bool:
        return self._free_until.get((address, code), 0) > self._clock()


class RoomQuota:
    """Keeps one address from filling the server. Addresses are never stored."""

    def __init__(self, store: Store) -> None:
        self._store, self._lock = store, threading.Lock()
        self._made_by: LRUCache[str, list[int]] = LRUCache(limits.ROOMS)

    def take(self, address: str, room: int) -> None:
        with self._lock:
            made = self._made_by.setdefault(address, [])
            if len(made) >= limits.ROOMS_PER_ADDRESS:
                made[:] = self._store.latest_steps(made)
            if len(made) >= limits.ROOMS_PER_ADDRESS:
                message = (
                    f"One network can have {limits.ROOMS_PER_ADDRESS} rooms open. "
                    "A room closes a day after its last use."
                )
                raise ApiError(429, "too_many_rooms", message, retry_after=600)
            made.append(room)


def network_of(address: str) -> str:
    """An IPv6 user has a whole /64 to choose addresses from."""
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
