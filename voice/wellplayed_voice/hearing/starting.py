"""Choosing a game and its settings, which one sentence may do: "a ten minute seated workout"."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from wellplayed_engine.games import GAMES
from wellplayed_engine.prose import listed
from wellplayed_voice.hearing.classifier import Sentence, classifier
from wellplayed_voice.hearing.mentions import Lexicon, Mention, Term
from wellplayed_voice.hearing.outcomes import AppCommand, Do, Verdict
from wellplayed_voice.hearing.words import WORDS, spelled, words_of
from wellplayed_voice.numbers import spoken_number

_WANTED = 0.3
_MOST_SEATS_SAID = 12
_TOO_PLAIN = {"any", "all", "on", "off", "none", "usual", "yes", "no", "auto"}
"""Answers that mean nothing without their question."""


@dataclass(frozen=True)
class Setting:
    """One answer to one of a set-up's questions, with the words that the screen shows."""

    game: str
    field: str
    value: str
    question: str = ""
    answer: str = ""
    several: bool = False
    """Its question takes more answers than one."""

    @property
    def words(self) -> str:
        """For saying it back: "10 minutes", "seated"."""
        question, answer = self.question.lower(), self.answer.lower()
        if answer.isdigit():
            return f"{answer} {question}"
        return f"{question}: {answer}" if answer in _TOO_PLAIN or answer[0].isdigit() else answer


@dataclass(frozen=True)
class Start:
    """The value of the AppCommands "play" and "set_up"."""

    game: str
    settings: tuple[Setting, ...] = ()
    """The fields "people", "teams" and "computers" count seats."""
    names: tuple[str, ...] = ()
    unmet: str = ""
    """What was asked for, and cannot be had."""
    page: str = ""
    """The path of another way in, such as a daily game's."""


@dataclass(frozen=True)
class SeatChange:
    """The value of the AppCommand "seats"."""

    game: str
    adding: bool
    kind: str
    name: str = ""


@dataclass(frozen=True, eq=False)
class Catalogue:
    """The games, and all that can be set in them."""

    settings: Sequence[Setting] = ()

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        names = (Term(name, "name", name) for name in classifier().first_names)
        return (*game_terms(), *setting_terms(self.settings), *names)


def setting_terms(settings: Sequence[Setting]) -> Iterator[Term]:
    """By the words on their buttons, and by those in each game's words.toml."""
    for each in settings:
        question, answer = (" ".join(spelled(text)) for text in (each.question, each.answer))
        ways = [f"{answer} {question}", f"{answer} {question.removesuffix('s')}"]
        if not each.answer.isdigit():
            ways += [f"{question} {answer}", f"{answer} of {question}"]
            ways += [answer] * (answer not in _TOO_PLAIN)
            ways += [question] * (answer == "on" and " " in question)
        ways += [answer.removesuffix("s")] * answer.endswith(("minutes", "seconds"))
        ways += words_of(each.game).settings.get(f"{each.field}={each.value}", ())
        yield from (Term(way, "setting", each) for way in dict.fromkeys(ways))
    for game in GAMES:
        yield from (Term(way, "setting", Setting(game, "", way)) for way in words_of(game).lacks)
    yield from _seat_terms()


def game_terms() -> Iterator[Term]:
    for game in GAMES:
        for page, ways in {"": words_of(game).called, **words_of(game).pages}.items():
            yield from (Term(way, "game", (game, page)) for way in ways)


def game_in(sentence: Sentence) -> tuple[str, str]:
    """The game that is most wanted, and its page. A page says more than the bare game does."""
    named = sorted(sentence.mentions("game"), key=sentence.wanted.__getitem__, reverse=True)
    ways: list[tuple[str, str]] = [each.values[0] for each in named]
    return max((way for way in ways if way[0] == ways[0][0]), key=lambda w: w[1], default=("", ""))


