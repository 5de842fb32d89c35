from playwright.sync_api import expect

from tests.browser import playing, talking


def test_a_target_and_an_option_are_spoken_with_no_server(talking_phone):
    phone = talking.listen(talking_phone.relaunch())
    playing.start(phone, "Healthy Years", names=["Sam"], computers=1)
    talking.say(phone, "let's play")
    target = talking.next_phrase(phone)
    talking.say(phone, target)
    assert any(line.startswith("Sam is going for") for line in talking.spoken(phone))

    phone.tap("Home")
    playing.start(phone, "Caloric", names=["Sam"], computers=1, options=[("Game", "Cards only")])
    playing.play_to(phone, "button.option:enabled")
    talking.say(phone, "option two")
    expect(phone.page.locator(".option.chosen kbd")).to_have_text("2")
    assert phone.page.evaluate("room.streams.length") == 1
