"""Hands the page one line at a time to speak, and knows when it has fallen quiet."""

from collections import deque
from collections.abc import Sequence
from math import inf

from wellplayed_pwa.core import RequestContext
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_voice.narration.familiar import Once

PACES = {70: "Slowest", 85: "Slow", 100: "Usual", 120: "Fast", 150: "Fastest"}
VOLUMES = {25: "Quietest", 50: "Quiet", 75: "Loud", 100: "Loudest"}

_BACKLOG = 12
"""Lines. In a room the game can run ahead of the narrator, which then skips to the present."""
_SAMPLE = "This is the narrator. Eggs or pancakes: which has the fewest calories?"
_TOPICS_KEPT = 500
_PATIENCE = {70: 2.0, 85: 1.5}
_GIVE_UP_SECONDS = 60
"""The page has its own, tighter limit. This one is for a page that never answers."""


class Narrator:
    def __init__(self, context: RequestContext, preferences: Preferences) -> None:
        self._context, self._preferences = context, preferences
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

    @property
    def is_on(self) -> bool:
        """Unless told otherwise, an app that is spoken to, or played unseen, speaks back."""
        choice = self._preferences.narrator
        in_use = self._context.device.get("mic") in ("on", "interrupted")
        unseen = self._preferences.whole_screen != "off"
        return choice == "on" or (choice == "auto" and (in_use or unseen))

    @property
    def patience(self) -> float:
        """A player who asks for slower speech gets timers that take this many times as long."""
        return _PATIENCE.get(self._preferences.pace, 1) if self.is_on else 1

    async def change_pace(self, *, faster: bool) -> None:
        await self._step("pace", PACES, up=faster, done="Faster." if faster else "Slower.")

    async def change_volume(self, *, louder: bool) -> None:
        await self._step("volume", VOLUMES, up=louder, done="Louder." if louder else "Quieter.")

    def say(self, lines: Sequence[str]) -> None:
        if not self.is_on:
            return
        if len(self._queue) > _BACKLOG:
            self._queue.clear()
        self._queue.extend((line, False) for line in lines)

    def give_sample(self) -> None:
        self.say_once(_SAMPLE)

    def cue(self, line: str) -> None:
        """Say it next, ahead of whatever is waiting."""
        if self.is_on:
            self._queue.appendleft((line, True))

    def say_once(self, line: str) -> None:
        """Say it now, even while the narrator is off."""
        self.hush()
        if self.is_on:
            self.say([line])
        else:
            self._speak("once", line)

    def hush(self) -> None:
        self._queue.clear()
        if self.caption:
            self._context.effect("hush")
            self._end()

    async def finished(self, line_id: str, *, spoken: bool) -> None:
        if line_id != str(self._line_number) or not self.caption:
            return
        self.has_voice = spoken
        if spoken:
            line = self.caption
            self._end()
            await self._remember(line)
        else:
            self.caption = ""
            self._queue.clear()

    def carry_on(self) -> None:
        """Start the next line, if there is one and the last has ended."""
        overdue = self.caption and self._context.clock() >= self.gives_up_at
        if overdue or not self.is_on or self._context.device.get("hidden"):
            self.hush()
        if self._queue and not self.caption:
            self.caption, self._is_cue = self._queue.popleft()
            self._line_number += 1
            self.gives_up_at = self._context.clock() + _GIVE_UP_SECONDS
            self._speak(str(self._line_number), self.caption)

    def _speak(self, line_id: str, text: str) -> None:
        chosen = self._preferences
        manner = {"voice": chosen.voice, "rate": chosen.pace / 100, "volume": chosen.volume / 100}
        self._context.effect("speak", id=line_id, text=str(text), manner=manner)

    async def _step(self, name: str, steps: dict[int, str], *, up: bool, done: str) -> None:
        now = getattr(self._preferences, name)
        further = [
            step for step in sorted(steps, reverse=not up) if (step > now if up else step < now)
        ]
        if further:
            await self._preferences.change(**{name: further[0]})
        self.hush()
        self.say([done if further else f"That is the {steps[now].lower()}."])

    async def _remember(self, line: str) -> None:
        """Only a line that was heard to its end wears out."""
        told = self._preferences.told
        if isinstance(line, Once) and told.count(line.topic) < line.times:
            await self._preferences.change(told=(*told, line.topic)[-_TOPICS_KEPT:])

    def _end(self) -> None:
        self.caption = ""
        if not self._is_cue:
            self.quiet_since = self._context.clock()