def starting(kind: str, sentence: Sentence, catalogue: Catalogue, editing: str) -> list[Verdict]:
    """`kind` is "play" or "set_up". `editing` is the game whose set-up is showing, if one is."""
    game, page = game_in(sentence)
    said = [each for each in sentence.mentions("setting") if sentence.wanted[each] > _WANTED]
    if not (game := game or editing or _only_game_with(said)):
        return []
    settings: dict[tuple[str, str], Setting] = {}
    unmet = [*_unknown_words(sentence)]
    answered = {each.field for mention in said for each in mention.values}
    old = classifier().taken_back(sentence)
    # A number outranks a word for one, in "a quick five minute workout".
    for mention in sorted(sentence.mentions("setting", "number"), key=partial(_counts, sentence)):
        corrects = 0 < old.stop <= mention.start  # "Twenty minutes. Actually, make it fifteen."
        fitting = _fitting(mention, sentence, catalogue, game, bare=corrects or game == editing)
        if mention.kind == "setting" and mention not in said and not _bans(mention, sentence):
            if any(each.field in answered and not each.several for each in fitting):
                continue  # As in "seated, not standing".
            fitting = _opposites(fitting, catalogue)
            unmet += [f"without {sentence.text_of(mention)}"] * (not fitting)
        elif not fitting and (mention.kind == "setting" or _unit_of(mention, sentence)):
            unmet.append(f"{sentence.text_of(mention)} {_unit_of(mention, sentence)}".strip())
        for each in fitting[:1]:
            settings[each.field, each.value if each.several else ""] = each
    names = names_in(sentence)
    if kind == "set_up" and game == editing and not (settings or unmet or names):
        return []
    order = [each.field for each in catalogue.settings if each.game == game]
    ordered = sorted(settings.values(), key=lambda each: [*order, each.field].index(each.field))
    start = Start(game, tuple(ordered), names, listed(unmet), page)
    return [Do(AppCommand(kind, start), f"{kind.replace('_', ' ')} {GAMES[game].title}")]


def names_in(sentence: Sentence) -> tuple[str, ...]:
    """First names, unless one only begins the sentence, to call somebody."""
    names = (each.values[0] for each in sentence.mentions("name") if each.start)
    return tuple(name.title() for name in names if isinstance(name, str))


def is_under_age(sentence: Sentence) -> bool:
    """Being "over eighteen" does not show that somebody is 21."""
    return any(13 < each.values[0] < 21 for each in sentence.mentions("number"))


def _fitting(
    mention: Mention, sentence: Sentence, catalogue: Catalogue, game: str, *, bare: bool
) -> list[Setting]:
    if mention.kind == "setting":
        return [each for each in mention.values if each.game in (game, "") and each.field]
    # A number answers a question of numbers: "twenty", or "twenty easy minutes".
    number, unit = str(mention.values[0]), _unit_of(mention, sentence)
    own = [each for each in catalogue.settings if (each.game, each.answer) == (game, number)]
    if unit:
        return [each for each in own if each.question.lower().startswith(unit)]
    return own if bare and sentence.wanted[mention] > _WANTED else []


def _unit_of(mention: Mention, sentence: Sentence) -> str:
    after = sentence.words[mention.end : mention.end + 3] if mention.kind == "number" else ()
    return next((word for word in after if word.startswith(("second", "minute", "hour"))), "")


def _counts(sentence: Sentence, mention: Mention) -> bool:
    return bool(Lexicon().find(sentence.words[mention.start : mention.end]))


def _bans(mention: Mention, sentence: Sentence) -> bool:
    """Whether its words are for what the setting rules out: "jumps" is, but "standing" is not."""
    first = sentence.words[mention.start]
    return any(each.answer.startswith("No ") and each.value != first for each in mention.values)


def _opposites(unwanted: Sequence[Setting], catalogue: Catalogue) -> list[Setting]:
    """Refusing one of two answers asks for the other."""
    for each in unwanted[:1]:
        same = (s for s in catalogue.settings if (s.game, s.field) == (each.game, each.field))
        if len(others := [other for other in same if other != each]) == 1:
            return others
    return []


def _only_game_with(said: Sequence[Mention]) -> str:
    games = set(GAMES)
    for mention in said:
        games &= {each.game for each in mention.values if each.game} or games
    return games.pop() if len(games) == 1 else ""


def _unknown_words(sentence: Sentence) -> Iterator[str]:
    """A word of no example, just where a setting would stand: "a kayaking workout"."""
    taken = {place for each in sentence.wanted for place in range(each.start, each.end)}
    games = {each.start for each in sentence.mentions("game")}
    for place, word in enumerate(sentence.words):
        as_a_setting = place + 1 in games and sentence.words[place - 1] in ("a", "an")
        as_a_setting |= place > 0 and sentence.words[place - 1] in ("with", "without", "no")
        if as_a_setting and place not in taken and word not in classifier().known:
            yield word


def _seat_terms() -> Iterator[Term]:
    counts: dict[tuple[str, int], list[str]] = {("people", 1): [*WORDS.alone]}
    counts["computers", 1] = [*WORDS.against_the_computer]
    for count in range(2, _MOST_SEATS_SAID + 1):
        nouns: Mapping[str, Sequence[str]] = {
            "people": ("players", "player", "people", "of us"),
            "teams": ("teams",),
            "computers": ("computers", "computer players", "bots"),
        }
        counts |= {(f, count): [f"{spoken_number(count)} {n}" for n in nouns[f]] for f in nouns}
    for (field, count), ways in counts.items():
        yield from (Term(way, "setting", Setting("", field, str(count))) for way in ways)
