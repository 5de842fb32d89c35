"""Talks to a phone: synthetic speech goes into its microphone stream, and on to the real Vosk."""

import base64
import io
import re
from pathlib import Path

import soundfile
from playwright.sync_api import TimeoutError as Unanswered

from tests.bench.hearing import made_up
from tests.browser.playing import is_over, press, scene
from tests.helpers import speech, staging
from wellplayed_voice.numbers import NUMBERS

AUDIO = Path(__file__).with_name("audio.js").read_text()
"""For a phone's `scripts`."""

_ANSWER_MS = 4000
_LAST_HEARD = "document.getElementById('voice')?.dataset.heard"
_READY = """() => document.querySelector('#voice[data-mic="on"]:not([data-speaking])')
  && document.getElementById("boot").dataset.state === "idle" """


def recording(text, voice=speech.CLEAR_VOICE, room=None):
    samples = speech.to_samples(speech.say(text, voice)) / 32768
    return _as_wav(samples if room is None else staging.in_room(samples, room))


def _as_wav(samples):
    soundfile.write(file := io.BytesIO(), samples, speech.RATE, format="WAV")
    return base64.b64encode(file.getvalue()).decode()


def go_to_the_gym(phone):
    """From now on speech comes by way of a hall, and only 5 dB over the noise of machines."""
    found = made_up.surroundings()
    phone.room = staging.at_arms_length(found["room-1"][1])
    return make_noise(phone, found["rumble"][1])


def make_noise(phone, samples):
    """Ten seconds of it, over and over, 5 dB under speech."""
    noise = _as_wav(staging.under_speech(samples[: 10 * speech.RATE], 5))
    phone.page.evaluate("(wav) => void room.play(wav, 0, true)", noise)
    return phone


def get_model(phone):
    """From home, with a host that offers the model, and back there."""
    press(phone, phone.page.locator("#listen"))
    press(phone, phone.page.get_by_role("button", name=re.compile(r"Download, \d+ MB")))
    return press(phone, phone.page.get_by_role("button", name="Done"))


def listen(phone):
    """The one tap."""
    phone.touch(phone.page.locator("#listen"))
    return wait_for_turn(phone)


def wait_for_turn(phone):
    """Until the app is listening, and has nothing more to say."""
    phone.page.wait_for_function(_READY, polling=50)
    return phone


def utter(phone, text, after=0.5, voice=speech.CLEAR_VOICE):
    """Say it once, whatever the app is doing."""
    wav = recording(text, voice, getattr(phone, "room", None))
    return phone.page.evaluate("([wav, s]) => room.play(wav, s)", [wav, after])


def insist(phone, text, until):
    """Say it, and agree or say it again, until that is true of the phone."""
    for _ in range(8):
        asked = wait_for_turn(phone).page.evaluate(_HINTED) == "yes"
        if is_answered(phone, "yes" if asked else text) and until(phone):
            return phone
    raise AssertionError(f"{text!r} was not understood: {spoken(phone)[-8:]}")


def is_answered(phone, text):
    """If not, the app is made to speak, since it is readier to listen just afterwards."""
    try:
        say(phone, text, attempts=3)
    except AssertionError:
        say(phone, "say that again")
        return False
    return True


def say(phone, text, attempts=8):
    """Say it until the screen answers, as a person would: a busy machine breaks up audio."""
    wait_for_turn(phone)
    before, asked_in = phone.page.evaluate(_LAST_HEARD), scene(phone)
    for attempt in range(1, attempts + 1):
        utter(phone, text, after=0.5 if attempt == 1 else 1.2)
        try:
            phone.page.wait_for_function(
                f"(before) => {_LAST_HEARD} !== before",
                arg=before,
                polling=50,
                timeout=_ANSWER_MS * min(attempt, 3),
            )
        except Unanswered:
            if scene(wait_for_turn(phone)) != asked_in:
                return phone  # The game moved on by itself.
        else:
            return phone.settle()
    raise AssertionError(f"{text!r} was not heard: {phone.text()}")


def spoken(phone):
    """Every line that the narrator has said."""
    return phone.page.evaluate("room.lines")


def answers(phone, line):
    """Whether the narrator says this line before long."""
    try:
        phone.page.wait_for_function(
            "(line) => room.lines.includes(line)", arg=line, timeout=10_000
        )
    except Unanswered:
        return False
    return True


def next_phrase(phone):
    """Wait for the player's turn, and give what moves the game on; None once it is over."""
    phone.page.wait_for_function(_OUR_MOVE, polling=50)
    return None if is_over(phone) else phone.page.evaluate(_HINTED)


def finish_by_voice(phone):
    """Play to the winner by what the microphone line suggests, dodging timed exercise."""
    for _ in range(400):
        if not (phrase := next_phrase(phone)):
            return phone
        options = phone.page.locator("button.option:enabled").all_inner_texts()
        if quick := [n for n, text in enumerate(options, 1) if "Right now" not in text]:
            phrase = phrase.replace("option one", f"option {NUMBERS[quick[-1]]}")
        say(phone, phrase)
    raise AssertionError(f"the game is going nowhere: {phone.text()}")


_HINTED = "() => document.querySelector('.voice-text').textContent.match(/“(.+?)”/)?.[1]"
_OUR_MOVE = f"""() => {{
  const app = document.getElementById("app");
  if (app.dataset.scene.endsWith(" over")) return true;
  const waitsForUs = app.querySelector(".pad.hit[data-pad]") || !("tick" in app.dataset);
  return ({_READY})() && waitsForUs && ({_HINTED})() !== "status";
}}"""
