"""Speech as the templates see it: the microphone line, above all."""

from collections.abc import Sequence
from dataclasses import dataclass

from wellplayed_engine import Seat
from wellplayed_pwa.core import RequestContext
from wellplayed_pwa.speech.commentary import Commentary
from wellplayed_pwa.speech.hearing import Hearing
from wellplayed_pwa.speech.narrator import Narrator
from wellplayed_pwa.speech.whole_screen import WholeScreen
from wellplayed_voice.hearing import names

HEARD_SECONDS = 3

TROUBLES = {
    "refused": (
        "The microphone is blocked. Allow it when you tap it again. "
        "If you are not asked, allow it in the browser's settings."
    ),
    "missing": "No microphone was found. Connect one, then tap the microphone again.",
    "busy": "The microphone could not be opened. Another app may be using it.",
    "broken": "The speech model would not load. Remove it in Settings, Voice, and get it again.",
}
_RESTING = {
    "starting": "Getting ready to listen…",
    "interrupted": "Listening was interrupted. Tap anywhere to carry on",
    "refused": "The microphone is blocked",
    "missing": "No microphone found",
    "busy": "The microphone is busy",
    "broken": "The speech model would not load",
}


@dataclass
class MicrophoneLine:
    context: RequestContext
    narrator: Narrator
    hearing: Hearing
    commentary: Commentary
    whole_screen: WholeScreen

    @property
    def mic(self) -> str:
        mic = self.context.device.get("mic") or "off"
        return "starting" if mic == "on" and not self.hearing.hint else mic

    @property
    def in_use(self) -> bool:
        return self.mic in ("starting", "on", "interrupted")

    @property
    def caption(self) -> str:
        return self.narrator.caption if self.narrator.has_voice else ""

    @property
    def hint(self) -> str:
        return self.hearing.hint if self.mic == "on" else _RESTING.get(self.mic, "")

    @property
    def heard(self) -> str:
        """It covers the hint for a moment."""
        recent = self.context.clock() < self.hearing.heard_at + HEARD_SECONDS
        return self.hearing.heard if recent else ""

    @property
    def heard_id(self) -> int:
        return round(max(0, self.hearing.heard_at) * 1000)

    def call_signs(self, seats: Sequence[Seat]) -> list[tuple[str, str]]:
        """The people whose names the model cannot hear, each with the word to say instead."""
        if self.hearing.vocabulary is None:
            return []
        signs = names.call_signs([seat.name for seat in seats], self.hearing.vocabulary)
        return [
            (seats[seat].name, sign) for seat, sign in signs.items() if not seats[seat].computer
        ]
