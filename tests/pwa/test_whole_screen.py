import random

import pytest

from tests.pwa.talker import Talker
from wellplayed_pwa.speech.hearing import Hearing


class Elbow(Talker):
    """Has a narrator and no microphone, and cannot aim."""

    def __init__(self):
        super().__init__(kept_model=None)
        self.visit("/voice").choose("whole_screen", "on")

    @property
    def offer(self):
        return " ".join(self.page.texts("#whole-screen b"))

    def bump(self):
        return self.request("POST", "/whole-screen/tap").hear_out()

    def swipe(self, **how):
        return self.request("POST", "/whole-screen/swipe", how).hear_out()

    def bump_until(self, done, chance=None):
        for _ in range(3000):
            if self.hear_out() and done():
                return self
            self.time += 0.3
            if self.offer and chance and chance.random() < 0.3:
                self.swipe()
            self.bump() if self.offer else self.wait()
        raise AssertionError(f"the game went nowhere: {self.text}")


@pytest.mark.parametrize(
    ("game", "setup"),
    [
        ("years", {"sprint": True, "add": ["person"]}),
        ("years", {"sprint": True, "dice": "real"}),
        ("calories", {"die": "real"}),
        ("six", {"add": ["person"]}),
    ],
)
def test_a_game_is_played_to_its_end_by_taps_and_swipes(game, setup):
    elbow = Elbow().start(game, **setup)
    elbow.bump_until(lambda: elbow.state.over, random.Random(1))
    assert elbow.spoken[-1] == "Tap for “play again”."
    assert [line for line in elbow.spoken if "Say " in line] == []
    finished = elbow.path
    assert elbow.bump().path != finished


def test_the_target_that_is_spoken_is_the_one_that_a_tap_takes():
    elbow = Elbow().start("years").bump()
    assert elbow.state.settings.dice == "auto"
    first = elbow.offer
    assert elbow.spoken[-2] == f"{first}?"
    second = elbow.swipe().spoken[-1]
    assert elbow.swipe(back="1").spoken[-1] == f"{first}?" != second
    assert f"{elbow.swipe().offer}?" == second
    habit = second[:-1].removeprefix("Quit ").capitalize()
    assert f": {habit}." in elbow.bump().announcement[1]


def test_no_food_is_on_offer_until_the_player_turns_to_one():
    elbow = Elbow().start("calories", mode="cards")
    for turn in range(2):
        elbow.bump_until(lambda: elbow.state.phase == "card" and elbow.state.active == 0)
        foods = [offer.text for offer in elbow.state.card.options]
        assert (elbow.offer, elbow.state.turns(0)) == ("Swipe to choose", turn)
        assert elbow.bump().spoken[-1] == f"{foods[0]}?"
        assert elbow.swipe().spoken[-1] == f"{foods[1]}?"
        assert elbow.bump().state.chosen.text == foods[1]


def test_a_room_too_loud_brings_the_button_with_the_apps_pick_and_the_menu_puts_it_away():
    talker = Talker().listen().start("years").tap("Pick targets")
    assert "whole-screen" not in talker.page.ids
    talker.say("lovely weather").say("lovely weather").say("no")
    assert "whole-screen" in talker.page.ids
    offer = talker.app.parts[Hearing].offered.meaning.value
    assert str(talker.request("POST", "/whole-screen/tap").state.players[0].target) == offer
    assert "whole-screen" not in talker.tap("Menu").tap("usual buttons").page.ids
