import re

from tests.pwa.player import Player, run
from tests.pwa.talker import Talker
from wellplayed_engine import Command
from wellplayed_pwa.speech.commentary import Commentary
from wellplayed_pwa.speech.narrator import Narrator
from wellplayed_voice.narration.measures import in_words


def narrated(game, **setup):
    return Talker().tap("Narrator").start(game, **setup)


def own_card(talker=None):
    talker = talker or narrated("calories", mode="cards")
    while (talker.state.phase, talker.state.active) != ("card", 0):
        talker.hear_out().step()
    return talker


def computers_reveal():
    talker = narrated("calories", mode="cards")
    while (talker.state.phase, talker.state.active) != ("shown", 1):
        talker.hear_out().step()
    return talker


def test_the_narrator_is_silent_until_asked_or_spoken_to():
    talker = Talker().start("calories")
    assert talker.spoken == []
    assert talker.listen().spoken[-2:] == ["Roll to start.", "Say “roll”."]


def test_each_line_is_its_own_caption():
    talker = own_card()
    assert talker.line == talker.spoken[-1]


def test_a_timer_waits_for_the_narrator_and_then_for_a_breath():
    talker = computers_reveal()
    talker.time += 30
    assert talker.request("POST", "/tick").state.phase == "shown"
    assert talker.hear_out().page.root["data-tick"] == "2500"
    assert talker.wait().state.phase == "card"


def test_a_time_limit_runs_on_while_the_narrator_speaks():
    talker = narrated("years", minutes=5)
    started = talker.time
    while not talker.hear_out().state.over:
        talker.wait()
    assert "One minute left." in talker.spoken
    assert talker.table.position.at == 300_000 < (talker.time - started) * 1000


def test_a_page_that_never_reports_the_end_of_a_line_stalls_nothing():
    assert computers_reveal().wait().state.phase == "card"


def test_with_no_voice_the_game_keeps_its_own_pace_and_the_settings_say_why():
    talker = computers_reveal().hear_out("silent")
    assert talker.page.root["data-tick"] == "3500"
    assert "no offline English voice" in talker.visit("/voice").text


def test_a_tap_cuts_the_narrator_short():
    talker = narrated("years")
    talker.tap("Pick targets").hear_out()
    assert not any("add to your life" in line for line in talker.spoken)
    assert re.fullmatch(r"[A-Z][\w ]+, or [\w ]+\?", talker.spoken[-1])


def test_a_hidden_page_falls_silent_and_reads_the_card_again_on_return():
    talker = own_card().report(hidden=True)
    assert talker.speaking is None
    talker.spoken.clear()
    assert talker.state.card.scenario in talker.report(hidden=False).hear_out().spoken


def test_only_the_narrating_phone_of_a_room_speaks_but_any_answers_its_own_player():
    talker = narrated("calories").hear_out()
    talker.table.narrates = False
    talker.spoken.clear()
    assert talker.tap("Roll").spoken == []
    assert "Player 1 rolls" in talker.announcement[1]
    assert talker.tap("Status").spoken


def test_a_workout_is_counted_down():
    talker = narrated("years", dice="auto", auto_target=True, auto_call=True, workout=60)
    talker.tap("Let's play")
    while talker.hear_out().state.calls < 2:
        talker.wait()
    cues = ["Halfway.", "Ten seconds.", "Three, two, one.", "And rest."]
    assert [line for line in talker.spoken if line in cues] == cues


def test_a_screen_reader_gets_one_announcement_for_each_event_and_none_for_a_miss():
    talker = Talker().start("years", dice="auto").tap("Pick targets")
    talker.play_until(lambda: talker.state.phase == "rolling")
    rolling = talker.announcement
    assert (rolling[1], talker.report().announcement) == ("Rolling.", rolling)
    while talker.state.phase == "rolling" and not talker.state.players[0].hit:
        assert talker.announcement == rolling
        talker.wait()
    assert int(talker.announcement[0]) == int(rolling[0]) + 1
    assert talker.spoken == []


def test_status_is_shown_and_announced_anew_each_time():
    talker = Talker().start("years")
    first, second = (talker.tap("Status").announcement for _ in range(2))
    assert (first[0] != second[0], first[1]) == (True, second[1])
    assert "cards to go" in first[1]
    assert "toast fleeting answer" in talker.html
    assert "toast fleeting answer" not in talker.tap("Pick targets").html


def test_sounds_mark_a_roll_a_hit_and_the_win_unless_switched_off():
    assert set(Talker().start("years", sprint=True).finish().sounds) == {"roll", "hit", "won"}
    quiet = Talker().visit("/voice").choose("sounds", False)
    assert quiet.start("years", sprint=True).finish().sounds == []


