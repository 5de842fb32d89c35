"""A short run of the random player that needs no browser. `make soak` is the long one."""

import pytest

from tests.helpers.soak.headless import EVERYDAY, MISHAPS, Monkey
from tests.helpers.soak.party import Party
from wellplayed_engine.log import replay
from wellplayed_engine.packs import Option
from wellplayed_pwa.storage.games import SavedGames


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(len(MISHAPS)))
def test_a_random_player_meets_no_error_dead_end_or_lost_event(seed):
    monkey = Monkey(seed, EVERYDAY | MISHAPS[seed]).run(600)
    assert len(monkey.screens) > 10


@pytest.mark.slow
def test_random_players_in_a_room_end_up_seeing_what_the_server_holds(tmp_path):
    assert Party(0, tmp_path / "rooms.db").run(80).done["room checked"]


def test_the_random_player_would_notice_a_move_that_was_shown_and_not_stored(monkeypatch):
    monkey = Monkey(0, {"play": 1})
    monkey.tab.start("years")

    async def forget(self, game, entries, *unstored):
        game.position = replay(game.position, entries)

    monkeypatch.setattr(SavedGames, "append", forget)
    with pytest.raises(AssertionError, match="has lost an event"):
        monkey.run(1)


def test_the_random_player_would_notice_a_food_that_breaks_a_diet(monkeypatch):
    assert Monkey(0, {"play_a_diet": 1}).run(6).done["diet checked"] > 2
    monkeypatch.setattr(Option, "suits", lambda food, diet: food.verdict(diet) is not False)
    with pytest.raises(AssertionError, match=" dealt "):
        Monkey(0, {"play_a_diet": 1}).run(20)
