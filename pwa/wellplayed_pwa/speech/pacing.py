"""Timers wait for the narrator. Game time runs on meanwhile, so that a time limit stays true."""

from dataclasses import dataclass
from math import ceil

from wellplayed_engine import referee
from wellplayed_pwa.core import RequestContext
from wellplayed_pwa.speech.commentary import Commentary
from wellplayed_pwa.speech.hearing import Hearing
from wellplayed_pwa.speech.narrator import Narrator
from wellplayed_pwa.tables import Table

_BREATH_SECONDS = 2.5
_SECONDS_FOR_NO = 3.0
"""To take in what was heard, say "no", and have that recognised."""


@dataclass
class Pacing:
    context: RequestContext
    narrator: Narrator
    hearing: Hearing
    commentary: Commentary

    def wake_in(self, table: Table, now: int, moments: list[int]) -> int | None:
        """Milliseconds until a screen that changes at those game times will be out of date."""
        waits = [at - now for at in (*moments, *(c.at for c in self.commentary.cues)) if at > now]
        if (tick_at := table.tick_at()) is not None:
            waits.append(max(tick_at - now, self.held_for(table)))
        return min(waits, default=None)

    def held_for(self, table: Table) -> int:
        """Milliseconds for which whatever is due must still wait.

        Few people speak over the narrator, so a timer gets its own length again afterwards, up to
        a breath: that is their chance to say something.
        """
        narrator, hearing, position = self.narrator, self.hearing, table.position
        coming = referee.due(position)
        if coming and coming.at <= position.state.real_time_until:
            return 0
        if narrator.caption:
            until = narrator.gives_up_at
        elif not coming or coming.limit:
            return 0
        elif hearing.listener and hearing.listener.has_asked:
            until = hearing.listener.wakes_at
        elif coming.settles and coming.seat in position.state.people and hearing.is_on:
            until = max(narrator.quiet_since, hearing.heard_at) + _SECONDS_FOR_NO
        else:
            until = narrator.quiet_since + min((coming.at - position.at) / 1000, _BREATH_SECONDS)
        if not narrator.caption and coming and narrator.patience > 1:
            slowed = position.at + (coming.at - position.at) * narrator.patience
            until = max(until, self.context.clock() + (slowed - table.now()) / 1000)
        return ceil(round(max(0, until - self.context.clock()) * 1000, 1))
