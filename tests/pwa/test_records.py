"""The records on Home, with a result and in full, as games come and go."""

import re
from unittest import mock

from tests.pwa.planning import backup_of, restore
from tests.pwa.player import Player, run
from wellplayed_engine.log import replay
from wellplayed_pwa.storage import games
from wellplayed_pwa.storage.games import SavedGames


def picking(player, choose):
    """Ana takes the option whose calories `choose` picks, and Ben the heaviest."""

    def pick(buttons):
        state = player.state
        if state.phase != "card":
            return buttons[-1]
        options = player.table.pack.stacks[state.card.stack][state.card.id].options
        calories = [options[offer.row].calories for offer in state.card.options]
        return buttons[calories.index((max if state.active else choose)(calories))]

    return player.finish(pick=pick)


def second_heaviest(calories):
    return sorted(calories)[-2]


def two_wins_for_ana():
    player = Player(today="2027-01-15").visit("/new/calories").tap("Remove Robin")
    player.tap("Add a person").fill("name-0", "Ana").fill("name-1", "Ben")
    player.choose("mode", "cards").tap("More options").choose("scoring", "choice").tap("Start$")
    assert "New best" not in picking(player, second_heaviest).text
    return picking(player.tap("Play again"), min)


def test_a_new_best_is_marked_and_the_tally_is_on_home():
    player = two_wins_for_ana()
    assert "Best choice score with cards only: +0 calories Ana New best" in player.text
    assert "Ana leads Ben 2–0" in player.text
    assert "How often Ben picks best Breakfast 0 of 2" in player.tap("Records").text
    assert "Ana leads Ben 2–0" in player.visit("/").text


def test_deleting_a_game_takes_it_out_and_a_backup_brings_it_back():
    player = two_wins_for_ana()
    backup, before = backup_of(player), player.visit("/records").text
    player.visit("/games").tap("Delete game 1").tap("^Delete")
    assert "Ana leads Ben 1–0" in player.visit("/").text
    assert "+0 calories" not in player.visit("/records").text
    assert restore(player, backup).visit("/records").text == before


def test_many_games_are_counted_with_progress_and_only_once():
    player = two_wins_for_ana()
    saved = player.app.parts[SavedGames]
    save, pack = run(saved.whole(player.table.id))
    for _ in range(60):
        run(saved.add(save, pack))
    assert "Ana leads Ben 62–0" in player.visit("/records").text
    assert [round(each["share"], 1) for each in player.ahead][:3] == [0, 0.3, 0.6]
    with mock.patch.object(games, "replay", wraps=replay) as replays:
        player = player.reloaded().visit("/games").tap("Delete game 1").tap("^Delete")
        assert "Ana leads Ben 61–0" in player.visit("/").text
    assert not replays.called


def test_home_does_not_wait_for_a_long_count_and_the_records_screen_does(monkeypatch):
    monkeypatch.setattr("wellplayed_pwa.storage.recordbook._REPLAYS_UNASKED", 1)
    played = two_wins_for_ana().store.items
    player = Player()
    player.store.items |= {key: played[key] for key in played if "result" not in key}
    del player.store.items["recordbook"]
    assert "Ana leads" not in player.visit("/").text
    assert "Ana leads Ben 2–0" in player.visit("/records").text
    assert "Ana leads Ben 2–0" in player.visit("/").text


def test_a_backup_brings_its_records_and_no_game_is_replayed():
    backup = backup_of(two_wins_for_ana())
    with mock.patch.object(games, "replay", wraps=replay) as replays:
        assert "Ana leads Ben 2–0" in restore(Player(), backup).visit("/records").text
    assert not replays.called


def test_damaged_caches_are_worked_out_again():
    player = two_wins_for_ana()
    player.visit("/games").tap("Delete game 1").tap("^Delete").visit("/")
    for key, text in player.store.items.items():
        if key.startswith(("results/", "recordbook")):
            player.store.items[key] = text[:-5]
    assert "Ana leads Ben 1–0" in Player(player.store, **player.device).text


def test_healthy_years_offers_an_even_deal_as_a_rematch():
    player = Player().start("years", sprint=True).finish().tap("Even rematch")
    assert (player.state.settings.even, player.state.settings.sprint) == (True, True)
    assert not player.finish().find("Even rematch")


def test_home_keeps_its_line_after_a_practice():
    player = Player(today="2027-01-15").start("six", names=["Ana", "Ben"])
    player.finish(pick=lambda buttons: buttons[-1]).start("six", names=["Ana"]).finish()
    [best] = re.findall(r"Best: \d of 6", player.visit("/").text)
    assert player.visit("/new/six").tap("Practice").finish().state.settings.practice
    assert best in player.visit("/").text


def test_a_solo_workout_leaves_the_records_empty_and_they_say_so():
    player = Player().start("workout", minutes=5)
    while not player.state.over:
        player.wait()
    assert "No records yet" in player.visit("/records").text
