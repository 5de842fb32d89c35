"""Six Cards on one device: today's six, side by side, passed round, and practice."""

import re

import pytest

from tests.engine.tables import PACK
from tests.pwa.player import Player, run
from tests.pwa.stores import owned_by
from tests.pwa.talker import Talker
from tests.voice.listening import vocabulary
from wellplayed_engine.cards import back
from wellplayed_engine.six import codes
from wellplayed_pwa.screens.packs.shelf import PackShelf

DAY = 86_400


def phone(today="2027-01-15", store=None, **options):
    return Player(store or owned_by(), today=today, url="https://games.example/", **options)


def play(player, wrong=()):
    """Take the lightest option, but the heaviest from those stacks."""

    def pick(buttons):
        state = player.state
        options = [each for each in buttons if each.command["type"] == "choose"]
        if not options or not getattr(state, "waiting", True):
            return buttons[-1]
        calories = [figure.calories for figure in back(state.card, player.table.pack)]
        return options[calories.index((max if state.card.stack in wrong else min)(calories))]

    return player.finish(pick=pick)


def cards(player):
    return [(each.card, each.aim) for each in player.state.played]


def with_own_pack(player):
    run(player.app.parts[PackShelf].keep(PACK, "Kept."))
    return player


def code_shown(player):
    return player.tap("Side by side").page.texts("#words")[0]


def enter(player, code):
    return player.visit("/new/six").tap("Side by side").fill("code", code).tap("Start$")


def test_todays_six_is_one_tap_once_a_day_and_shares_no_answer():
    player = phone()
    assert "Tap if you are 21 or over" in player.text
    play(player.tap("^Today’s six · 15 Jan"), wrong=("Snack", "Drink"))
    assert 'data-text="Today’s six, 15 Jan 2027: 4 of 6 ●○●●○●"' in player.html
    assert cards(player) == cards(play(phone(opened="/").tap("^Today")))
    assert player.visit("/").tap("^Today.*4 of 6 right").state.over
    todays = cards(player)
    assert not set(cards(play(player.tap("Play again")))) & set(todays)
    assert "Best: 6 of 6 Player 1 New best" in player.text
    player.visit("/").report(today="2027-01-16")
    assert not player.tap("Yesterday: 4 of 6").state.played


def test_a_link_to_todays_six_asks_about_age_first():
    assert phone(opened="/six/today").path == "/"
    player = phone().tap("^Today")
    assert phone(store=player.store, opened="/six/today").path == player.path


def test_a_code_deals_the_same_cards_and_so_does_playing_again():
    ana = phone().visit("/new/six").choose("asks", "closest").tap("More options")
    code = code_shown(ana.choose("diet", "vegetarian"))
    ana, ben = play(ana.tap("Start$")), play(enter(phone(), code.upper()))
    assert (first := cards(ana)) == cards(ben)
    assert f"Six Cards, “{code}”" in ben.text
    assert first != cards(play(ana.tap("Play again"))) == cards(play(ben.tap("Play again")))


def test_home_takes_a_code_typed_or_in_a_shared_line():
    ana = phone().visit("/new/six")
    code = code_shown(ana)
    shared = re.search('data-share="(.+?)" data-text="(.+?)"', play(ana.tap("Start$")).html)
    for text in (code.title(), f"{shared[2]} {shared[1]}"):
        ben = phone().tap("Got a code").fill("code", text).tap("^Open")
        assert cards(play(ben.tap("Start$"))) == cards(ana)
    slip = phone().tap("Got a code").fill("code", "oter lamp river").tap("^Open")
    assert "Is it “otter”?" in slip.text


def test_a_code_finds_its_pack_or_says_that_there_is_none():
    code = code_shown(with_own_pack(phone()).visit("/new/six").choose("packs", "small"))
    stranger = enter(phone(), code)
    assert "a phone with other cards" in stranger.text
    assert stranger.page.forms["code-form"].fields == {"code": code}
    assert "a phone with other cards" in phone(opened=f"/six/code/{code.replace(' ', '-')}").text
    assert enter(with_own_pack(phone()), code).table.pack.name == "small"


def test_a_phone_that_is_passed_round_shows_and_says_no_choice_until_all_are_in():
    player = phone().start("six", add=["person"])
    screens = set()
    for option in (1, 2):
        player.press(player.moves()[option])
        assert "Player 2, your go" in player.text
        screens.add(re.sub(r"said-\d+", "", player.html))
        player.tap("Take back Player 1’s choice")
    assert len(screens) == 1
    player.step().step()
    assert "chosen" not in player.html.replace("has chosen", "")
    assert "Chosen by Player 1" in player.wait().html


@pytest.mark.parametrize("asks", ["lightest", "closest"])
def test_hidden_numbers_show_no_figure(asks):
    player = with_own_pack(phone()).start("six", packs="small", asks=asks, numbers_hidden=True)
    texts = []
    player.finish(pick=lambda buttons: texts.append(player.text) or buttons[-1])
    texts += player.text, player.tap("Their cards").text.partition("Where the figures")[0]
    assert not re.search(r"100|250|700|90|calories", " ".join(texts))
    assert player.visit("/").tap("^Today").state.settings.numbers_hidden


def test_cards_missed_in_any_game_come_back_further_apart():
    player = with_own_pack(phone()).visit("/new/six").tap("Practice")
    assert "Nothing to practise" in player.text
    play(player.visit("/").tap("^Today"), wrong=("Lunch",))
    missed = [player.state.played[2].card.key]
    play(player.start("calories", mode="cards", packs="small"), wrong=("Snack", "Drink"))
    missed += [pick.card for pick in player.state.picks(0) if not pick.best]
    assert len(missed) == 3
    assert list(play(player.visit("/new/six").tap("Practice")).state.settings.practice) == missed
    for days, due in ((0, False), (1, True), (2, False), (1, True)):
        player.time += days * DAY
        assert player.tap("Practise missed").state.over != due
        play(player)


def test_a_whole_game_by_voice():
    player = (
        Talker(owned_by(), today="2027-01-15").tap("^Today").visit("/").listen().say("today's six")
    )
    assert "Which is lightest?" in player.spoken
    player.say("option two").say("no")
    assert player.state.waiting == [0]
    player.talk_until(lambda: player.state.over)
    assert f"That is {player.state.right(0)} of 6." in player.spoken


def test_a_code_is_taken_by_ear_whole_or_word_by_word():
    assert [word for word in codes.words() if word not in vocabulary()] == []
    ana = phone().visit("/new/six")
    first, second, third = code_shown(ana).split()
    ben = Talker(owned_by()).listen()
    for parts in ([f"it's {first} {second} {third}"], ["window", first, f"{second} {third}"]):
        ben.visit("/").say("side by side")
        for part in parts:
            ben.say(part)
        assert ben.page.texts("#words") == [f"{first} {second} {third}"]
    assert "or has a wrong word" in " ".join(ben.say("otter lamp river").spoken[-2:])
    assert ben.say("start the game").state.card == ana.tap("Start$").state.card
