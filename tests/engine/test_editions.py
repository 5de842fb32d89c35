"""The deck grows, and what was dealt from an earlier edition is dealt again just the same."""

import json
from pathlib import Path

import pytest

from wellplayed_engine import Match, Save
from wellplayed_engine.challenge import Challenge, scores
from wellplayed_engine.packs import builtin
from wellplayed_engine.packs.shipped import EDITION

FIRST_LINKS = json.loads(
    (Path(__file__).parents[1] / "compatibility/formats/challenges-1.json").read_bytes()
)
DIGESTS = {1: "e6cfbd97e3b5", 2: "6daa1eca9ddd", 3: "eeb22933d677"}


def test_an_edition_never_changes():
    """To mend or add a card, start the next edition."""
    editions = range(1, EDITION + 1)
    assert {each: builtin("everyday", each).digest[:12] for each in editions} == DIGESTS
    habits = [builtin("habits", each).digest[:12] for each in editions]
    assert habits == ["b48705cb90dd", "b48705cb90dd", "316f33c6e091"]


@pytest.mark.parametrize("made", FIRST_LINKS)
def test_a_link_from_the_first_release_deals_the_game_that_it_dealt_then(made):
    challenge = Challenge.decode(made["link"])
    match = Match(challenge.setup, challenge.seed, challenge.pack)
    while not match.position.state.over:
        match.wait()
    assert match.pack.digest == made["pack"]
    assert list(getattr(match.position.state, "drawn", ())) == made["cards"]
    assert scores(match.position) == challenge.scores

    save = Save(match.setup, challenge.seed, match.pack.digest, tuple(match.log))
    assert Challenge.decode(Challenge.after(save, match.position).encode()) == challenge


@pytest.mark.parametrize("edition", [0, EDITION + 1])
def test_an_unknown_edition_is_named(edition):
    with pytest.raises(LookupError, match=f"no edition {edition}"):
        builtin("everyday", edition)
