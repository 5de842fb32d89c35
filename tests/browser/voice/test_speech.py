"""Speech engines as they misbehave on phones. They are faked: headless Chromium has no voice."""

import pytest
from playwright.sync_api import expect

from tests.browser import playing, talking

SPEAK = """async ([fault, text]) => {
  const { build } = document.documentElement.dataset;
  const { speak, audibleLine } = await import(`./${build}/js/voice/speech.js`);
  const sound = { ...room.voice }, used = [];
  const voice = (name, lang, localService) => ({ name, lang, localService, default: false });
  const remote = voice("Cloud", "en-GB", false);
  const listed = [remote, voice("French", "fr-FR", true), voice("US", "en-US", true)];
  const apple = (name, uri, lang) => ({ ...voice(name, lang, true), voiceURI: uri, default: true });
  const apples = [
    apple("Albert", "com.apple.speech.synthesis.voice.Albert", "en-GB"),
    apple("Eddy", "com.apple.eloquence.en-GB.Eddy", "en-GB"),
    apple("Karen", "com.apple.voice.compact.en-AU.Karen", "en-AU"),
    apple("Daniel", "com.apple.voice.compact.en-GB.Daniel", "en-GB"),
  ];
  const premium = apple("Ava", "com.apple.voice.premium.en-US.Ava", "en-US");
  room.voice.speak = (utterance) => {
    used.push(utterance.voice?.name ?? "default");
    sound.speak(utterance);
  };
  Object.assign(room.voice, {
    "no list": { getVoices: () => [] },
    "remote only": { getVoices: () => [remote] },
    "a late list": { getVoices: () => listed },
    "novelties": { getVoices: () => apples },
    "a premium one": { getVoices: () => [...apples, premium] },
    "no voice": { getVoices: () => [], speak() { this.speaking = true; } },
    "no events": { speak() {} },
    "a slow start": { speak: (utterance) => setTimeout(() => utterance.onend(), 4000) },
    "an error": { speak: (utterance) => setTimeout(() => utterance.onerror()) },
    "no end": { speak() { this.speaking = true; }, cancel: () => used.push("cancelled") },
  }[fault]);
  const outcome = await speak(text);
  Object.assign(room.voice, sound);
  while (audibleLine()) await new Promise((resolve) => setTimeout(resolve, 50));
  return [outcome, ...used];
}"""
MUTE_UNTIL_TAPPED = """{
  const { speak } = room.voice;
  let unlocked = false;
  room.voice.speak = (utterance) => {
    unlocked ||= window.event?.type === "click" && window.event.isTrusted;
    if (unlocked) speak(utterance);
  };
}"""


@pytest.fixture
def speaking_phone(server, new_phone):
    return new_phone(scripts=[talking.AUDIO, MUTE_UNTIL_TAPPED]).open()


def test_every_line_ends_and_only_offline_voices_are_used(speaking_phone):
    phone = speaking_phone.tap("Narrator")
    assert talking.answers(phone, "Well Played.")  # Although the engine was mute until the tap.
    outcomes = {
        "no list": ["spoken", "default"],
        "remote only": ["silent"],
        "a late list": ["spoken", "US"],
        "novelties": ["spoken", "Daniel"],
        "a premium one": ["spoken", "Ava"],
        "no voice": ["silent"],
        "no events": ["silent"],
        "a slow start": ["spoken"],
        "an error": ["silent"],
        "no end": ["spoken", "cancelled"],
    }
    expect(phone.page.locator("#voice[data-speaking]")).to_have_count(0)
    assert {fault: phone.page.evaluate(SPEAK, [fault, "Go."]) for fault in outcomes} == outcomes


def test_a_game_is_set_up_and_begun_by_keys_and_the_narrator_alone(speaking_phone):
    phone, keyboard = speaking_phone.tap("Narrator"), speaking_phone.page.keyboard

    def press(key):
        keyboard.press(key)
        phone.settle().page.wait_for_selector("#boot[data-state=idle]", state="attached")

    def tab_to(words):
        for _ in range(30):
            press("Tab")
            if words in talking.spoken(phone)[-1]:
                return
        raise AssertionError(talking.spoken(phone))

    press("2")
    tab_to("Dice, Auto, not selected")
    press("Enter")
    assert talking.answers(phone, "Dice, Auto, selected")
    tab_to("Start")
    press("Enter")
    assert talking.answers(phone, "Gain every black card, and lose every red one.")
    press("s")
    expect(phone.page.locator("#announcer")).to_contain_text("cards to go")


def test_a_game_moves_on_when_the_engine_says_nothing_at_all(speaking_phone):
    phone = speaking_phone.tap("Narrator")
    phone.page.evaluate("room.voice.speak = () => {}; undefined")
    playing.start(phone, "Caloric", names=["Sam"], computers=1)
    playing.play_to(phone, "button.option:enabled")
    expect(phone.page.locator("#announcer")).to_contain_text("Option 2")
