"""Decides what is worth saying, and tells the narrator and the screen reader alike."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from wellplayed_engine import Entry, due
from wellplayed_pwa.core import RequestContext
from wellplayed_pwa.speech.hearing import Hearing
from wellplayed_pwa.speech.narrator import Narrator
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.tables import Table
from wellplayed_voice.hearing import replies
from wellplayed_voice.hearing.words import WORDS
from wellplayed_voice.narration import Cue, Script, Style, script_for
from wellplayed_voice.narration.familiar import Hint, fresh

_STALE_MS = 1500
_LONG_SILENCE_SECONDS = 20


@dataclass(frozen=True)
class Announcement:
    number: int = 0
    """New for each one, so that the same words twice are announced twice."""
    lines: Sequence[str] = ()
    shown: bool = False
    """It answers a question, so it is also put on the screen."""


@dataclass
class Commentary:
    context: RequestContext
    preferences: Preferences
    narrator: Narrator
    hearing: Hearing
    latest = Announcement()
    cues: Sequence[Cue] = ()
    """Those still to come."""
    reads_every_roll = False
    _place = ""
    _prompt: Sequence[str] = ()
    _story: Sequence[str] = ()
    _reply: Sequence[str] = ()
    _lost = _spoken_for = False
    _topic: str | int | None = None
    """What the last question was about, for a "tell me more" that follows it."""

    @property
    def by_touch(self) -> bool:
        """Whether the whole screen is one button."""
        return self.preferences.whole_screen != "off" or self.hearing.given_up

    def follow_game(self, table: Table, news: list[Entry]) -> None:
        """A screen reader gets every event, and the narrator only what a host would say."""
        coming, long_ago = due(table.position), table.now() - _STALE_MS
        if not news and coming and coming.at <= min(long_ago, table.position.state.real_time_until):
            return  # The clock has run on, and a tick is about to say where to.
        whole, host = self.script(table, whole=True), self.script(table)
        arrived, prompt = self._arrive(), whole.prompt()
        asks_anew = arrived or prompt != self._prompt

        def story(script: Script[Any]) -> list[str]:
            lines = script.news(news) or (script.scene() if arrived else [])
            return [*lines, *script.prompt()] if lines or asks_anew else []

        written = story(whole)
        if self.context.touched and (written or asks_anew):
            self.narrator.hush()
        if written and not self._spoken_for:
            self._announce(written)
            if self.narrator.is_on and table.narrates:
                self._narrate(story(host))
                self._remind_later(host, _LONG_SILENCE_SECONDS)
            else:
                self._story = written
        self._prompt, self.reads_every_roll, self._spoken_for = prompt, False, False
        self._keep_time(table, host)

    def follow_page(self, summary: list[str]) -> None:
        """All of it on arriving, and then only what changes. A screen reader needs none of it."""
        told = [] if self._arrive() else self._prompt
        reply, self._reply = self._reply, ()
        news = [] if self._spoken_for else [line for line in summary if line not in told]
        if not told or reply or news:
            self._story = reply or summary or self._story
        self._prompt, self.cues, self._spoken_for = summary, [], False
        if reply:
            self.answer(reply, shown=True)
        elif news:
            if self.context.touched:
                self.narrator.hush()
            self.narrator.say(news)

    def reply_on_arriving(self, lines: Sequence[str]) -> None:
        """Say this in place of the summary of the page that comes next."""
        self._reply = lines

    def read_out_buttons(self, labels: Sequence[str]) -> None:
        self._story = [replies.what_to_say(labels)]
        self.narrator.say(self._story)

    def answer(self, lines: Sequence[str], *, shown: bool = False) -> None:
        """Reply to a player, on their own phone, whichever one narrates."""
        self.narrator.hush()
        self.narrator.say(lines)
        self._announce(lines, shown=shown)

    def read_out(self, line: str) -> None:
        """A line that the player has asked to hear, even if the narrator is off."""
        self.narrator.say_once(line)
        self._announce([line])

    def answer_question(
        self, table: Table, question: str, about: str | int | None = None, seat: int | None = None
    ) -> None:
        """`Script.answer` lists the questions."""
        if question != "more" or about is not None:
            self._topic = about
        own = [each for each in table.seats if each in table.position.state.people]
        asker = own[0] if seat is None and len(own) == 1 else seat
        lines = self.script(table).answer(question, self._topic, asker, table.now())
        self.answer(lines, shown=True)

    def give_status(self, table: Table) -> None:
        self.answer_question(table, "status")

    def speak_instead(self, sentence: str) -> None:
        """Mend a miss. It takes the place of any news, and the next prompt teaches again."""
        self.answer([sentence])
        self._lost = self._spoken_for = True

    def remind(self, table: Table) -> None:
        """After a long silence, say once how to answer."""
        script, now = self.script(table), self.context.clock()
        last = (
            now if self.narrator.caption else max(self.narrator.quiet_since, self.hearing.heard_at)
        )
        if (wait := last + _LONG_SILENCE_SECONDS - now) > 0:
            self._remind_later(script, wait)
        else:
            self.narrator.say(_hints(script))

    def repeat(self) -> None:
        self.answer(self._story or ["There is nothing to repeat."], shown=True)

    def put_away(self) -> None:
        self.latest = replace(self.latest, shown=False)

    def _narrate(self, lines: Sequence[str]) -> None:
        told = self.preferences.told
        if said := fresh(lines, told, lost=self._lost):
            self._story, self._topic = fresh(lines, told, lost=True), None
            self._lost = self._lost and not any(isinstance(line, Hint) for line in said)
            self.narrator.say(said)

    def _remind_later(self, script: Script[Any], seconds: float) -> None:
        if _hints(script):
            self.context.effect("later", path="/voice/remind", seconds=seconds)

    def _announce(self, lines: Sequence[str], *, shown: bool = False) -> None:
        self.latest = Announcement(self.latest.number + 1, lines, shown)

    def _arrive(self) -> bool:
        """Whether the listener is new here: to this screen, or to being spoken to."""
        place = (
            f"{self.context.path} {self.narrator.is_on} {bool(self.context.device.get('hidden'))}"
        )
        if place == self._place:
            return False
        if not self._place.startswith(f"{self.context.path} "):
            self.narrator.hush()
            self.latest = Announcement(self.latest.number)
        self._place = place
        return True

    def _keep_time(self, table: Table, script: Script[Any]) -> None:
        now = table.now()
        cues = [cue for cue in script.cues() if cue.essential or self.narrator.is_on]
        for cue in cues:
            timely = now - cue.at < _STALE_MS and not self.narrator.caption
            if cue.at <= now and cue in self.cues and (cue.essential or timely):
                if cue.essential:
                    self._announce([cue.text])
                if table.narrates:
                    self.narrator.cue(cue.text)
        self.cues = [cue for cue in cues if cue.at > now]

    def script(self, table: Table, *, whole: bool = False) -> Script[Any]:
        style = Style(
            brief=self.preferences.narration == "brief",
            kilojoules=self.preferences.kilojoules,
            listening=self.hearing.is_on,
            address=WORDS.wake if self.preferences.listening == "name" else "",
            every_roll=self.reads_every_roll,
            whole=whole,
            by_touch=self.by_touch,
        )
        return script_for(table.position, table.pack, style)


def _hints(script: Script[Any]) -> list[str]:
    """Nobody is hurried out of a pause, or into another game."""
    waiting = not (script.state.over or script.state.paused)
    return [line for line in script.prompt() if isinstance(line, Hint) and waiting]
