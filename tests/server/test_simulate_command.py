import json
import re
from collections import Counter
from statistics import median

import pytest
from click.testing import CliRunner

from tests.engine.tables import PACK
from wellplayed_engine.packs import Pack, to_csv
from wellplayed_server.cli import main


def simulate(words, *more):
    return CliRunner().invoke(main, ["simulate", *words.split(), *map(str, more)])


def report(words, *more):
    return json.loads(simulate(words, *more, "--json").stdout)


def test_it_prints_each_seats_wins_and_the_averages():
    lines = simulate("years --players 3 --games 4 --levels 3,1").output.splitlines()
    assert [line.split(":")[0].strip() for line in lines] == [
        *("Healthy Years", "seat 1, level 3", "seat 2, level 1", "seat 3, level 1"),
        *("mean calls", "mean pauses", "mean rolls"),
    ]


def test_a_seed_gives_the_same_report_and_another_seed_another():
    first, again, other = (report(f"calories --games 5 --seed {seed}") for seed in (1, 1, 2))
    assert first == again
    assert first["means"] != other["means"]
    assert sum(first["wins"]) == 5


def test_it_plays_a_pack_from_a_file(tmp_path):
    file = tmp_path / "small.csv"
    file.write_bytes(to_csv(Pack("small", PACK.cards)).encode())
    means = report("calories --games 20 --levels 3 --pack", file)["means"]
    assert means["total"] < 100 * means["cards"], "the lightest food in this pack is 100"


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("calories --players 5", "takes 2 to 4 players"),
        ("years --games 0", "--games"),
        ("years --levels 4", "each level is 0, 1, 2 or 3"),
        ("years --players 2 --levels 1,2,3", "only 2 seats"),
        ("calories --pack habits", "has nothing for Caloric Consequences"),
        ("years --pack everyday", "has nothing for Healthy Years"),
        ("calories --pack no-such-pack", "not a built-in pack"),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_reason(words, reason):
    result = simulate(words)
    assert result.exit_code != 0
    assert reason in result.stderr


@pytest.mark.parametrize(("words", "most"), [("years --sprint", 300), ("calories", 800)])
def test_a_transcript_is_short_and_does_not_repeat_itself(words, most):
    games = [simulate(f"{words} --transcript --seed {seed}").stdout for seed in range(3)]
    assert median(len(game.split()) for game in games) <= most
    for game in games:
        sentences = Counter(re.split(r"(?<=[.!?])\s", game))
        assert [each for each, n in sentences.items() if n > 2 and len(each.split()) > 3] == []
        assert re.search("wins?!", game)
    assert simulate(f"{words} --transcript --seed 0").stdout == games[0] != games[1]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("calories --transcript --sprint", "has no sprint"),
        ("years --sprint", "goes with --transcript"),
        ("years --transcript --json", "takes only"),
    ],
)
def test_options_that_do_not_go_together_are_named(words, reason):
    assert reason in simulate(words).stderr
