"""Whatever a link holds, it is refused in words or gives a game that starts."""

import base64
import json
import random
import zlib
from collections import Counter

import pytest

from tests.helpers.damage import damage
from wellplayed_engine import Match, Refused, Seat, Setup
from wellplayed_engine.challenge import MAX_BYTES, Challenge, ChallengeScore
from wellplayed_engine.games import GAMES
from wellplayed_engine.serialization import Malformed

SEATS, SCORES = (Seat("Ana"), Seat("Sam")), (ChallengeScore("Ana", 9), ChallengeScore("Sam", 7))
CODES = [Challenge(Setup(game, SEATS), "seed", SCORES).encode() for game in GAMES]


def packed(text):
    return base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()


def unpacked(code):
    return zlib.decompress(base64.urlsafe_b64decode(code + "==")).decode()


def damaged_link(chance):
    code = chance.choice(CODES)
    if chance.random() < 0.8:
        return packed(json.dumps(damage(json.loads(unpacked(code)), chance)))
    at = chance.randrange(len(code))
    return code[:at] + chance.choice(["", "A", "=", "%", "é", " ", "\ud800"]) + code[at + 1 :]


def outcome(code):
    try:
        challenge = Challenge.decode(code)
    except Malformed as reason:
        return "refused" if str(reason).encode() else "refused without a word"
    assert Challenge.decode(challenge.encode()) == challenge
    assert [score.name.encode() for score in challenge.scores] != []
    try:
        Match(challenge.setup, challenge.seed)
    except Refused:
        return "refused"
    return "played"


def test_a_damaged_link_is_refused_or_played():
    outcomes = Counter(outcome(damaged_link(random.Random(seed))) for seed in range(400))
    assert outcomes.keys() == {"played", "refused"}


def test_the_limit_allows_just_what_it_says_and_is_named():
    text = unpacked(CODES[0])
    assert Challenge.decode(packed(text.ljust(MAX_BYTES))).scores == SCORES
    with pytest.raises(Malformed, match="more than 20,000 bytes, which is the limit"):
        Challenge.decode(packed(text.ljust(MAX_BYTES + 1)))
