"""Whole games with no server, in which nothing but audio, staged 5 dB over noise, reaches the
phone after one tap."""

import re

from playwright.sync_api import expect

from tests.browser import playing, talking
from wellplayed_engine.packs import builtin

HABIT = "|".join(habit.action.replace("-", ".") for habit in builtin("habits").habits)
READ_THE_FIRST_OPTION_FOR_EVER = """() => {
  const { speak } = room.voice;
  window.setInterval = () => 0; // Or the page would give up on so slow a voice.
  room.voice.cancel = () => { room.voice.speaking = false; };
  room.voice.speak = (utterance) => {
    if (room.heldAt || !utterance.text.startsWith("One: ")) return speak(utterance);
    room.heldAt = room.lines.push(utterance.text);
    room.voice.speaking = true;
  };
}"""


def hands_off(phone):
    phone.page.evaluate("""() => {
      room.touches = 0;
      for (const type of ["click", "keydown"]) addEventListener(type, () => room.touches++, true);
    }""")


def assert_untouched(phone):
    assert phone.page.evaluate("[room.touches, room.streams.length]") == [0, 1]


def assert_won_untouched(phone):
    expect(phone.page.get_by_role("heading", name=re.compile("wins|share the win"))).to_be_visible()
    assert talking.spoken(talking.wait_for_turn(phone))[-1] == "Say “play again”."
    assert_untouched(phone)


def has_said(pattern):
    return lambda phone: any(re.search(pattern, line) for line in talking.spoken(phone)[-3:])


def test_a_card_game_of_caloric_consequences(talking_phone):
    options = [("Game", "Cards only")]
    phone = playing.set_up(talking_phone, "Caloric", names=["Sam"], computers=1, options=options)
    hands_off(talking.listen(talking.go_to_the_gym(phone.tap("Back"))))
    talking.insist(
        phone, "play caloric consequences", lambda phone: "/new/" in playing.scene(phone)
    )
    talking.insist(phone, "yes", lambda phone: "/play/" in playing.scene(phone))
    while (phrase := talking.next_phrase(phone)) != "option one":
        talking.say(phone, phrase)
    talking.insist(phone, "lovely weather", has_said("Once more|Was that|Did you mean"))
    talking.finish_by_voice(phone)
    assert_won_untouched(phone)
    assert sum(line.startswith("One: ") for line in talking.spoken(phone)) >= 6


def test_a_sprint_of_healthy_years(talking_phone):
    options = [("Dice", "Auto"), ("Time between rolls", "0.5 s"), ("Length", "Sprint: five cards")]
    phone = playing.set_up(talking_phone, "Healthy", names=["Sam"], computers=1, options=options)
    hands_off(talking.listen(talking.go_to_the_gym(phone.tap("Back"))))
    talking.insist(phone, "play healthy years", lambda phone: "/play/" in playing.scene(phone))
    while not re.fullmatch(f"(?i){HABIT}", phrase := talking.next_phrase(phone)):
        talking.say(phone, phrase)
    said_back = has_said(rf"(?i)^(quit )?({HABIT})\.$")
    talking.insist(phone, f"um, let's do {phrase}", said_back)
    talking.insist(phone, "no", has_said("Which one, then|Did you mean"))
    talking.insist(phone, "you pick", said_back)
    talking.finish_by_voice(phone)
    assert_won_untouched(phone)


def test_six_cards(talking_phone):
    phone = playing.set_up(talking_phone, "Six", names=["Sam"]).tap("Back")
    hands_off(talking.listen(talking.go_to_the_gym(phone)))
    talking.insist(phone, "play six cards", lambda phone: "/play/" in playing.scene(phone))
    talking.wait_for_turn(talking.finish_by_voice(phone))
    assert any(re.match(r"You got \d of 6 right", line) for line in talking.spoken(phone))
    assert_untouched(phone)


def test_a_workout_is_skipped_through_to_its_summary(talking_phone):
    phone = playing.choose(talking_phone.tap("Workout"), "Minutes", "5").tap("Back", exact=True)
    hands_off(talking.listen(talking.go_to_the_gym(phone)))
    talking.insist(
        phone, "start a workout", lambda phone: re.match("/(new|play)/", playing.scene(phone))
    )
    if "/new/" in playing.scene(phone):  # It heard a setting too, and has said that back.
        talking.insist(phone, "start", lambda phone: "/play/" in playing.scene(phone))
    for _ in range(40):
        if playing.is_over(talking.say(phone, "skip")):
            break
    assert playing.is_over(phone)
    assert_untouched(phone)


def test_a_card_is_answered_while_its_options_are_being_read(talking_phone):
    phone = playing.start(talking_phone, "Six", names=["Sam"], computers=0)
    talking.listen(phone).page.evaluate(READ_THE_FIRST_OPTION_FOR_EVER)
    talking.utter(phone, "repeat")
    phone.page.wait_for_function("() => room.voice.speaking")
    for _ in range(6):
        talking.utter(phone, "option two", after=1)
        if phone.settle().page.evaluate("!room.voice.speaking"):
            break
    read_since = talking.spoken(phone)[phone.page.evaluate("room.heldAt") :]
    assert not any(line.startswith("Two: ") for line in read_since)
    expect(phone.page.locator(".option").nth(1)).to_have_class(re.compile("chosen"))
