"""Voice as the templates see it: the microphone line, above all."""

from collections.abc import Sequence

from wellplayed_engine import Seat
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.voice import narrator
from wellplayed_pwa.voice.commentary import Commentary
from wellplayed_pwa.voice.ears import Ears
from wellplayed_pwa.voice.narrator import Narrator
from wellplayed_voice import names

HEARD_SECONDS = 3

TROUBLES = {
    "refused": "The microphone is blocked. Allow it in this site's settings, then tap it again.",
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


class VoiceLine:
    def __init__(self, phone: Phone) -> None:
        self._phone = phone
        self._ears = phone.part(Ears)
        self.narrating = narrator.is_on(phone)
        self.announcement = phone.part(Commentary).latest
        self.mic: str = phone.device.get("mic") or "off"
        if self.mic == "on" and not self._ears.hint:
            self.mic = "starting"
        self.in_use = self.mic in ("starting", "on", "interrupted")
        self.pushing = self.mic == "on" and phone.preferences.listening == "push"

    @property
    def caption(self) -> str:
        voice = self._phone.part(Narrator)
        return voice.caption if voice.has_voice else ""

    @property
    def hint(self) -> str:
        if self.mic == "on":
            return self._ears.hint
        return _RESTING.get(self.mic, "")

    @property
    def heard(self) -> str:
        """It covers the hint for a moment."""
        recent = self._phone.clock() < self._ears.heard_at + HEARD_SECONDS
        return self._ears.heard if recent else ""

    @property
    def heard_id(self) -> int:
        return round(max(0, self._ears.heard_at) * 1000)

    def call_signs(self, seats: Sequence[Seat]) -> list[tuple[str, str]]:
        """The people whose names the model cannot hear, each with the word to say instead."""
        if self._ears.vocabulary is None:
            return []
        signs = names.call_signs([seat.name for seat in seats], self._ears.vocabulary)
        return [
            (seats[seat].name, sign) for seat, sign in signs.items() if not seats[seat].computer
        ]
