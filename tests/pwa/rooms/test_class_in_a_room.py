"""An instructor's phone, a guest's, and the big screen."""

import pytest

from tests.pwa.rooms.linked import Linked, sync
from wellplayed_engine import Command, room


@pytest.fixture
def gym(api):
    ana = Linked(api).visit("/new/workout")
    ana.press(ana.find("^Change ")[8]).tap("^Burpees").visit("/").host("Workout", "Ana")
    ben, screen = Linked(api).join(ana.code, "Ben"), Linked(api, opened=f"/watch/{ana.code}")
    assert "Burpees" in ben.sync().text
    ana.sync().tap("Start$")
    sync(ana, ben, screen)
    return ana, ben, screen


def test_the_big_screen_keeps_time_while_every_phone_is_locked(gym):
    ana, _, screen = gym
    while "Rest" not in screen.text:
        screen.wait()
        assert ("Work · 1 of 15" in screen.text) <= ("Burpees" in screen.text)
    assert "Breathe" in screen.text
    ana.report(hidden=False).wait().sync()
    assert len(ana.state.just_rolled) == 2
    assert "Breathe" not in screen.sync().text
    ana.tap("Menu").tap("End the class").tap("Yes, end").sync()
    assert all(words in screen.sync().text for words in ("minutes of work", "hurts"))


def test_only_the_host_is_the_instructor(gym):
    ana, ben, _ = gym
    assert not ben.find("Skip|Add 15|Extra dice|Pause")
    state = ben.table.member.room
    for command in (*map(Command, ("skip", "extend", "pause")), Command("reward", value=1)):
        assert room.refusal(state, 1, command).code == "not_host"
        assert command not in room.legal(state, 1, 0)
    assert ana.tap("Skip").sync().state.current == 1
