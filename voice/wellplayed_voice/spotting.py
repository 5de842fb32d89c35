"""Finds the phrases in a run of words that were said by themselves, and not as part of talk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wellplayed_voice import tuning
from wellplayed_voice.heard import Report, Word
from wellplayed_voice.menu import Phrase, Phrasebook

_LONGEST_PHRASE = 16


@dataclass(frozen=True)
class Spotted:
    phrase: Phrase
    name: str
    """The name said in front, or ""."""
    words: Sequence[Word]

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
    for first in range(max(0, last + 1 - _LONGEST_PHRASE), last + 1):
        span = words[first : last + 1]
        for split in range(len(span)):
            name, text = (" ".join(w.text for w in part) for part in (span[:split], span[split:]))
            if text in book.phrases and (not name or name in book.names) and _flows(span, split):
                yield Spotted(book.phrases[text], name, span)


def stands_alone(spotted: Spotted, words: Sequence[Word], report: Report, since: float) -> bool:
    """Whether no speech about as loud is beside it. What came before `since` is not talk."""
    level = report.loudness(spotted.start, spotted.end)
    kind = "led" if spotted.name and spotted.phrase.kind != "bare" else spotted.phrase.kind
    opens = max(since, spotted.start - tuning.QUIET_BEFORE[kind])
    closes = spotted.end + tuning.QUIET_AFTER
    beside = (w for w in words if w not in spotted.words and w.end > opens and w.start < closes)
    return all(report.loudness(w.start, w.end) < level - tuning.BACKGROUND_DB for w in beside)


def _flows(span: Sequence[Word], split: int) -> bool:
    return all(
        span[index].start - span[index - 1].end
        <= (tuning.GAP_AFTER_NAME if index == split else tuning.GAP_IN_PHRASE)
        for index in range(1, len(span))
    )
