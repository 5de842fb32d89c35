"""What one utterance most likely meant, given how ready the app is to hear it."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from wellplayed_voice.hearing.classifier import Sentence, classifier
from wellplayed_voice.hearing.intents import INTENTS, SELECTING
from wellplayed_voice.hearing.menu import Menu
from wellplayed_voice.hearing.outcomes import Do, Meaning, Say, Verdict
from wellplayed_voice.hearing.utterance import Utterance, Word
from wellplayed_voice.hearing.words import WORDS

Resolver = Callable[[str, Sentence], list[Verdict]]
"""What a sentence comes to if it has that intent. Several things are rivals."""


@dataclass(frozen=True)
class Attention:
    """How sure the classifier must be, in its shares; and then Vosk."""

    talk: float
    """The weight of the chance that this is mere talk."""
    share: float
    share_to_ask: float
    to_act: float
    to_act_finally: float
    to_ask: float
    presuming: bool = True
    """Speech is taken to be meant for the app."""


DUE = Attention(0.8, share=0.55, share_to_ask=0.3, to_act=0.45, to_act_finally=0.5, to_ask=0.25)
INVITED = replace(DUE, to_act=0.5, to_act_finally=0.52, to_ask=0.4)
REPEATED = replace(INVITED, talk=1, share=0.6, share_to_ask=0.6)
"""Saying it twice removes doubt about the words, but not about what they mean."""
IDLE = replace(REPEATED, to_act=0.62, to_act_finally=0.65, to_ask=0.55, presuming=False)

_NOT_OFFERED, _REFUSED = 0.15, 0.4
"""The weights of an intent that the screen does not offer, and of one that it must refuse."""
# Chances: of an intent not worth resolving; of a wanted mention; of what follows a fresh start.
_UNLIKELY, _WANTED, _SURE_OF_THE_REST = 0.01, 0.2, 0.85
# Unasked: what each doubtful word and a doubtful meaning cost; and how clear an answer must be.
_PER_WORD, _PER_MEANING, _EACH_WORD = 0.2, 0.6, 0.8
_NO_MOVE, _CAUTION = ("refuse", "about", "wonder", "hesitate"), 1.5
"""These are how a sentence names a move without making it, so they count for more."""
_ANSWERED = ("question", "help", "rules", "best", "games", "last_result", "repeat")
# Seconds. The easier a sentence is to say by accident, the more quiet it needs before it.
_QUIET_BEFORE_SEVERAL, _QUIET_BEFORE_ONE = 0.5, 1.3
_LONGEST_UNASKED = 3.6


@dataclass(frozen=True)
class Understanding:
    verdict: Verdict | None = None
    """What it comes to, if that is sure enough."""
    doubtful: list[Do] = field(default_factory=list)
    """Otherwise, what is worth asking about."""
    chances: Mapping[Meaning, float] = field(default_factory=dict)
    intent: str = "talk"
    named: bool = False
    """It has a player's name in it, or the word that stands in for one."""


@dataclass(frozen=True)
class _Reading:
    sentence: Sentence
    intent: str
    verdicts: Sequence[Verdict]
    share: float


def understand(
    said: Utterance,
    menu: Menu,
    resolve: Resolver,
    attention: Attention,
    earlier: Mapping[Meaning, float],
) -> Understanding:
    """`earlier` is what other tries at the same answer have made likely."""
    words, best = _best_reading(said, menu, resolve, attention)
    named = bool(best.sentence.mentions("name"))
    nothing = Understanding(intent=best.intent, named=named)
    rivals = [each for each in best.verdicts if isinstance(each, Do)]
    final = not rivals or menu.is_final(rivals[0].meaning)
    claimed = any(word.text in WORDS.claims for word in words)
    maybe_read_out = final and best.intent in SELECTING and not claimed
    quiet = _QUIET_BEFORE_ONE if len(words) == 1 or maybe_read_out else _QUIET_BEFORE_SEVERAL
    apart = said.quiet_before >= quiet and said.stands_out
    if not best.verdicts or not (apart or attention.presuming or named):
        return nothing

    clarity = _clarity(words, best)
    if not attention.presuming:
        # Other talk is bent to fit the grammar, so it has many doubtful words and no clear meaning.
        doubt = _PER_WORD * sum(1 - word.confidence for word in words)
        doubt += _PER_MEANING * (1 - best.share)
        clarity = (clarity - doubt) * (said.seconds < _LONGEST_UNASKED)
    chances = {do.meaning: clarity * best.share / len(rivals) for do in rivals}
    clarity += max((earlier.get(do.meaning, 0) for do in rivals), default=0)
    needed = attention.to_act_finally if final else attention.to_act
    # An answer looks much like an order at a counter, so unasked, each of its words must be clear.
    unasked = not attention.presuming and any(menu.is_answer(do.meaning) for do in rivals)
    blurred = unasked and any(word.confidence < _EACH_WORD for word in words)
    if clarity >= needed and best.share >= attention.share and len(rivals) < 2 and not blurred:
        return Understanding(best.verdicts[0], [], chances, best.intent, named)
    worth_asking = attention.presuming or not _only_answers(rivals)
    if worth_asking and clarity >= attention.to_ask and best.share >= attention.share_to_ask:
        return Understanding(None, rivals, chances, best.intent, named)
    return nothing


