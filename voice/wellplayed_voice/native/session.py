"""A microphone that stays open: blocks of sound go in, and what the listener decides comes out."""

from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from wellplayed_voice.hearing.listener import Listener
from wellplayed_voice.hearing.outcomes import Outcome
from wellplayed_voice.hearing.pipeline import BLOCKS_A_SECOND, LOOK_BACK, AudioPipeline
from wellplayed_voice.native.recogniser import Block, Recogniser

_OPENING = 5 * BLOCKS_A_SECOND
"""The quietest tenth of it stands in for the room before the recording began."""


class ListeningSession:
    """A recogniser serves one at a time."""

    def __init__(self, recogniser: Recogniser, listener: Listener) -> None:
        self.listener, self.pipeline = listener, AudioPipeline()
        self._recogniser = recogniser
        self._recent: deque[Block] = deque(maxlen=LOOK_BACK)

    def hear(self, block: Block, line: tuple[int, str] | None = None) -> list[Outcome]:
        """`line` is the number and text of what the narrator is saying meanwhile."""
        listener, pipeline = self.listener, self.pipeline
        self._recent.append(block)
        step = pipeline.step(float(block.std()), listener.grammar, line)
        heard = pipeline.read(self._recogniser.decode(step, self._recent), listener.menu.answers)
        if heard or line or pipeline.speaking:
            return [outcome for said in heard for outcome in listener.hear(said, pipeline.now)]
        return listener.wait(pipeline.now)

    def hear_all(self, blocks: Iterator[Block]) -> Iterator[Outcome]:
        """A whole recording, which may start and end on a word, as a phone's sound never does."""
        if opening := list(islice(blocks, _OPENING)):
            levels = sorted(float(block.std()) for block in opening)
            self.pipeline.expect_room(levels[len(levels) // 10])
            silence = [np.zeros_like(opening[0])] * BLOCKS_A_SECOND
            for block in chain(opening, blocks, silence):
                yield from self.hear(block)
        yield from self.listener.finish()
