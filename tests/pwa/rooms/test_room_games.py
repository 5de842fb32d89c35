"""Both games in a room, through the screens of any table."""

import pytest

from tests.pwa.player import run
from tests.pwa.rooms.linked import Linked, lobby, play, sync, table
from tests.voice.listening import Speaker, menu_of
from wellplayed_engine import Chance, Command, due
from wellplayed_pwa.speech.commands import SpokenCommands
from wellplayed_pwa.storage.games import SavedGames
from wellplayed_pwa.tables.rooms import timekeeper
from wellplayed_pwa.tables.rooms.table import REPEATS_IN_FLIGHT
from wellplayed_pwa.tables.session import Session
from wellplayed_voice.hearing.outcomes import Do

pytestmark = pytest.mark.slow


def rolling(api, **settings):
    players = table(api, **settings)
    play(players, until=lambda state: state.phase == "rolling")
    for player in players:
        player.posted.clear()
    return players


def tick_in(player):
    return int(player.page.root["data-tick"])


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("calories", {"mode": "cards"}),
        ("calories", {"die": "real"}),
        ("years", {"sprint": True}),
        ("years", {"sprint": True, "dice": "real"}),
        ("years", {"sprint": True, "dice": "auto", "auto_call": True, "workout": 20}),
    ],
)
def test_two_phones_a_computer_and_a_big_screen_reach_the_same_end(api, game, settings):
    ana, ben = lobby(api, game, **settings)
    screen = Linked(api, opened=f"/watch/{ana.code}").sync()
    assert "Ana" in screen.text
    ana.tap("Add a computer player").sync().tap("Start$")
    sync(ana, ben)

    def watched(state):
        assert not screen.sync().page.buttons[1:], "a big screen has only its way back"
        return state.over

    play([ana, ben], until=watched)
    assert ana.state == ben.state
    winner = ana.state.seats[ana.state.winners[0]].name
    assert all(f"{winner} " in each.text and " win" in each.text for each in (ana, ben, screen))


def test_only_the_host_starts_a_rematch_and_it_takes_everyone(api):
    ana, ben = table(api)
    ana.tap("^Menu").tap("End now")
    sync(ana, ben)
    assert not ben.find("Play again")
    assert "The host can start another game" in ben.text
    menu = menu_of(ben.table, seats=ben.table.seats, now=0)
    assert Speaker(menu).means("play again") == "Only the host can start another game."
    ana.tap("Play again")
    sync(ana, ben)
    assert (ana.state.phase, ben.state.phase) == ("talk", "talk")


@pytest.mark.parametrize("meaning", [Command("undo"), Command("stop")])
def test_a_guest_who_speaks_a_command_of_the_hosts_is_told_so(api, meaning):
    _, ben = table(api)
    run(ben.app.parts[SpokenCommands].obey([Do(meaning, "anything")]))
    assert "Only the host can do that." in ben.report().text
    assert ben.posted == []


def test_the_readers_phone_says_so_and_only_the_player_can_choose(api):
    players = table(api, "calories", ("Ana", "Ben", "Cy"), mode="cards")
    play(players, until=lambda state: state.phase == "card")
    state = players[0].state
    for seat, player in enumerate(players):
        assert ("read this out" in player.text) == (seat == state.reader)
        assert bool(player.moves()) == (seat == state.active)


def test_a_tap_shows_as_sent_until_its_outcome_arrives_and_is_sent_once(api):
    ana, _ = table(api)
    ana.tap("^Next").tap("^Next")
    assert "data-sent" in ana.find("^Next")[0].attributes
    ana.carry(ana.calls.pop())
    assert ana.tap("^Next").posted.count("next") == 1
    assert ana.sync().state.speaker == 1
    assert "data-sent" not in ana.html


def test_two_phones_that_tap_next_together_skip_no_speaker(api):
    ana, ben, _ = table(api, names=("Ana", "Ben", "Cy"))
    sync(ana.tap("^Next"), ben.tap("^Next"))
    assert ana.state.speaker == 1
    assert "The game moved on just before that" in ben.text
    assert ben.tap("^Next").sync().state.speaker == 2


def test_a_late_next_does_not_pass_over_a_later_reveal(api):
    ana, ben = table(api, "calories", mode="cards")
    play([ana, ben], until=lambda state: state.phase == "shown")
    late = ben.tap("^Next").calls.pop()
    ana.tap("^Next").sync()
    play([ana, ben], until=lambda state: state.phase == "shown")
    ben.carry(late)
    assert ana.sync().state.phase == "shown"


def test_a_late_skip_of_the_talk_does_not_start_the_dice(api):
    ana, ben = table(api)
    late = ben.tap("Skip the talk").calls.pop()
    play([ana, ben], until=lambda state: not state.without_target)
    ben.carry(late)
    assert ana.sync().state.phase == "pause"


def test_undo_never_takes_back_a_decision_that_the_host_has_not_seen(api):
    ana, ben = table(api)
    sync(ana.tap("Skip the talk"), ben)
    ana.press(ana.moves()[0]).sync().tap("^Menu").tap("^Undo")
    ben.press(ben.moves()[0]).sync()
    assert ana.sync().state.without_target == ()


