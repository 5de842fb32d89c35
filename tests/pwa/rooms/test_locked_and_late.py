"""Devices that come to a room late: after it was locked, or after its game ended."""

from tests.pwa.player import run
from tests.pwa.rooms.linked import Linked, lobby, table
from wellplayed_pwa.storage.games import SavedGames
from wellplayed_server.rooms import limits


def test_a_locked_room_turns_a_new_big_screen_away_and_keeps_the_one_it_had(api):
    ana, _ = lobby(api)
    screen = Linked(api, opened=f"/watch/{ana.code}").sync()
    ana.tap("Lock the room").sync()
    assert "Ben" in screen.reloaded().visit(f"/watch/{ana.code}").sync().text
    stranger = Linked(api, opened=f"/watch/{ana.code}").sync()
    assert "That room is locked" in stranger.text
    assert "Ben" not in stranger.text
    ana.tap("Unlock the room").sync()
    assert "Ben" in stranger.tap("Back").visit(f"/watch/{ana.code}").sync().text


def test_a_game_that_ended_while_the_phone_was_closed_has_the_date_of_its_end(api):
    ana, ben = table(api)
    ana.tap("^Menu").tap("End now").sync()
    ended = api.clock.now
    api.clock.now += limits.MINUTE
    ana.tap("Play again").sync()
    api.clock.now += 5 * limits.HOUR
    ben = ben.reloaded().sync()
    [summary] = run(ben.app.parts[SavedGames].summaries()).values()
    assert summary.played == ended
