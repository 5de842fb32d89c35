"""Hands the page one line at a time to speak, and knows when it has fallen quiet."""

from collections import deque
from collections.abc import Sequence
from math import inf

from wellplayed_pwa.phone import Phone

_BACKLOG = 12
"""Lines. In a room the game can run ahead of the narrator, which then skips to the present."""
_GIVE_UP_SECONDS = 60
"""The page has its own, tighter limit. This one is for a page that never answers."""


class Narrator:
    def __init__(self) -> None:
        self.caption = ""
        """The line being spoken."""
        self.has_voice = True
        """False once the device has failed to speak, until it next succeeds."""
        self.quiet_since = -inf
        """When the last narration ended. A countdown's cues are not counted."""
        self.gives_up_at = -inf
        self._queue: deque[tuple[str, bool]] = deque()
        """Each line with whether it is a cue."""
        self._line_number = 0
        self._is_cue = False

    def say(self, phone: Phone, lines: Sequence[str]) -> None:
        if not is_on(phone):
            return
        if len(self._queue) > _BACKLOG:
            self._queue.clear()
        self._queue.extend((line, False) for line in lines)

    def cue(self, phone: Phone, line: str) -> None:
        """Say it next, ahead of whatever is waiting."""
        if is_on(phone):
            self._queue.appendleft((line, True))

    def hush(self, phone: Phone) -> None:
        self._queue.clear()
        if self.caption:
            phone.effect("hush")
            self._end(phone)

    def finished(self, phone: Phone, line_id: str, *, spoken: bool) -> None:
        if line_id != str(self._line_number) or not self.caption:
            return
        self.has_voice = spoken
        if spoken:
            self._end(phone)
        else:
            self.caption = ""
            self._queue.clear()

    def carry_on(self, phone: Phone) -> None:
        """Start the next line, if there is one and the last has ended."""
        overdue = self.caption and phone.clock() >= self.gives_up_at
        if overdue or not is_on(phone) or phone.device.get("hidden"):
            self.hush(phone)
        if self._queue and not self.caption:
            self.caption, self._is_cue = self._queue.popleft()
            self._line_number += 1
            self.gives_up_at = phone.clock() + _GIVE_UP_SECONDS
            phone.effect("speak", id=str(self._line_number), text=self.caption)

    def _end(self, phone: Phone) -> None:
        self.caption = ""
        if not self._is_cue:
            self.quiet_since = phone.clock()


def is_listening(phone: Phone) -> bool:
    return phone.device.get("mic") == "on"


def is_on(phone: Phone) -> bool:
    """Unless told otherwise, an app that is spoken to speaks back."""
    choice = phone.preferences.narrator
    in_use = phone.device.get("mic") in ("on", "interrupted")
    return choice == "on" or (choice == "auto" and in_use)
