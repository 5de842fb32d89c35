"""Timers wait for the narrator. Game time runs on meanwhile, so that a time limit stays true."""

from math import ceil

from wellplayed_engine import referee
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.tables import Table
from wellplayed_pwa.voice.ears import Ears
from wellplayed_pwa.voice.narrator import Narrator, is_listening

_BREATH_SECONDS = 2.5
_SECONDS_FOR_NO = 3.0
"""To take in what was heard, say "no", and have that recognised."""
_BY_THE_CLOCK = ("time_up", "stop")


def held_for(phone: Phone, table: Table) -> int:
    """Milliseconds for which whatever is due must still wait.

    The microphone is deaf while the app speaks, so a timer gets its own length again afterwards,
    up to a breath: that is the players' chance to say something.
    """
    narrator, position = phone.part(Narrator), table.position
    if narrator.caption:
        until = narrator.gives_up_at
    elif not (coming := referee.due(position)) or coming.type in _BY_THE_CLOCK:
        return 0
    elif coming.type == "confirm" and coming.seat in position.state.people and is_listening(phone):
        until = max(narrator.quiet_since, phone.part(Ears).heard_at) + _SECONDS_FOR_NO
    else:
        until = narrator.quiet_since + min((coming.at - position.at) / 1000, _BREATH_SECONDS)
    return ceil(round(max(0, until - phone.clock()) * 1000, 1))
