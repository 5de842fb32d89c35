"""What one utterance most likely meant, given how ready the app is to hear it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field

from wellplayed_engine import Command
from wellplayed_voice.hearing import odds
from wellplayed_voice.hearing.menu import Menu
from wellplayed_voice.hearing.outcomes import Do, Meaning, Outcome, Say
from wellplayed_voice.hearing.phrasebook import Phrase
from wellplayed_voice.hearing.phrases import WORDS
from wellplayed_voice.hearing.reading import Reading, read
from wellplayed_voice.hearing.two_readings import Utterance

Resolver = Callable[[Iterable[Phrase]], list[Outcome]]
"""What some words come to: the things that they could do, or else the reason for a refusal."""


@dataclass(frozen=True)
class Attention:
    """The chance that an answer needs, and the confidence that any other phrase needs."""

    to_act: float
    to_act_finally: float
    to_ask: float
    to_believe: float
    presuming: bool = True
    """Speech is taken to be meant for the app."""


DUE = Attention(0.45, 0.6, 0.15, 0.45)
INVITED = Attention(0.6, 0.7, 0.4, 0.55)
IDLE = Attention(0.8, 0.8, 0.6, 0.85, presuming=False)

_PLAIN = 0.8
"""The confidence at which words that are no awaited answer outweigh any guess."""
# Seconds. The easier a phrase is to say by accident, the more quiet it needs before it.
_QUIET_BEFORE_SEVERAL, _QUIET_BEFORE_ONE = 0.5, 1.3
_SHORT = 1.6
# In words. People give reasons: "it's cheat day, so pancakes".
_SENTENCE, _SPARE_IN_A_SENTENCE = 4, 3


@dataclass(frozen=True)
class Understanding:
    outcome: Outcome | None = None
    """What it comes to, if that is sure enough."""
    doubtful: list[Do] = field(default_factory=list)
    """Otherwise, what is worth asking about. With an outcome, what it may have been instead."""
    chances: Mapping[Meaning, float] = field(default_factory=dict)


def answers_of(menu: Menu, resolve: Resolver) -> dict[Do, list[str]]:
    """What may be guessed at, with the ways to say each."""
    found: dict[Do, list[str]] = {}
    for text, phrases in menu.book.answers.items():
        for verdict in resolve(phrases)[:1]:
            if isinstance(verdict, Do):
                found.setdefault(verdict, []).append(text)
    return found


def understand(
    said: Utterance,
    wide: Reading,
    menu: Menu,
    resolve: Resolver,
    attention: Attention,
    earlier: Mapping[Meaning, float],
) -> Understanding:
    phrases = [phrase for phrase in wide.phrases if _counts(phrase, said, wide, attention)]
    verdicts = resolve(phrases)
    if not verdicts and not _worth_a_guess(said, wide, menu, attention):
        return Understanding()
    plain = verdicts[0] if verdicts else None
    rivals = [each for each in verdicts[1:] if isinstance(each, Do)]
    if isinstance(plain, Do) and rivals and not attention.presuming:
        return Understanding(None, [plain, *rivals] if wide.confidence >= _PLAIN else [])

    answers = answers_of(menu, resolve)
    if not wide.claimed:
        answers = _without_claims(answers, menu)
    evidence = odds.signs(answers, said, wide, read(menu.book, said.tight))
    chances = odds.chances(evidence, {do: earlier.get(do.meaning, 0) for do in answers})
    by_meaning = {do.meaning: chance for do, chance in chances.items()}
    ranked = [do for do in chances if attention.presuming or plain in (do, None)]
    best = chances[ranked[0]] if ranked else 0

    # Words that the tight grammar lacks are believed if they are surer than its guess is.
    ways = answers.get(plain, ()) if isinstance(plain, Do) and not wide.name else ()
    guessable = any(phrase.text in ways for phrase in phrases)
    sureness = wide.confidence if attention.presuming else min(wide.confidence, said.clarity)
    if plain and not guessable and sureness >= max(attention.to_believe, min(best, _PLAIN)):
        return Understanding(plain, rivals)
    if guessable and wide.confidence >= _PLAIN and _is_unmistakable(said, wide):
        return Understanding(plain, rivals, by_meaning)
    if ranked and best >= _needed(ranked[0], menu, attention) and (attention.presuming or plain):
        likely = [do for do in ranked[1:2] if chances[do] > (1 - best) / 2]
        return Understanding(ranked[0], (ranked[0] == plain and rivals) or likely, by_meaning)
    likeliest = [do for do in ranked[:2] if chances[do] >= attention.to_ask / 2]
    return Understanding(None, likeliest if best >= attention.to_ask else [], by_meaning)


def resolver(menu: Menu, seat: int | None, ruled_out: Collection[Meaning]) -> Resolver:
    judged: dict[Meaning, Outcome | None] = {}

    def resolve(phrases: Iterable[Phrase]) -> list[Outcome]:
        allowed: list[Do] = []
        reasons: list[Outcome] = []
        for phrase in phrases:
            if phrase.meaning not in judged:
                another = phrase.meaning.type == "auto" and ruled_out and seat is None
                offer = menu.offer(ruled_out.__contains__) if another else None
                judged[phrase.meaning] = offer or menu.judge(phrase.meaning, seat)
            match judged[phrase.meaning]:
                case Do() as do if do.meaning not in ruled_out and do not in allowed:
                    allowed.append(do)
                case Say() as reason if phrase.kind != "casual":
                    reasons.append(reason)
        kind = allowed[0].meaning.type if allowed else ""
        return [do for do in allowed if do.meaning.type == kind] or reasons[:1]

    return resolve


def _needed(do: Do, menu: Menu, attention: Attention) -> float:
    return attention.to_act_finally if menu.is_final(do.meaning) else attention.to_act


def _is_a_sentence(said: Utterance) -> bool:
    """And a clear one, unlike the words that are made of a noise."""
    return len(said.wide) >= _SENTENCE and said.clarity >= _PLAIN


def _is_unmistakable(said: Utterance, wide: Reading) -> bool:
    """Any sentence may hold a number, so a bare one needs a claim or a change of mind."""
    if len(wide.keys) > 1:
        return not wide.strays or wide.ends_there or _is_a_sentence(said)
    meant = wide.claimed or any(word.text in WORDS.corrections for word in said.wide[-2:])
    bare_number = wide.keys[0].text in WORDS.numbers and not meant
    return _is_a_sentence(said) and wide.ends_there and not bare_number


def _counts(phrase: Phrase, said: Utterance, wide: Reading, attention: Attention) -> bool:
    if phrase.needs_claim and not wide.claimed:
        return False
    if attention.presuming:
        telling = len(phrase.keys) > 1 or (phrase.kind != "casual" and wide.ends_there)
        spare = _SPARE_IN_A_SENTENCE if telling and _is_a_sentence(said) else 0
        return len(wide.strays) < 2 * wide.weight + spare
    if phrase.kind == "casual" or not wide.stands_alone:
        return False
    bare = len(said.wide) == 1 or (
        isinstance(phrase.meaning, Command) and phrase.meaning.type == "choose"
    )
    quiet = _QUIET_BEFORE_ONE if bare else _QUIET_BEFORE_SEVERAL
    return wide.claimed or said.quiet_before >= quiet


def _worth_a_guess(said: Utterance, wide: Reading, menu: Menu, attention: Attention) -> bool:
    """Long after a question, a short remark by itself may still be asked about."""
    if attention.presuming:
        return wide.claimed or not any(phrase.needs_claim for phrase in wide.phrases)
    alone = said.quiet_before >= _QUIET_BEFORE_ONE and said.seconds <= _SHORT
    return menu.due and alone and not wide.phrases and len(said.wide) <= len(said.tight)


def _without_claims(answers: dict[Do, list[str]], menu: Menu) -> dict[Do, list[str]]:
    return {
        do: texts
        for do, texts in answers.items()
        if not any(phrase.needs_claim for phrase in menu.book.answers[texts[0]])
    }
