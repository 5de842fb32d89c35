"""Finds the phrases in a run of words that were said by themselves, and not as part of talk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wellplayed_voice import tuning
from wellplayed_voice.heard import Report, Word
from wellplayed_voice.menu import Phrase, Phrasebook
from wellplayed_voice.phrases import WORDS

_MOST_WORDS = 16


@dataclass(frozen=True)
class Spotted:
    phrase: Phrase
    name: str
    """The name said in front, or ""."""
    words: Sequence[Word]

    @property
    def is_reply(self) -> bool:
        return self.phrase.kind == "reply"

    @property
    def weakest(self) -> Word:
        return min(self.words, key=lambda word: word.confidence)

    @property
    def start(self) -> float:
        return self.words[0].start

    @property
    def end(self) -> float:
        return self.words[-1].end


def spot(book: Phrasebook, words: Sequence[Word], last: int) -> Iterator[Spotted]:
    """The phrases that end at `words[last]`, longest first."""
    for first in range(max(0, last + 1 - _MOST_WORDS), last + 1):
        span = words[first : last + 1]
        for split in range(len(span)):
            name, text = _text_of(span[:split]), _text_of(span[split:])
            phrase = book.phrases.get(text) or book.phrases.get(_corrected(text))
            if phrase and (not name or name in book.names) and _flows(span, split):
                yield Spotted(phrase, name, span)


def in_one_voice(spotted: Spotted, report: Report) -> bool:
    """Whether its name, if it has one, is loud enough not to come from across the room."""
    name = spotted.words[: len(spotted.name.split())]
    faintest = report.loudness(spotted.start, spotted.end) - tuning.ABOVE_WORDS_DB
    return not name or report.loudness(name[0].start, name[-1].end) >= faintest


def stands_alone(
    spotted: Spotted, words: Sequence[Word], report: Report, quiet_from: float
) -> bool:
    """Whether nothing about as loud comes between `quiet_from` and it, or just after it."""
    level = report.loudness(spotted.start, spotted.end)
    quiet_until = spotted.end + tuning.QUIET_AFTER
    # In noise the recogniser misses words altogether, but they still show in the levels.
    least, most = tuning.ABOVE_SOUND_DB
    margin = min(max((level - report.background) * tuning.SHARE_OF_CONTRAST, least), most)
    before = report.loudness(quiet_from, spotted.start - tuning.EDGE)
    after = report.loudness(spotted.end + tuning.EDGE, quiet_until)
    if max(before, after) > level - margin:
        return False
    return all(
        report.loudness(word.start, word.end) < level - tuning.ABOVE_WORDS_DB
        for word in words
        if word not in spotted.words and word.end > quiet_from and word.start < quiet_until
    )


def is_clear(spotted: Spotted, report: Report) -> bool:
    """Whether the recogniser is sure enough of it for the app to act without asking."""
    contrast = report.loudness(spotted.start, spotted.end) - report.background
    noisiness = (tuning.QUIET_DB - contrast) / (tuning.QUIET_DB - tuning.NOISY_DB)
    telling = [word for word in spotted.words if word.text != "the"]
    in_noise = tuning.ACT_IN_NOISE if len(telling) > 1 else tuning.ACT_ON_ONE_WORD_IN_NOISE
    needed = tuning.ACT_IN_QUIET + (in_noise - tuning.ACT_IN_QUIET) * min(max(noisiness, 0), 1)
    return spotted.weakest.confidence >= needed


def _text_of(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)


def _corrected(text: str) -> str:
    """Only the last of several words: "black for" is a target, but a lone "you" is no choice."""
    start, _, last = text.rpartition(" ")
    return f"{start} {WORDS.heard_for.get(last, last)}" if start else text


def _flows(span: Sequence[Word], split: int) -> bool:
    """Whether no gap is too long for one phrase. The name, if any, is `span[:split]`."""
    return all(
        span[index].start - span[index - 1].end
        <= (tuning.GAP_AFTER_NAME if index == split else tuning.GAP_IN_PHRASE)
        for index in range(1, len(span))
    )
