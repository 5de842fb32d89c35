"""A challenge: a finished game's deal, dice and stack order, small enough for a QR code."""

from dataclasses import dataclass, replace

from wellplayed_engine.errors import BadSetup
from wellplayed_engine.games import Setup
from wellplayed_engine.links import packed, unpacked
from wellplayed_engine.log import Position
from wellplayed_engine.match import edition_of, pack_for
from wellplayed_engine.packs.model import Pack, card_key
from wellplayed_engine.packs.shipped import EDITION
from wellplayed_engine.saves import BEGUN_ELSEWHERE, Save
from wellplayed_engine.seats import MAX_NAME_LENGTH
from wellplayed_engine.serialization import Malformed, from_data, to_data
from wellplayed_engine.text import tidy

FORMAT = 1
MAX_BYTES = 20_000


@dataclass(frozen=True)
class ChallengeScore:
    """How one seat did, as its game's `challenge_score` has it."""

    name: str
    score: int
    to_go: int = 0


@dataclass(frozen=True)
class Challenge:
    setup: Setup
    seed: str
    scores: tuple[ChallengeScore, ...]
    edition: int = EDITION

    @property
    def pack(self) -> Pack:
        return pack_for(self.setup, edition=self.edition)

    @classmethod
    def after(cls, save: Save, position: Position) -> "Challenge | None":
        """None unless the game is over, and another device could deal it again."""
        setup = save.setup
        own_seed = not save.seed.startswith(BEGUN_ELSEWHERE)
        repeatable = own_seed and position.state.can_challenge
        if not (position.state.over and repeatable and (edition := edition_of(setup, save.pack))):
            return None
        seats = tuple(
            replace(seat, name=seat.name if seat.computer else f"Player {number}", members=())
            for number, seat in enumerate(setup.seats, 1)
        )
        try:
            return cls(replace(setup, seats=seats), save.seed, scores(position), edition)
        except BadSetup:  # A computer player already has one of those names.
            return cls(setup, save.seed, scores(position), edition)

    def encode(self) -> str:
        """URL-safe text. Cards seen lately go by their number in the pack, to keep it short."""
        setup, keys = to_data(self.setup), _card_keys(self.pack)
        recent = [keys.index(key) for key in setup["settings"].pop("recent", ()) if key in keys]
        return packed([FORMAT, setup, self.seed, self.pack.digest[:8], recent, self.scores])

    @classmethod
    def decode(cls, code: str) -> "Challenge":
        match unpacked(code, MAX_BYTES):
            case [int(version), *_] if version > FORMAT:
                raise Malformed("it comes from a newer version of Well Played")
            case [_, dict(data), str(seed), str(digest), numbers, _]:
                setup = Setup.from_data(data)
                if not (edition := edition_of(setup, digest)):
                    raise Malformed("its cards are from a newer version, so update this phone")
                recent = from_data(tuple[int, ...], numbers, "recent")
                return cls(_with_recent(setup, recent, edition), seed, scores_in(code), edition)
        raise Malformed("it is not a challenge")


def scores(position: Position) -> tuple[ChallengeScore, ...]:
    seats, score = position.state.seats, position.state.challenge_score
    return tuple(ChallengeScore(seat.name, *score(number)) for number, seat in enumerate(seats))


def scores_in(code: str) -> tuple[ChallengeScore, ...]:
    """The results in a link. They still read after the built-in cards have changed."""
    match unpacked(code, MAX_BYTES):
        case [*_, [_, *_] as results]:
            read = from_data(tuple[ChallengeScore, ...], results, "results")
            return tuple(replace(score, name=tidy(score.name)[:MAX_NAME_LENGTH]) for score in read)
    raise Malformed("it is not a challenge")


def _card_keys(pack: Pack) -> list[str]:
    return [card_key(card.stack, card.id) for card in pack.cards]


def _with_recent(setup: Setup, numbers: tuple[int, ...], edition: int) -> Setup:
    if not hasattr(setup.settings, "recent"):
        return setup
    keys = _card_keys(pack_for(setup, edition=edition))
    recent = tuple(keys[number] for number in numbers if 0 <= number < len(keys))
    return replace(setup, settings=replace(setup.settings, recent=recent))
