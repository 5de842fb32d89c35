"""A simulated player, who hears the app's reply and answers it with another clip."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from tests.bench.hearing import cases, plain
from tests.helpers import staging
from tests.voice.listening import menu_of
from wellplayed_engine import Command, Refused
from wellplayed_voice.hearing.listener import Listener
from wellplayed_voice.hearing.outcomes import Do

EXCHANGES = 3
_BREATH = np.zeros(staging.RATE // 8)


@dataclass(frozen=True)
class Result:
    case: cases.Case
    noise: str
    snr: int
    baseline: object
    """What plain Vosk made of the first try."""
    standing: list
    """What stood after each exchange, and after a last "no" to a wrong move."""
    silence: bool

    @property
    def right_at_first(self):
        return self.standing[0] == self.case.wanted

    @property
    def right_at_last(self):
        return self.standing[-2] == self.case.wanted

    @property
    def wrong_at_first(self):
        return self.standing[0] not in (None, self.case.wanted)

    @property
    def wrong_at_last(self):
        return self.standing[-1] not in (None, self.case.wanted)

    @property
    def baseline_right(self):
        return self.baseline == self.case.wanted

    @property
    def baseline_wrong(self):
        return self.baseline not in (None, self.case.wanted)


class Player:
    def __init__(self, trial):
        self._clips = trial.spoken(*cases.KINDS)

    def play(self, case, stream):
        match = cases.SCENES[case.scene]()
        listener = stream.session.listener = Listener(menu_of(match))
        speech, standing, responses = case.clip.samples, [], []
        for _ in range(EXCHANGES if case.wanted else 1):
            responses.append(outcomes := stream.answer(speech))
            if not standing:
                baseline = plain.answer_in(stream.last_answer, case.scene)
            _carry_out(outcomes, match, listener)
            _carry_out(stream.reply(), match, listener)
            standing.append(_standing(match))
            if standing[-1] == case.wanted:
                break
            speech = self._reply(case, standing[-1], listener, stream.chance)
        if case.wanted and standing[-1] not in (None, case.wanted):
            _carry_out(stream.answer(self._take("no", case.clip, stream.chance)), match, listener)
            _carry_out(stream.reply(), match, listener)
        standing.append(_standing(match))
        return Result(
            case, stream.noise.path.stem, stream.snr, baseline, standing, not responses[0]
        )

    def _reply(self, case, standing, listener, chance):
        """Yes to the right question, no and the answer to a wrong one, or the answer again."""
        proposed = listener.proposal and listener.proposal.meaning.value
        if proposed and proposed == case.wanted:
            return self._take("yes", case.clip, chance)
        again = self._take(case.clip.text, case.clip, chance)
        if not (standing or proposed):
            return again
        no = self._take("no", case.clip, chance)
        return np.concatenate((no, _BREATH, again))

    def _take(self, text, first, chance):
        """Another take by the same speaker if there is one, or else by somebody like them."""
        takes = [clip for clip in self._clips if clip.text == text and clip != first]
        same = [clip for clip in takes if clip.speaker == first.speaker]
        alike = [c for c in takes if c.human == first.human]
        choices = same or alike or takes or [first]
        samples = staging.trimmed(choices[chance.integers(len(choices))].samples)
        return staging.in_room(samples, np.ones(1))


def _carry_out(outcomes, match, listener):
    moves = [(do.first, do.meaning) for do in outcomes if isinstance(do, Do)]
    for move in (move for pair in moves for move in pair if isinstance(move, Command)):
        state = match.position.state
        if move.type == "confirm" or state.phase == "shown":
            # The scene's card has no figures to reveal, but the choice is now beyond mending.
            match.position = replace(match.position, state=replace(state, phase="shown"))
            continue
        with suppress(Refused):
            match.play(move)
    listener.expect(menu_of(match))


def _standing(match):
    state = match.position.state
    if match.position.game == "years":
        return state.players[0].target and str(state.players[0].target)
    return state.choice if state.phase in ("chosen", "shown") else None
