import pytest

from tests.pwa.talker import OFFER, Talker, at_a_card
from wellplayed_pwa.core.web import Upload
from wellplayed_pwa.storage.store import MemoryStore
from wellplayed_voice.games.years.hearing import rank_words


@pytest.mark.parametrize(
    "phrases",
    [
        ["play healthy years"],
        ["set up healthy years", "auto dice", "sprint game", "with exercise", "start the game"],
        ["play caloric consequences", "add a computer", "start the game"],
        ["set up calories", "card game", "add a player", "remove a computer", "start the game"],
    ],
)
@pytest.mark.slow
def test_from_home_to_a_winner_and_a_rematch_after_one_tap(phrases):
    talker = Talker().listen()
    for phrase in phrases:
        talker.sounds.clear()
        sounds = talker.say(phrase).sounds
        a_roll_is_due = "/play/" in talker.path and talker.state.phase == "opening"
        assert sounds == ["heard", *["ask"] * a_roll_is_due]
    first = talker.path
    talker.talk_until(lambda: talker.state.over)
    assert talker.spoken[-1] == "Say “play again”."
    assert talker.say("play again").path not in (first, "/")
    assert not talker.state.over


def test_the_age_question_comes_before_a_first_spoken_start():
    talker = Talker().listen().say("play calories")
    assert talker.path == "/new/calories"
    assert talker.spoken[-1] == "Are you all 21 or over?"
    assert "/play/" in talker.say("start the game").visit("/").say("play calories").path


def test_a_spoken_start_takes_the_name_that_was_just_typed():
    talker = Talker().listen().say("set up healthy years").report(typed={"name-0": "Ana"})
    assert talker.say("start the game").state.seats[0].name == "Ana"


def test_a_game_is_resumed_from_home_and_the_card_is_read_again():
    talker = at_a_card()
    path, scenario = talker.path, talker.state.card.scenario
    talker.visit("/").hear_out().spoken.clear()
    assert talker.say("resume").path == path
    assert scenario in talker.spoken


def test_a_spoken_choice_is_said_back_and_leaves_three_seconds_for_no():
    talker = at_a_card().say("option two")
    said_back = f"{talker.state.chosen.text}."
    assert talker.spoken[-2:] == [said_back, "Say “no” to change it."]
    assert talker.page.root["data-tick"] == "3000"
    assert talker.request("POST", "/tick").state.phase == "chosen"
    assert talker.say("no").state.phase == "card"
    assert talker.say("option one").wait().state.figures


def test_a_choice_needs_a_lead_in_only_while_a_person_reads():
    talker = Talker().listen().visit("/new/calories").say("add a player").say("remove a computer")
    at_a_card(talker).tap("Narrator")
    assert talker.say("option two").state.phase == "card"
    assert talker.tap("Narrator").say("option two").state.choice == 2


def test_a_refusal_is_explained_and_a_target_can_be_undone():
    talker = Talker().listen().start("years").say("let's play")
    player = talker.state.players[0]
    held = talker.state.hands[0].cards[0].target
    word = rank_words(held.number)[0]
    assert talker.say(f"black {word}").spoken[-1] == f"You already have {held}."
    assert f"You already have {held}." in talker.line
    target = talker.line.split("“")[1].split("”")[0]
    assert talker.say(target).state.players[0].target == player.to_go[0]
    assert talker.say("undo").state.players[0].target is None


def test_pause_repeat_help_and_stop_listening():
    talker = at_a_card()
    assert talker.say("pause").state.paused
    assert "data-awake" in talker.page.root  # Or nobody could say "resume".
    assert talker.say("resume").spoken[-1] == "Say its number or its name."
    talker.spoken.clear()
    assert talker.state.card.scenario in talker.say("repeat").spoken
    assert "“option one”" in talker.say("help").spoken[-2]
    assert talker.say("stop listening").device["mic"] == "off"


def test_words_heard_for_an_earlier_screen_do_nothing():
    assert at_a_card().utter("option two", scene="/").state.phase == "card"


def test_the_grammar_stays_the_same_through_a_round_of_rolls():
    talker = Talker().listen().start("years")
    talker.talk_until(lambda: talker.state.phase == "rolling")
    talker.say("yes")  # Until the target is agreed, "no" is listened for too.
    before = len(talker.grammars)
    while not talker.state.players[0].hit:
        talker.say("roll")
    assert talker.spoken[-3] == "{} and {}.".format(*talker.state.players[0].dice)
    assert (len(talker.grammars), talker.sounds[-2:]) == (before, ["hit", "ask"])


def test_a_name_first_mode_ignores_a_command_without_one():
    talker = Talker().visit("/voice").choose("listening", "name").visit("/").listen()
    assert talker.say("play healthy years").path == "/"
    assert talker.say("hey coach play healthy years").spoken[-1] == "Say “hey coach, let's play”."


def test_the_microphone_check_shows_what_is_heard_and_does_nothing():
    talker = Talker().visit("/voice").listen()
    assert talker.say("red queen").line.endswith("Heard “red queen”")
    assert talker.say("nice day").line.endswith("Heard “nice day”")
    assert talker.path == "/voice"


def test_set_up_gives_call_signs_and_names_the_options_that_cannot_be_said():
    rows = "stack,card,scenario,option,calories\nSnack,a,Late,Skyr,90\nSnack,a,Late,Toast,120\n"
    talker = Talker().visit("/packs")
    talker.request("POST", "/packs/import", files={"file": Upload("Nordic.csv", rows.encode())})
    talker.tap("Keep|Save|Add").visit("/new/calories")
    assert "By voice" not in talker.text
    talker.fill("name-0", "Oluwaseun").tap("Nordic")
    assert "By voice, Oluwaseun goes by Falcon." in talker.text
    assert "By voice, pick these by their number: Skyr." in talker.text


@pytest.mark.parametrize(
    ("device", "words"),
    [
        ({}, "Download, 28 MB"),
        ({"voice_model": None}, "--voice-model"),
        ({"secure": False}, "Voice needs a secure address"),
        ({"download": "failed"}, "The download did not finish"),
        ({"download": "full"}, "There is no room"),
    ],
)
def test_without_a_model_the_microphone_leads_to_what_to_do(device, words):
    talker = Talker(kept_model=None, **device).start("years")
    game = talker.path
    assert words in talker.tap("^Listen$").text
    assert talker.tap("Back").path == game


def test_a_newer_model_is_offered_and_never_forced():
    talker = Talker(kept_model="voice/older.zip").listen().visit("/voice").hear_out()
    assert talker.line.startswith("Say")
    assert talker.tap("newer speech model").effects == [{"name": "download_model", "offer": OFFER}]


def test_listening_carries_on_after_python_restarts():
    store = MemoryStore()
    at_a_card(Talker(store).listen())
    assert Talker(store, mic="on").say("option two").state.choice == 2
