"""What the app would do and say on hearing a recording, in a position that never moves on."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field
from itertools import chain, islice

import numpy as np

from wellplayed_engine import Command, Match, Refused
from wellplayed_voice.hearing import replies
from wellplayed_voice.hearing.game_menu import game_menu
from wellplayed_voice.hearing.listener import Listener
from wellplayed_voice.hearing.outcomes import Do, Meaning, Outcome
from wellplayed_voice.hearing.pipeline import BLOCKS_A_SECOND
from wellplayed_voice.hearing.vocabulary import Vocabulary
from wellplayed_voice.narration import Style, script_for
from wellplayed_voice.native.recogniser import Block, Recogniser
from wellplayed_voice.native.session import ListeningSession

_STYLE = Style(listening=True)


@dataclass
class Recognition:
    done: list[Meaning] = field(default_factory=list)
    replies: list[str] = field(default_factory=list)


def recognise_file(
    blocks: Iterable[Block],
    scene: Match,
    recogniser: Recogniser,
    vocabulary: Vocabulary,
    *,
    asked: bool,
) -> Recognition:
    """`asked` says that the app finished its question as the recording begins."""
    listener = Listener(game_menu(scene.position, scene.pack, 0, vocabulary))
    if asked:
        listener.invite(0)
    result = Recognition()
    for outcome in _outcomes(ListeningSession(recogniser, listener), iter(blocks)):
        if isinstance(outcome, Do):
            result.done.append(outcome.meaning)
            result.replies += _said_of(outcome, scene, listener)
        else:
            result.replies.append(outcome.sentence)
    return result


def _outcomes(session: ListeningSession, blocks: Iterator[Block]) -> Iterator[Outcome]:
    if first := list(islice(blocks, 1)):
        # A phone hears on before and after, but a recording may start and end on a word.
        silence = np.zeros_like(first[0])
        for block in chain([silence], first, blocks, [silence] * BLOCKS_A_SECOND):
            yield from session.hear(block)
    yield from session.listener.finish()


def _said_of(do: Do, scene: Match, listener: Listener) -> list[str]:
    meaning = do.meaning
    if isinstance(meaning, Command):
        after = copy(scene)
        after.log = []
        try:
            entries = after.play(meaning)
        except Refused:  # It takes back a move that this scene has not kept.
            return []
        script = script_for(after.position, after.pack, _STYLE)
        return script.news(entries) or script.prompt()
    script = script_for(scene.position, scene.pack, _STYLE)
    if meaning.type == "help":
        return [replies.what_to_say(listener.menu)]
    if meaning.type == "repeat" and not meaning.value:
        return [*script.scene(), *script.prompt()]
    if asking := replies.question_in(meaning):
        return script.answer(*asking, None, 0)
    return [f"{do.label.capitalize()}."]
