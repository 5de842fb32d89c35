"""Decides what is worth saying, and tells the narrator and the screen reader alike."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from wellplayed_pwa.phone import Phone
from wellplayed_pwa.tables import Table
from wellplayed_pwa.voice import narrator
from wellplayed_pwa.voice.narrator import Narrator
from wellplayed_voice.narration import Cue, Script, Style, script_for
from wellplayed_voice.phrases import WORDS

_STALE_MS = 1500


@dataclass(frozen=True)
class Announcement:
    number: int = 0
    """New for each one, so that the same words twice are announced twice."""
    lines: Sequence[str] = ()
    shown: bool = False
    """It answers a question, so it is also put on the screen."""


class Commentary:
    def __init__(self) -> None:
        self.latest = Announcement()
        self.cues: list[Cue] = []
        """Those still to come."""
        self.spoken_roll = False
        self._place = ""
        self._prompt: list[str] = []
        self._story: Sequence[str] = ()

    def follow_game(self, phone: Phone, table: Table) -> None:
        script = script_of(phone, table, every_roll=self.spoken_roll)
        self.spoken_roll = False
        arrived, prompt = self._arrive(phone), script.prompt()
        lines = script.news(phone.news) or (script.scene() if arrived else [])
        if lines or arrived or prompt != self._prompt:
            self.tell(phone, [*lines, *prompt], aloud=table.narrates)
        self._prompt = prompt
        self._keep_time(phone, table, script)

    def follow_page(self, phone: Phone, summary: list[str]) -> None:
        """All of it on arriving, and then only what changes. A screen reader needs none of it."""
        told = [] if self._arrive(phone) else self._prompt
        self._prompt, self._story, self.cues = summary, summary, []
        if fresh := [line for line in summary if line not in told]:
            voice = phone.part(Narrator)
            if phone.touched:
                voice.hush(phone)
            voice.say(phone, fresh)

    def tell(self, phone: Phone, lines: Sequence[str], *, aloud: bool = True) -> None:
        voice = phone.part(Narrator)
        if phone.touched:
            voice.hush(phone)
        if lines:
            self._story = lines
            self._announce(lines)
            voice.say(phone, lines if aloud else ())

    def answer(self, phone: Phone, lines: Sequence[str], *, shown: bool = False) -> None:
        """Reply to a player, on their own phone, whichever one narrates."""
        voice = phone.part(Narrator)
        voice.hush(phone)
        voice.say(phone, lines)
        self._announce(lines, shown=shown)

    def repeat(self, phone: Phone) -> None:
        self.answer(phone, self._story or ["There is nothing to repeat."], shown=True)

    def put_away(self) -> None:
        self.latest = replace(self.latest, shown=False)

    def _announce(self, lines: Sequence[str], *, shown: bool = False) -> None:
        self.latest = Announcement(self.latest.number + 1, lines, shown)

    def _arrive(self, phone: Phone) -> bool:
        """Whether the listener is new here: to this screen, or to being spoken to."""
        place = f"{phone.path} {narrator.is_on(phone)} {bool(phone.device.get('hidden'))}"
        if place == self._place:
            return False
        if not self._place.startswith(f"{phone.path} "):
            phone.part(Narrator).hush(phone)
            self.latest = Announcement(self.latest.number)
        self._place = place
        return True

    def _keep_time(self, phone: Phone, table: Table, script: Script[Any]) -> None:
        now, voice = table.now(), phone.part(Narrator)
        cues = [cue for cue in script.cues() if cue.essential or narrator.is_on(phone)]
        for cue in cues:
            timely = now - cue.at < _STALE_MS and not voice.caption
            if cue.at <= now and cue in self.cues and (cue.essential or timely):
                if cue.essential:
                    self._announce([cue.text])
                if table.narrates:
                    voice.cue(phone, cue.text)
        self.cues = [cue for cue in cues if cue.at > now]


def script_of(phone: Phone, table: Table, *, every_roll: bool = False) -> Script[Any]:
    preferences = phone.preferences
    style = Style(
        brief=preferences.narration == "brief",
        kilojoules=preferences.kilojoules,
        listening=narrator.is_listening(phone),
        address=WORDS.wake if preferences.listening == "name" else "",
        every_roll=every_roll,
    )
    return script_for(table.position, table.pack, style)
