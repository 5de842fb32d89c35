"""A class, called aloud. Pips count the last seconds, so the narrator does not."""

from collections.abc import Iterator, Sequence

from wellplayed_engine import log
from wellplayed_engine.game import Event
from wellplayed_engine.prose import counted, length_of, sentence
from wellplayed_engine.workout import GameState, events
from wellplayed_engine.workout.exercises import Exercise
from wellplayed_engine.workout.plan import EASY_WALK
from wellplayed_engine.workout.state import Volley
from wellplayed_voice.narration.script import Cue, Enquiry, Lines, Script, texts_of

_NAMED_HITS = 4
"""More names than this would not fit in a rest."""
_OPENINGS = {"warm-up": "warming", "cool-down": "cooling"}


class ClassScript(Script[GameState]):
    _texts = Script._texts | texts_of(__package__)

    def _event(self, event: Event, batch: Sequence[Event]) -> Lines:
        """Of the intervals that passed behind a locked screen, only the present one is told."""
        changes = [e for e in batch if isinstance(e, events.IntervalEnded | events.WentBack)]
        match event:
            case events.ClassEnded() if not self.state.winners:
                yield from self._ending()
            case _ if self.state.over:
                pass
            case events.ClassBegan() if not changes:
                yield from self._scene()
            case events.IntervalEnded() if event is changes[-1]:
                yield from self._scene()
            case events.WentBack():
                yield from (self.line("went_back"), EASY_WALK if self._on_a_belt else "")
                yield from self._scene()
            case events.Volleyed() if event is batch[-1] and not changes:
                count = sum(isinstance(each, events.Volleyed) for each in batch)
                yield from self._hits(self.state.volleys[-count:])
            case events.Extended(seconds):
                yield self.line("extended", length=length_of(seconds))
            case events.VersionChosen(chosen):
                yield self.line("chosen", version=chosen)
                if move := self.state.interval.move:
                    yield from self._how(move)
            case events.Rewarded(seat):
                yield self.about(seat, "rewarded")
            case log.Paused() if self._on_a_belt:
                yield self.line("stop_belt")

    @property
    def _on_a_belt(self) -> bool:
        return self.state.settings.place == "treadmill"

    def _scene(self) -> Lines:
        state, interval = self.state, self.state.interval
        if state.step == 0:
            yield from (self.line("welcome"), self.line("start_belt") if self._on_a_belt else "")
        if not (move := interval.move):
            yield interval.wind_down or ("" if interval.water else self.line("rest"))
            yield self.line("water", length=length_of(interval.seconds)) if interval.water else ""
            yield self._next("next_on_belt" if self._on_a_belt else "next")
            yield from self._hits(state.just_rolled)
            return
        if state.phase not in (each.kind for each in state.intervals[: state.current]):
            yield self.line(_OPENINGS[state.phase]) if state.phase in _OPENINGS else ""
        yield self.line(
            state.phase, move=sentence(move.name), round=state.round, rounds=state.rounds
        )
        yield from self._how(move)

    def _next(self, key: str = "next") -> str:
        move = self.state.next_move
        return self.line(key, move=sentence(move.name)) if move else self.line("last")

    def _how(self, move: Exercise, *, asked: bool = False) -> Lines:
        """Only the listener's own version, after the usual cue if it builds on that."""
        version, how = move.version(self.state.version)
        if version in ("standard", "hard"):
            with_cue = asked or not self.style.brief
        else:
            with_cue = asked and version == "gentle" and move.impact != "high"
        if with_cue and move.cue:
            yield self.line("standard", how=sentence(move.cue))
        if version != "standard":
            yield self.line(version, how=sentence(how))

    def _hits(self, volleys: Sequence[Volley]) -> Lines:
        seats = list(dict.fromkeys(volley.seat for volley in volleys if volley.hit))
        if not (seats and (target := self.state.named)):
            return
        if len(seats) > _NAMED_HITS:
            yield self.line("many_hit", count=len(seats))
        else:
            yield self.about(seats[0], "hit", names=self.names(seats))
        habit = self.pack.habit(target.colour, target.number)
        yield self.line(target.colour, action=sentence(habit.action))

    def _ending(self) -> Lines:
        state = self.state
        yield self.line("stop_belt") if self._on_a_belt else ""
        seconds, rounds = state.worked // 1000, counted(state.moves_done, "round")
        key = "done" if state.moves_done else "done_early" if seconds else "done_at_once"
        yield self.line(key, rounds=rounds, length=length_of(seconds))
        if state.habits:
            yield from super()._ending() if len(state.seats) > 1 else self._standings(None)

    def _answer(self, enquiry: Enquiry) -> Lines:
        state = self.state
        match enquiry.kind:
            case _ if state.over:
                pass
            case "time":
                yield self.line("time_here", length=_until(state.ends, enquiry.now))
                yield self._time_left(enquiry.now) if state.coming else ""
            case "next":
                yield self._next()
            case "how" | "explain" | "more" if move := state.interval.move or state.next_move:
                yield sentence(move.name)
                yield from [*self._how(move, asked=True)] or [self.line("no_cue")]

    def _standings(self, now: int | None) -> Lines:
        state = self.state
        for seat in sorted(state.everyone, key=state.rank) if state.has_dice else ():
            yield self.about(seat, "moved", habits=counted(state.players[seat].moved, "habit"))
        if now is not None:
            yield self._time_left(now)

    def _time_left(self, now: int) -> str:
        return self.line("time_left", length=_until(self.state.real_time_until, now))

    def _cues(self) -> Iterator[Cue]:
        state = self.state
        if state.interval.move and state.interval.move.one_sided:
            yield Cue(state.halfway, self.line("change_sides"), essential=True)
        if state.phase == "work" and state.ends - state.since >= 30_000:
            yield Cue(state.ends - 10_000, self.line("ten_seconds"))


def _until(moment: int, now: int) -> str:
    return length_of(max(1, (moment - now) // 1000))
