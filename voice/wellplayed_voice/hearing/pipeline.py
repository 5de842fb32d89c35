"""Everything between the microphone and the listener but Vosk, for a phone and a computer alike.

It never sees the sound. For each block it is told the level, and says what Vosk is to decode. It is
then given Vosk's replies, and makes utterances of them.
"""

import json
from collections import deque
from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import Any

from wellplayed_voice.hearing.echo import Echoes, Narration
from wellplayed_voice.hearing.utterance import Utterance, Word

BLOCKS_A_SECOND = 10
LOOK_BACK = 20
"""The most blocks that a step asks for: a sentence begins before anything shows that it has."""

# How many times as loud as the room a block must be to be a sound at all; to be a near voice; and
# to be the loudest of a player's utterance, which a swell in music or in a crowd seldom reaches.
_AUDIBLE, _NEAR, _PLAYER = 1.5, 1.9, 2.3
_QUIETEST_ROOM = 0.00025
_SURE = 0.9
_FAINT, _AS_LOUD = 0.22, 0.65
"""As shares of the level of the player's loudest word."""
# In blocks.
_ROOM_MEMORY, _LONGEST_UTTERANCE = 60, 300
_LONGEST_PAUSE, _AFTER_AN_ANSWER = 5, 3
# In seconds.
_LONGEST_WORD, _RINGS_FOR, _LONG_AGO = 1.1, 1.2, -60
_MARGIN, _BESIDE = 0.2, 0.9
"""Sound that is between these times from an utterance is beside it."""


@dataclass(frozen=True)
class Step:
    """What Vosk is to do, in this order."""

    grammar: str | None = None
    """For a new recogniser."""
    blocks: int = 0
    """How many of the latest to decode."""
    finish: bool = False
    """Whether to give its last words without waiting for more sound."""


@dataclass(frozen=True)
class _Block:
    began: float
    level: float
    room: float
    line: Narration | None

    @property
    def near(self) -> bool:
        return self.level > self.room * _NEAR

    @property
    def audible(self) -> bool:
        return self.level > self.room * _AUDIBLE

    @property
    def worth_hearing(self) -> bool:
        """The narrator's words are wanted too, to learn how loud it is."""
        return self.audible if self.line else self.level > self.room * _PLAYER


@dataclass(frozen=True)
class _Heard:
    word: Word
    began: float
    loudest: _Block

    @property
    def near(self) -> bool:
        """A sentence often ends softly, so a word that Vosk is sure of need only be audible."""
        return self.loudest.audible if self.word.confidence >= _SURE else self.loudest.near


