"""From a fresh Home through every game, offline, by ordinary sentences alone."""

import re

from tests.browser import playing, talking


def tell(phone, sentence, reply):
    """Say it until the narrator's reply has these words. A busy machine breaks up audio."""
    before = len(talking.spoken(phone))
    for _ in range(6):
        if not talking.is_answered(phone, sentence):
            before = len(talking.spoken(talking.wait_for_turn(phone)))
        lines = talking.spoken(talking.wait_for_turn(phone))[before:]
        if any(re.search(reply, line) for line in lines):
            return
    raise AssertionError(f"{sentence!r} got {lines}")


def play_to(phone, wanted):
    while not re.fullmatch(wanted, phrase := talking.next_phrase(phone)):
        talking.say(phone, phrase)


def changes_nothing(phone, sentence, reply):
    before = playing.scene(phone)
    tell(phone, sentence, reply)
    assert playing.scene(phone) == before


def test_a_workout_and_then_each_other_game(talking_phone):
    phone = talking_phone
    phone.screenshot("by-ear-home")
    phone.touch(phone.page.locator("#by-voice"))
    talking.wait_for_turn(phone)

    tell(phone, "start a ten minute seated workout", r"^10 minutes, seated\. Ready\?")
    phone.screenshot("by-ear-set-up")
    tell(phone, "yes let's go", "(?i)warm")
    tell(phone, "this is too hard", "(?i)gentle|easiest")
    tell(phone, "what's next", "^Next")
    phone.screenshot("by-ear-workout")
    tell(phone, "I want to end the workout", r"End the class now\?")
    talking.insist(phone, "end the workout", playing.is_over)

    tell(phone, "play six cards", "^One: ")
    changes_nothing(phone, "not the first one", "Which one, then")
    changes_nothing(phone, "what were the options", "^Two: ")
    talking.finish_by_voice(phone)

    tell(phone, "go home", "Well Played")
    changes_nothing(phone, "how do I play healthy years", "good habits")
    tell(phone, "play a quick game of healthy years with automatic dice", r"Ready\?")
    tell(phone, "yes", "Healthy Years")
    tell(phone, "let's play", ", or ")
    phone.screenshot("by-ear-target")
    changes_nothing(phone, "I don't want the first one", "Which one, then")
    changes_nothing(phone, "who's winning", "to go")
    tell(phone, "you pick for me", ".")
    talking.finish_by_voice(phone)
    tell(phone, "who won", "win")

    tell(phone, "play caloric consequences with cards only", "21 or over")
    tell(phone, "we are all over twenty one", "Caloric Consequences")
    play_to(phone, "option one")
    changes_nothing(phone, "anything but the second one", "Which one, then")
    changes_nothing(phone, "give me a hint", "calories")
    talking.finish_by_voice(phone)
    tell(phone, "who won", "win")
    assert phone.page.evaluate("room.streams.length") == 1
