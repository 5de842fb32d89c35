"""What the classifier sees of a sentence. Training and the phone both use this."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from wellplayed_voice.hearing.mentions import Mention
from wellplayed_voice.hearing.words import stem

_CHOOSABLE = ("number", "ordinal", "letter", "card", "colour", "thing", "button")
_SPELLED_OUT = ("number", "ordinal", "game", "setting")
_NEGATED, _REACH = 3, 4
"""In words: how far a "not" reaches, and how far apart the two of a pair may be."""


@dataclass(frozen=True)
class Token:
    """A word, or a whole mention."""

    general: str
    exact: str
    mention: Mention | None = None

    @property
    def length(self) -> int:
        return self.mention.end - self.mention.start if self.mention else 1


UNKNOWN = Token("<unknown>", "<unknown>")


def tokens_of(
    words: Sequence[str], mentions: Sequence[Mention], known: Container[str]
) -> list[Token]:
    """A name in front only says who is speaking, so it is left out."""
    tokens = [Token(word, word) if word in known else UNKNOWN for word in words]
    for each in reversed(mentions):
        blank = f"<{each.kind}>"
        exact = "_".join(words[each.start : each.end]) if each.kind in _SPELLED_OUT else blank
        if each.kind == "number" and each.values[0] > 13 and each.values[0] != 21:
            exact = "<large>"
        general = "<choice>" if each.kind in _CHOOSABLE else blank
        tokens[each.start : each.end] = [Token(general, exact, each)]
    return tokens[1:] if tokens and tokens[0].general == "<name>" else tokens


def of_sentence(tokens: Sequence[Token], focus: Mention | None) -> set[str]:
    """Words, runs of up to three, and which of them come before and after the focus."""
    general = _negated(["<focus>" if focus and t.mention == focus else t.general for t in tokens])
    exact = _negated([token.exact for token in tokens])
    found = {"", f"#{min(len(tokens), 8)}", *general, *exact}
    found |= {f"~{stem(word)}" for word in exact}
    for words in (general, exact):
        found |= {f"{one} {other}" for one, other in pairwise(("^", *words, "$"))}
    padded = ["^", *general, "$"]
    found |= {" ".join(padded[place : place + 3]) for place in range(len(general))}
    for place, word in enumerate(general):
        found |= {f"{word}..{later}" for later in general[place + 1 : place + 1 + _REACH]}
    found |= {f"^{general[0]}..{word}" for word in general[1:]}
    if len(exact) <= 3:
        found.add(f"={' '.join(exact)}")
    if "<focus>" in general:
        place = general.index("<focus>")
        found |= {f"<focus>={focus and focus.kind}"}
        found |= {f"{word}..<focus>" for word in general[:place]}
    return found


def of_mention(tokens: Sequence[Token], place: int) -> set[str]:
    """What stands around one mention, for telling whether it is wanted."""
    own = tokens[place]
    kind = own.mention and own.mention.kind
    role = "one" if own.exact == "one" else own.general
    found = {f"@{kind}", f"@{own.exact}"}
    for side, others in (("<", tokens[:place][::-1]), (">", tokens[place + 1 :])):
        words = [*(token.general for token in others), "|", "|", "|"]
        more = "+" if own.general in words else ""
        for count in (1, 2, 3):
            found.add(f"@{side}{' '.join(words[:count])}")
        found |= {f"@{role}{side}{words[0]}", f"@{role}{side}_ {words[1]}", f"@{side}{more}"}
        for word in _clause(words, own.general):
            found |= {f"@{side}..{word}", f"@{side}{more}..{word}"}
        found |= {f"@{side}*{word}" for word in words}
    return found


def of_restart(tokens: Sequence[Token], place: int) -> set[str]:
    """What stands around a place, for telling whether the speaker starts afresh there."""
    words = [token.general for token in tokens]
    before, after = [*words[:place][::-1], "|", "|"], [*words[place:], "|", "|"]
    negator = next((str(n) for n, word in enumerate(before) if _negates(word)), "")
    found = {"", f"{before[0]}/{after[0]}", f"{before[1]} {before[0]}/{after[0]}", f"^{words[0]}"}
    for count in (1, 2, 3):
        found |= {f"<{' '.join(before[:count])}", f">{' '.join(after[:count])}"}
    marked = "-" * bool(negator)
    return found | {f"-{negator}", f"{marked}<<{before[0]}", f"{marked}>>{after[0]}"}


def _negates(word: str) -> bool:
    return word.endswith(("n't", "not", "never"))


def _negated(words: Sequence[str]) -> list[str]:
    """The "skip" of "don't skip" is another word than a plain "skip"."""
    negators = [place for place, word in enumerate(words) if _negates(word)]
    return [
        f"-{word}" if word[0] != "<" and any(0 < place - n <= _NEGATED for n in negators) else word
        for place, word in enumerate(words)
    ]


def _clause(words: Sequence[str], blank: str) -> Iterator[str]:
    """As far as the next mention of the same sort."""
    for word in words:
        if word in (blank, "|"):
            return
        yield word