class AudioPipeline:
    def __init__(self) -> None:
        self.speaking = False
        """Whether a player seems to be in the middle of an utterance."""
        self._echoes = Echoes()
        self._count = self._quiet_for = 0
        self._recent: deque[_Block] = deque(maxlen=LOOK_BACK)
        self._room_levels: deque[float] = deque(maxlen=_ROOM_MEMORY)
        self._grammar = self._partial = ""
        # Vosk times a word by the sound that its recogniser has been given.
        self._decoded: deque[_Block] = deque(maxlen=_LONGEST_UTTERANCE)
        self._decoded_count = 0
        self._running = self._answered = False
        self._done_until = 0.0
        self._player_ended: float = _LONG_AGO
        self._player_level = 0.0

    @property
    def now(self) -> float:
        return self._count / BLOCKS_A_SECOND

    def expect_room(self, level: float) -> None:
        """As if the microphone had been open for a while, in a room that loud."""
        self._room_levels.extend([level] * (_ROOM_MEMORY // 2))

    def step(self, level: float, grammar: str, line: tuple[int, str] | None = None) -> Step:
        """`level` is a block's RMS, and `line` the number and text of what the narrator is saying.

        With no grammar, the block is not to be heard.
        """
        narration = self._echoes.narration(*line, self.now) if line else None
        if not line or not self._room_levels:
            self._room_levels.append(level)
        room = max(sorted(self._room_levels)[len(self._room_levels) // 4], _QUIETEST_ROOM)
        self._recent.append(_Block(self.now, level, room, narration))
        self._count += 1
        # In a quiet hall, a word's echo is audible for a second.
        faint = level < _FAINT * max(0 if block.line else block.level for block in self._recent)
        self._quiet_for = 0 if self._recent[-1].audible and not faint else self._quiet_for + 1
        if not grammar:
            self._done_until = self.now
        outdated = grammar != self._grammar and not self.speaking
        sound = self._sound()
        unheard = sound if self._running and not outdated else self._unheard(sound)
        over = self._answered and self._quiet_for >= _AFTER_AN_ANSWER
        wanted = any(block.worth_hearing for block in unheard)
        if not (grammar and wanted) or over or (outdated and self._partial):
            was_running, self._running = self._running, False
            return Step(finish=was_running)
        if self._running and not outdated:
            return Step(blocks=self._decode(1))
        self._running = True
        if outdated:
            self._grammar, self._decoded_count = grammar, 0
        return Step(grammar if outdated else None, self._decode(len(unheard)))

    def read(self, replies: Iterable[str], answers: Container[str] = ()) -> list[Utterance]:
        """From Vosk's own JSON, for a step. One of the `answers` ends after a shorter pause."""
        utterances = []
        for reply in map(json.loads, replies):
            partial = reply.get("partial", "")
            if not partial:
                self.speaking = False
            elif partial != self._partial:
                self.speaking |= self._may_be_a_player()
            self._partial, self._answered = partial, partial in answers
            if utterance := self._utterance(reply.get("result", ())):
                utterances.append(utterance)
        return utterances

    def _sound(self) -> list[_Block]:
        """The latest blocks, back to the last long pause and with the end of it."""
        blocks, pause = [], 0
        for block in reversed(self._recent):
            pause = 0 if block.audible else pause + 1
            if pause > _LONGEST_PAUSE:
                break
            blocks.append(block)
        return blocks

    def _unheard(self, blocks: list[_Block]) -> list[_Block]:
        return blocks[: round((self.now - self._done_until) * BLOCKS_A_SECOND)]

    def _decode(self, count: int) -> int:
        self._decoded.extend(self._recent[place] for place in range(-count, 0))
        self._decoded_count += count
        return count

    def _block_at(self, seconds: float) -> int:
        """Its place among those decoded."""
        place = int(seconds * BLOCKS_A_SECOND) - self._decoded_count + len(self._decoded)
        return min(max(place, 0), len(self._decoded) - 1)

    def _may_be_a_player(self) -> bool:
        latest = [*self._recent][-_LONGEST_PAUSE - 1 :]
        narrated = any(block.line and self._echoes.usual_level(block.line) for block in latest)
        return not narrated and any(block.near for block in latest)

    def _utterance(self, results: Iterable[dict[str, Any]]) -> Utterance | None:
        heard = [each for result in results if (each := self._unless_echo(result))]
        levels = [each.loudest.level for each in heard]
        ringing = heard and heard[0].began < self._player_ended + _RINGS_FOR
        faint = _FAINT * max([*levels, self._player_level if ringing else 0])
        # A faint word at either end is somebody else's, or is only the room's echo.
        near = [n for n, each in enumerate(heard) if each.near and levels[n] > faint]
        if not any(levels[n] > heard[n].loudest.room * _PLAYER for n in near):
            return None
        self._player_level = max(levels)
        first, last = heard[near[0]], heard[near[-1]]
        words = tuple(each.word for each in heard[near[0] : near[-1] + 1])
        quiet_before = first.began - self._player_ended
        self._player_ended = last.began + last.word.seconds
        interrupted = first.loudest.line.text if first.loudest.line else ""
        stands_out = self._level_beside(first.began, self._player_ended) < _AS_LOUD * max(levels)
        seconds = self._player_ended - first.began
        return Utterance(words, seconds, quiet_before, interrupted, stands_out)

    def _level_beside(self, began: float, ended: float) -> float:
        others = (block for block in self._decoded if not block.line)
        gaps = ((max(began - each.began, each.began - ended), each.level) for each in others)
        return max((level for gap, level in gaps if _MARGIN < gap < _BESIDE), default=0)

    def _unless_echo(self, result: dict[str, Any]) -> _Heard | None:
        text, seconds = result["word"], result["end"] - result["start"]
        places = range(self._block_at(result["start"]), self._block_at(result["end"]) + 1)
        blocks = [self._decoded[place] for place in places]
        began, loudest = blocks[0].began, max(blocks, key=lambda block: block.level)
        self._done_until = max(self._done_until, blocks[-1].began + 1 / BLOCKS_A_SECOND)
        line = loudest.line
        if line and self._echoes.is_one(line, began, loudest.level, near=loudest.near):
            return None
        # Among many voices, Vosk can stretch one wrong word over seconds, and be sure of it.
        confidence = result["conf"] * (_LONGEST_WORD / max(seconds, _LONGEST_WORD)) ** 2
        return _Heard(Word(text, confidence, seconds), began, loudest)