def test_rolls_do_not_get_in_the_way_of_undo(api):
    ana, ben = rolling(api)
    ana.tap("^Menu").tap("^Undo")
    ben.press(ben.moves()[0]).sync()
    assert ana.sync().state.phase == "pause"


def test_the_servers_refusal_is_told_to_the_player(api):
    ana, ben = table(api)
    ben.tap("^Pause")
    ana.tap("^Pause").sync()
    assert "The game is already paused." in ben.sync().text


def test_a_move_that_is_never_answered_is_owned_up_to(api):
    ana, _ = table(api)
    ana.online = False
    assert "may not have counted" in ana.tap("^Pause").sync().text


def test_rolls_overlap_on_a_slow_link_and_jump_the_queue(api):
    ana, _ = rolling(api)
    for _ in range(REPEATS_IN_FLIGHT + 3):
        ana.press(ana.moves()[0])
    assert ana.posted == ["roll"] * REPEATS_IN_FLIGHT
    assert {(call["queue"], call["tries"]) for call in ana.calls} == {("", 1)}
    assert "toast" not in ana.sync().html, "drumming is never told off"
    assert ana.state.players[0].rolls == REPEATS_IN_FLIGHT or ana.state.players[0].hit


def test_when_hits_must_be_spotted_each_roll_is_seen_before_the_next(api):
    ana, _ = rolling(api, spot_it=True)
    assert ana.press(ana.moves()[0]).press(ana.moves()[0]).posted == ["roll"]


def test_a_roll_in_flight_at_a_call_still_counts(api):
    ana, ben = rolling(api)
    while not ana.state.players[0].hit:
        ana.time += 0.3
        ana.press(ana.moves()[0]).sync()
    ben.press(ben.moves()[0])
    ana.press(ana.moves()[0]).sync()
    ana.time += 0.3
    assert (ben.sync().state.phase, ben.state.players[1].rolls) == ("pause", 1)


def test_only_the_narrator_ticks_while_it_keeps_time(api):
    players = rolling(api, names=("Ana", "Ben", "Cy"), dice="auto", spot_it=True)
    assert [each.table.narrates for each in players] == [True, False, False]
    for _ in range(5):
        players[0].wait()
        for other in players[1:]:
            other.request("POST", "/tick")
        sync(*players)
    assert [each.posted for each in players] == [["tick"] * 5, [], []]
    assert players[2].state.players[2].rolls == 5


def test_one_tick_is_in_flight_at_a_time_and_none_without_a_connection(api):
    ana, _ = rolling(api, dice="auto", spot_it=True)
    assert "data-tick" not in ana.wait().page.root
    assert ana.request("POST", "/tick").posted == ["tick"]
    ana.online = False
    ana.carry(ana.calls.pop())
    assert tick_in(ana) == timekeeper.REST_AFTER_FAILURE_MS
    assert "data-tick" not in ana.sync().page.root


def test_another_phone_keeps_time_while_the_narrator_is_away(api):
    ana, ben = rolling(api, dice="auto", spot_it=True)
    prompt = ben.state.settings.beat + timekeeper.STAGGER_MS
    patient = prompt + ben.table.position.rules.move("beat").narration_ms
    assert tick_in(ben) == patient
    assert tick_in(ben.wait().sync()) == prompt
    ana.sync().wait().sync()
    assert tick_in(ben.sync()) == patient


def test_a_phone_that_keeps_time_is_not_put_off_by_its_own_rolls(api, monkeypatch):
    monkeypatch.setattr(Chance, "die", lambda *_: 3)  # Two threes miss every first target.
    ana, ben = lobby(api)
    sync(ana.tap("Add a computer player").sync().tap("Start$"), ben)
    play([ana, ben], until=lambda state: state.phase == "rolling")
    waits = []
    for _ in range(5):
        waits.append(tick_in(ben))
        ben.time += (waits[-1] - 50) / 1000
        ben.press(ben.moves()[0]).sync().wait().sync()
    assert ben.state.players[2].rolls == 5
    assert waits[0] > 4000 > 2100 > max(waits[1:])


def test_a_narrator_that_is_known_to_be_away_is_not_waited_for(api):
    _, ben = rolling(api, dice="auto", spot_it=True)
    for _ in range(3):
        ben.time += 10
        ben.sync()
    assert ben.table.tick_at() == due(ben.table.position).at


def test_what_was_missed_is_not_narrated_as_news(api):
    ana, ben = table(api)
    ben.online = False
    ben.sync()
    ana.tap("^Next").sync()
    ben.online = True
    assert (ben.poll().state.speaker, ben.app.parts[Session].news) == (1, [])
    ana.tap("^Pause").sync()
    [news] = ben.poll().app.parts[Session].news
    assert (news.event.type, news.version) == ("paused", ben.table.position.version)


def test_a_game_whose_end_is_undone_is_kept_once_with_its_last_result(api):
    ana, ben = table(api)

    def results(player):
        return [game.version for game in run(player.app.parts[SavedGames].summaries()).values()]

    ana.tap("^Menu").tap("End now").sync()
    assert len(results(ana)) == 1
    assert results(ana.tap("^Undo").sync()) == []
    ana.tap("^Menu").tap("End now").sync()
    assert results(ana) == results(ben.sync()) == [ana.table.position.version]
