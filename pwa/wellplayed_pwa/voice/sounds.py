"""Which short sound marks a moment of play."""

from wellplayed_engine import years
from wellplayed_engine.game import Event
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.tables import Table
from wellplayed_pwa.voice.narrator import is_listening

_LOUDEST_FIRST = ("won", "hit", "heard", "roll")


def play(phone: Phone, table: Table | None, *, heard: bool) -> None:
    earned = {_sound_of(entry.event, table) for entry in phone.news} if table else set()
    earned.add("heard" if heard else None)
    sound = next((name for name in _LOUDEST_FIRST if name in earned), None)
    if sound and phone.preferences.sounds and not phone.device.get("hidden"):
        # A phone that buzzes on a bench at every roll would talk over the players.
        phone.effect("sound", sound=sound, vibrate=sound != "roll" or not is_listening(phone))


def _sound_of(event: Event, table: Table) -> str | None:
    state = table.position.state
    if event.type == "won":
        return "won"
    ours = [seat for seat in event.seats_named if seat in table.seats and seat in state.people]
    if not ours or event.type not in ("scored", "rolled", "threw", "moved"):
        return None
    if isinstance(state, years.GameState):
        return "hit" if state.flagged(ours[0]) or event.type == "scored" else "roll"
    return "roll"