def _best_reading(
    said: Utterance, menu: Menu, resolve: Resolver, attention: Attention
) -> tuple[list[Word], _Reading]:
    """Of all its words, or of those after a fresh start; and which words those are."""

    def readings(words: Sequence[Word]) -> list[_Reading]:
        sentences = classifier().readings([word.text for word in words], menu.lexicon)
        return [_read(each, resolve, attention) for each in sentences]

    words = [word for word in said.words if word.text not in WORDS.asides]
    best = max(whole := readings(words), key=_strength)
    chosen = best.intent in SELECTING and best.verdicts and best.share >= attention.share
    if not chosen and (old := classifier().taken_back(whole[0].sentence)):
        rest = [*words[: old.start], *words[old.stop :]]
        fresh = max(readings(rest), key=_strength)
        if fresh.share >= _SURE_OF_THE_REST and _asks_for_something(fresh):
            return rest, fresh
    return words, best


def _read(sentence: Sentence, resolve: Resolver, attention: Attention) -> _Reading:
    """Intents that come to the same thing on this screen add their chances together."""
    weights: dict[object, float] = defaultdict(float)
    first: dict[object, tuple[str, Sequence[Verdict]]] = {}
    for intent, chance in sorted(_chances(sentence).items(), key=lambda item: -item[1]):
        verdicts = tuple(resolve(intent, sentence)) if chance > _UNLIKELY else ()
        if intent == "talk":
            chance *= attention.talk
        elif intent in _NO_MOVE:
            chance *= _CAUTION
        elif not verdicts or isinstance(verdicts[0], Say):
            chance *= _REFUSED if verdicts else _NOT_OFFERED
        key = tuple(each.meaning if isinstance(each, Do) else each for each in verdicts) or intent
        weights[key] += chance
        first.setdefault(key, (intent, verdicts))
    best = max(weights, key=weights.__getitem__)
    # Of several questions, any answer is better than none.
    alike = [each for each in first if _only_answers(first[each][1])]
    weight = sum(weights[each] for each in alike) if best in alike else weights[best]
    return _Reading(sentence, *first[best], weight / sum(weights.values()))


def _asks_for_something(reading: _Reading) -> bool:
    """A remark after a refusal, such as "I'm fine", must not pass for a yes."""
    return bool(reading.verdicts) and not INTENTS[reading.intent].casual


def _only_answers(verdicts: Sequence[Verdict]) -> bool:
    return any(isinstance(each, Do) and each.meaning.type in _ANSWERED for each in verdicts)


def _chances(sentence: Sentence) -> Mapping[str, float]:
    focus = sentence.focus
    if focus and focus.kind == "button" and focus.end - focus.start == len(sentence.words):
        return {"select": 1}  # The very words on a button press it, whatever else they could mean.
    if not focus or sentence.wanted[focus] > _WANTED:
        return sentence.intents
    # Both models must agree before something is taken.
    doubted = {intent: sentence.intents.get(intent, 0) * _NOT_OFFERED for intent in SELECTING}
    return {**sentence.intents, **doubted}


def _strength(reading: _Reading) -> float:
    """Of two ways to read a sentence, the one that comes to something has the edge."""
    return reading.share * (1 if reading.verdicts else 0.9)


def _clarity(words: Sequence[Word], reading: _Reading) -> float:
    """How sure Vosk is of the words that matter."""
    if reading.intent in SELECTING and (focus := reading.sentence.focus):
        return min(word.confidence for word in words[focus.start : focus.end])
    return fmean(word.confidence for word in words) if words else 0
