"""Six Cards on one device: today's six, side by side, passed round, and practice."""

import csv
import re

import pytest

from tests.engine.published import amount
from tests.engine.tables import PACK
from tests.pwa.player import Player, run
from tests.pwa.stores import owned_by
from tests.pwa.talker import Talker
from tests.voice.listening import vocabulary
from wellplayed_engine.packs import Card, Option, Pack, builtin
from wellplayed_engine.packs.model import VARIOUS_SERVINGS
from wellplayed_engine.six import codes
from wellplayed_pwa.screens.packs.shelf import PackShelf

DAY = 86_400


def phone(today="2027-01-15", store=None, **options):
    return Player(store or owned_by(), today=today, url="https://games.example/", **options)


def gaps_of(state, pack):
    """How far each option of the open card is from the right answer."""
    card, asked = state.card, getattr(state, "open", None)
    options = [pack.stacks[card.stack][card.id].options[each.row] for each in card.options]
    if asked and asked.nutrient:
        sign = -1 if asked.nutrient in ("protein", "fibre") else 1
        return [sign * amount(option, asked.nutrient) for option in options]
    if asked and asked.aim:
        return [abs(option.calories - asked.aim.calories) for option in options]
    return [option.calories for option in options]


def play(player, wrong=()):
    """Give the right answer, but the worst one on cards from those stacks."""

    def pick(buttons):
        state = player.state
        options = [each for each in buttons if each.command["type"] == "choose"]
        if not options or not getattr(state, "waiting", True):
            return buttons[-1]
        gaps = gaps_of(state, player.table.pack)
        return options[gaps.index((max if state.card.stack in wrong else min)(gaps))]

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
    play(player.tap("^Today’s six · 15 Jan"), wrong=("Snack", "Drink"))
    assert 'data-text="Today’s six, 15 Jan 2027: 4 of 6 🟩⬜🟩🟩⬜🟩"' in player.html
    assert cards(player) == cards(play(phone(opened="/").tap("^Today")))
    assert player.visit("/").tap("^Today.*4 of 6 right").state.over
    todays = cards(player)
    assert not set(cards(play(player.tap("Play again")))) & set(todays)
    assert "Best, a mix: 6 of 6 Player 1 New best" in player.text
    player.visit("/").report(today="2027-01-16")
    assert not player.tap("Yesterday: 4 of 6").state.played


def test_a_shared_day_deals_the_same_cards_to_a_phone_on_another_date():
    ana = play(phone().tap("^Today"))
    link = re.search('data-share=".*?open=(.+?)"', ana.html)[1]
    assert cards(play(phone(today="2027-01-14", opened=link))) == cards(ana)
    assert phone(store=ana.store, opened="/six/today").path == ana.path
    assert "has no date in it" in phone(opened="/six/today/soon").text


def test_a_date_before_the_third_edition_deals_its_old_cards():
    player = phone(today="2027-01-07").tap("^Today")
    assert player.table.pack == builtin("everyday", 2)
    assert not any(each.nutrient for each in play(player).state.played)


def test_the_calendar_has_each_days_score_and_their_spread():
    player = phone(today="2027-01-30")
    for day, wrong in (("01-30", ()), ("01-31", ("Snack",)), ("02-01", ("Lunch",))):
        player.visit("/").report(today=f"2027-{day}")
        play(player.tap("^Today"), wrong)
    assert player.tap("Daily scores").page.texts(".played") == ["1 5/6"]
    assert player.tap("Month before").page.texts(".played") == ["30 6/6", "31 5/6"]
    assert player.page.texts("#spread li")[:3] == [
        "6 right 1 day",
        "5 right 2 days",
        "4 right 0 days",
    ]


def prepared(player):
    return player.page.texts(".prepared b")