def test_the_narrator_reads_the_keyboard_focus_and_messages():
    talker = Talker().tap("Narrator").visit("/new/years").hear_out()
    assert talker.spoken[-3:-1] == [
        "Healthy Years, with Player 1 and the computer as Robin.",
        "Dice: Tap.",
    ]
    focus = {"group": "Dice", "name": " Auto\n", "value": "", "pressed": "false"}
    assert talker.request("POST", "/voice/focus", focus).spoken[-1] == "Dice, Auto, not selected"
    assert talker.fill("name-0", "").tap("Start$").spoken[-1] == "Every player needs a name."


def test_a_blocked_microphone_is_explained_and_touch_still_works():
    player = Player().start("calories").report(mic="refused")
    assert "The microphone is blocked. Allow it" in player.text
    assert player.finish().state.over


def test_how_to_answer_is_said_twice_on_a_device_and_again_after_a_miss():
    talker, hint = Talker().listen().start("calories", mode="cards"), "Say its number or its name."
    talker.talk_until(lambda: talker.state.turns(0) == 4)
    assert talker.spoken.count(hint) == 2
    own_card(talker).say("lovely weather")
    hints = sum("Say " in line for line in talker.spoken)
    talker.talk_until(lambda: talker.state.over)
    assert sum("Say " in line for line in talker.spoken) > hints + 1  # "Play again" is new.
    returning = Talker(talker.store).listen().start("calories", mode="cards")
    assert hint not in own_card(returning).hear_out().spoken
    assert hint in returning.say("repeat").spoken


def test_pace_and_volume_change_a_step_at_a_time_and_are_kept():
    talker = Talker().tap("Narrator")
    narrator = talker.app.parts[Narrator]
    for change, reply in [
        (lambda: narrator.change_pace(faster=True), "Faster."),
        (lambda: narrator.change_volume(louder=True), "That is the loudest."),
        (lambda: narrator.change_volume(louder=False), "Quieter."),
    ]:
        run(change())
        assert talker.report().spoken[-1] == reply
    assert Talker(talker.store).effects[-1]["manner"] == {"voice": "", "rate": 1.2, "volume": 0.75}


def test_slower_speech_slows_the_auto_dice():
    talker = narrated("years", dice="auto", auto_target=True).tap("Let's play")
    while talker.hear_out("silent").state.phase != "rolling":
        talker.wait()
    run(talker.app.parts[Narrator].change_pace(faster=False))
    assert talker.report().hear_out("silent").page.root["data-tick"] == "2250"


def test_a_long_silence_brings_one_reminder():
    talker = own_card(Talker().listen().start("calories", mode="cards")).hear_out()
    talker.spoken.clear()
    talker.time += 5
    assert talker.request("POST", "/voice/remind").effects == [
        {"name": "later", "path": "/voice/remind", "seconds": 15}
    ]
    talker.time += 15
    assert talker.request("POST", "/voice/remind").spoken == ["Say its number or its name."]
    assert [effect["name"] for effect in talker.hear_out().effects] == ["sound"]


def test_a_voice_and_a_speed_are_chosen_with_a_sample_while_the_narrator_is_off():
    talker = Talker(voices=["Serena", "Daniel"]).visit("/voice")
    [sample] = talker.choose("voice", "Daniel").choose("pace", 150).effects
    assert sample["manner"] == {"voice": "Daniel", "rate": 1.5, "volume": 1}


def test_the_effect_on_an_iphones_music_is_told_before_the_microphone_is_first_used():
    assert "stops your music" in Talker(kept_model=None).tap("^Listen$").text


def test_a_screen_reader_is_told_what_the_narrator_leaves_out():
    talker = narrated("calories", mode="cards")
    while (talker.state.phase, talker.state.active) != ("card", 1):
        talker.hear_out().step()
    scenario = talker.state.card.scenario
    assert scenario in talker.page.texts("#announcer")[0]
    assert scenario not in talker.hear_out().spoken
    assert scenario in talker.tap("Status").hear_out().spoken


def test_a_fact_is_told_once_on_a_device_and_again_on_request():
    talker = narrated("years", dice="real", names=["Ana", "Sam"], auto_target=True)
    talker.play_until(lambda: talker.state.phase == "rolling")
    target = talker.state.players[0].target
    fact = in_words(talker.table.pack.habit(target.colour, target.number).fact)
    for command in (Command("call", 0), Command("undo"), Command("call", 0)):
        run(talker.table.send(command))
        talker.report().hear_out()
    assert talker.spoken.count(fact) == 1
    talker.app.parts[Commentary].answer_question(talker.table, "more", None, 0)
    assert talker.report().hear_out().spoken.count(fact) == 2
