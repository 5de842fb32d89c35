"""Speech that is not for the app: talk at the table, and the narrator's own voice."""

from tests.bench.hearing import cases
from tests.bench.hearing.moments import moments
from tests.helpers import speech, staging
from tests.voice.listening import menu_of
from wellplayed_voice.hearing.listener import WINDOW, Listener
from wellplayed_voice.hearing.outcomes import Do

_IDLE_MOMENTS = ("years: picking", "years: rolling", "calories: a card", "calories: to roll")
NARRATOR = "flite-slt"
_ECHO_SECONDS = 0.3


def actions_from_talk(clips, stream):
    """What is done while no answer is due, with the clip that did it, and the minutes of speech."""
    done, seconds = [], 0
    for number, clip in enumerate(clips):
        moment = _IDLE_MOMENTS[number * len(_IDLE_MOMENTS) // len(clips)]
        stream.session.listener = Listener(menu_of(moments()[moment]))
        seconds += (length := stream.add(clip.samples))
        outcomes = stream.listen(length + stream.chance.uniform(0.5, 2))
        done += [(clip.text, each.meaning) for each in outcomes if isinstance(each, Do)]
    return done, seconds / 60


def while_thinking(stream):
    """What comes of noise alone, in the seconds after the app has asked for a target."""
    listener = stream.session.listener = Listener(menu_of(cases.SCENES["black"]()))
    listener.invite(stream.now)
    return stream.listen(WINDOW)


def narrated(line):
    return speech.to_samples(speech.say(line, NARRATOR)) / 32768


def obeyed_of_itself(lines, stream, scene, decibels):
    """What is done when only the narrator speaks, and for how many minutes."""
    listener = stream.session.listener = Listener(menu_of(cases.SCENES[scene]()))
    outcomes, began = [], stream.now
    for line in lines:
        seconds = stream.add(narrated(line), after=0.1, decibels=decibels)
        outcomes += stream.listen(seconds + _ECHO_SECONDS, line)
        if line.endswith("?"):
            listener.invite(stream.now)
            outcomes += stream.listen(1.5)
    return [each.meaning for each in outcomes if isinstance(each, Do)], (stream.now - began) / 60


def interrupts(case, stream, lines, decibels):
    """Whether an answer is taken over the last line. With earbuds, `decibels` is minus infinity."""
    stream.session.listener = Listener(menu_of(cases.SCENES[case.scene]()))
    outcomes = []
    for line in lines:
        seconds = stream.add(narrated(line), after=0.1, decibels=decibels) + _ECHO_SECONDS
        if line is lines[-1]:
            length = len(staging.trimmed(case.clip.samples)) / staging.RATE
            start = stream.chance.uniform(0.7, max(0.8, seconds - length))
            seconds = max(seconds, stream.add(case.clip.samples, after=start))
        outcomes += stream.listen(seconds, line)
    outcomes += stream.listen(1.2)
    return [each.meaning.value for each in outcomes if isinstance(each, Do)] == [case.wanted]