def test_a_host_prepares_swaps_plays_two_sets_and_saves_the_results():
    player = phone().visit("/new/six").tap("Prepare a quiz").choose("asks", "protein")
    six = prepared(player.choose("stacks", "Drink"))
    before = prepared(player.choose("sets", 2))
    after = prepared(player.tap("Swap card 3"))
    assert (before[:6], len(set(before))) == (six, 12)
    assert [one == other for one, other in zip(before, after, strict=True)].count(False) == 1
    assert after[2] not in before
    player = play(phone(store=player.store).start("six", names=["Ana", "=Zoë"]), ("Snack",))
    played = player.state.played
    assert [each.card.scenario for each in played] == after
    assert {each.card.stack for each in played} == {"Breakfast", "Snack", "Lunch", "Dinner"}

    [file] = [each for each in player.tap("Save the results").effects if each["name"] == "download"]
    header, *rows = csv.reader(file["text"].removeprefix("\ufeff").splitlines())
    assert header[:6] == ["Place", "Name", "Right", "Out of", "Set 1", "Set 2"]
    assert [row[:6] for row in rows] == [
        ["1", name, "9", "12", "4", "5"] for name in ("Ana", "'=Zoë")
    ]
    best = played[0].card.options[played[0].best - 1].text
    assert header[6].startswith(f"Card 1, Breakfast: Which has the most protein? {best} (")
    assert rows[0][6:8] == [best, "1"]
    assert not {each.card.scenario for each in play(player.tap("Play again")).state.played} & set(
        after
    )


def test_a_quiz_that_cannot_be_dealt_says_why_and_prepared_cards_can_be_forgotten():
    player = phone().visit("/six/prepare").choose("asks", "salt")
    for stack in ("Breakfast", "Snack", "Lunch", "Drink", "Dinner"):
        player.choose("stacks", stack)
    assert "needs 6 cards, and has only 0 cards" in player.text
    player.choose("stacks", "Lunch").tap("On this phone").tap("Forget the prepared cards")
    assert player.tap("^Start").state.settings.prepared == ()


@pytest.mark.parametrize("asks", ["lightest", "closest", "protein", "fibre", "sugar", "salt"])
def test_the_explanation_is_about_the_answer_and_is_spoken_unasked(asks):
    player = Talker(owned_by()).start("six", names=["Ana"], asks=asks).listen()
    player.play_until(lambda: player.state.played).hear_out()
    [played], [line] = player.state.played, player.page.texts(".why p")
    assert line in player.spoken
    if asks != "lightest":
        assert f"{asks} " in line
        assert f"“{played.card.options[played.best - 1].text}”" in line
        assert re.search(rf"\b{round(played.amounts[played.best - 1])}\b|\d\.\d", line)


def test_practice_asks_the_question_that_was_missed():
    player = phone()
    missed = []
    for asks, stack in (("closest", "Lunch"), ("salt", "Dinner")):
        play(player.start("six", names=["Ana"], asks=asks), wrong=(stack,))
        missed += [each for each in player.state.played if not each.right(0)]
    again = play(player.visit("/new/six").tap("Practice")).state.played
    assert [(each.card.key, each.aim, each.nutrient) for each in again] == [
        (each.card.key, each.aim, each.nutrient) for each in missed
    ]
    assert len(again) == 2


def test_options_of_different_sizes_show_and_say_their_own():
    sizes = (Option("Latte · 300 ml", 160), Option("Tea · 200 ml", 2))
    card = Card("Breakfast", "1", "Pick one.", VARIOUS_SERVINGS, sizes)
    player = Talker(owned_by()).listen()
    run(player.app.parts[PackShelf].keep(Pack("sizes", (card,)), "Kept."))
    said = " ".join(player.start("six", names=["Ana"], packs="sizes").hear_out().spoken)
    assert "Latte · 300 ml" in player.text
    assert "Latte, 300 millilitres" in said
    assert not re.search("As listed|same size", f"{said} {player.text}")


@pytest.mark.parametrize("asks", ["closest", "fibre"])
def test_a_code_deals_the_same_cards_and_so_does_playing_again(asks):
    ana = phone().visit("/new/six").choose("asks", asks).tap("More options")
    code = code_shown(ana.choose("diet", "vegetarian"))
    ana, ben = play(ana.tap("Start$")), play(enter(phone(), code.upper()))
    assert (first := cards(ana)) == cards(ben)
    assert (ben.state.settings.asks, "no alcohol" in ben.state.settings.diet) == (asks, True)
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
        assert "Player 2, your turn" in player.text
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
    texts += player.text, player.tap("Answers").text.partition("Where the numbers")[0]
    assert not re.search(r"100|250|700|90", " ".join(texts))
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
    assert any(line.startswith("Which has the") for line in player.spoken)
    player.say("option two").say("no")
    assert player.state.waiting == [0]
    player.talk_until(lambda: player.state.over)
    assert f"You got {player.state.right(0)} of 6 right." in player.spoken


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
