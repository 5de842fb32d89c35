"""A room's log as Server-Sent Events."""

import time
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue

from wellplayed_server.rooms import limits
from wellplayed_server.rooms.errors import ApiError
from wellplayed_server.rooms.live import LiveRoom
from wellplayed_server.store import StoreUnavailable


def stream(live: LiveRoom, phone: int | None, sent: int, with_age: bool) -> Iterator[bytes]:
    signals, beat_at, stay_open = _subscribe(live, phone), 0.0, True
    try:
        while stay_open:
            is_member = phone is None or phone in live.room.members.phones
            sent, news = live.entries_after(sent)
            now = live.clock.wall() if with_age else None
            parts = [f"id: {new.version}\ndata: {new.json_for(phone, now)}\n\n" for new in news]
            if time.monotonic() >= beat_at:
                beat_at = time.monotonic() + limits.HEARTBEAT / limits.SECOND
                parts.append(f"event: heartbeat\ndata: {live.heartbeat(phone, sent)}\n\n")
            if parts:
                yield "".join(parts).encode()
            del news, parts  # At first it is the whole log: too much to hold while waiting.
            with suppress(Empty):
                wait = max(beat_at - time.monotonic(), 0)
                stay_open = is_member and signals.get(timeout=wait)
    except (ApiError, StoreUnavailable):
        pass  # It is too late for a status: the phone will get one when it reconnects.
    finally:
        live.subscribers.pop(signals, None)


def _subscribe(live: LiveRoom, phone: int | None) -> SimpleQueue[bool]:
    """A dead stream can look alive for minutes, so the oldest makes way for the newest."""
    alike = [signals for signals, owner in tuple(live.subscribers.items()) if owner == phone]
    if len(alike) >= (limits.WATCHERS if phone is None else limits.STREAMS_PER_PHONE):
        live.subscribers.pop(alike[0], None)
        alike[0].put(False)
    live.subscribers[signals := SimpleQueue[bool]()] = phone
    return signals
