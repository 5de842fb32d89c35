"""The model's download, and a microphone's mishaps, which are faked: this machine has none."""

import re
import shutil

from playwright.sync_api import expect

from tests.browser import playing, talking
from tests.helpers import speech_model
from tests.helpers.serving import FileServer, export

HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
AS_WEBKIT_AFTER_A_REFUSAL = """() => {
  const devices = navigator.mediaDevices, { getUserMedia } = devices;
  devices.getUserMedia = async (wanted) => {
    if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
    devices.getUserMedia = getUserMedia;
    return getUserMedia(wanted);
  };
}"""
REMOVE_THE_MODEL_OF = """async (folder) => {
  const { build } = document.documentElement.dataset;
  const { forgetUnpacked } = await import(`/${build}/js/voice/unpacked.js`);
  await forgetUnpacked(`${location.origin}/${folder}voice/model`);
}"""
UNPACKED_MODELS = """async () => {
  const done = (request) => new Promise((ok) => { request.onsuccess = () => ok(request.result); });
  const database = await done(indexedDB.open("/vosk"));
  const paths = await done(database.transaction("FILE_DATA").objectStore("FILE_DATA").getAllKeys());
  database.close();
  return paths.filter((path) => path.endsWith("final.mdl"));
}"""


def expect_microphone(phone, state):
    expect(phone.page.locator("#voice")).to_have_attribute("data-mic", state)


def assert_hears(phone):
    """The check answers any speech, even when a busy machine has broken it up: so try again."""
    phrase, before = "option two", len(talking.spoken(phone))
    for _ in range(6):
        talking.wait_for_turn(talking.say(phone, phrase))
        if f"I heard {phrase}." in talking.spoken(phone)[before:]:
            return
    raise AssertionError(talking.spoken(phone))


def assert_deaf_to(phone, phrase):
    """Vosk answers in order, so once a later phrase is heard, this one never will be."""
    assert_hears(phone)
    assert f"I heard {phrase}." not in talking.spoken(phone)


def test_the_model_survives_a_broken_download_and_is_kept_until_removed(new_phone, tmp_path):
    export(tmp_path / "play", "--voice-model", speech_model.model_folder())
    host = FileServer(tmp_path, "play/").start()
    try:
        # Chromium's own pretend microphone, so that the real getUserMedia is asked.
        flags = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
        phone = new_phone(host.url, args=flags).allow("ERR_|Failed to").open("/voice")
        assert not [path for path in host.sent if "/voice/model-" in path or "/vosk/" in path]
        host.breaks = lambda path: "/voice/model-" in path
        phone.tap(re.compile(r"Download, \d+ MB"))
        expect(phone.page.get_by_role("alert")).to_contain_text("did not finish")
        host.breaks = lambda path: False
        phone.tap(re.compile(r"Download, \d+ MB")).page.get_by_text("Microphone check").wait_for()
        assert sum("/voice/model-" in path for path in host.sent) == 1  # It has one part.
    finally:
        host.stop()
    talking.listen(phone.reload())
    phone.page.wait_for_function("() => document.getElementById('level').value > -60")
    phone.tap("Fake Audio Input 2")
    expect_microphone(phone, "on")
    phone.tap("Remove the speech model").page.get_by_role("button", name="Download").wait_for()
    kept = "async () => [await caches.keys(), await indexedDB.databases()]"
    assert not re.search("voice|vosk", str(phone.page.evaluate(kept)))


def test_a_full_phone_is_told_that_the_model_has_no_room(shared_server, new_phone):
    phone = new_phone().allow("(?i)quota|vosk|storage|sync")
    shared_server.start("--voice-model", speech_model.model_folder())
    session = phone.open("/voice").context.new_cdp_session(phone.page)
    origin = {"origin": phone.url.rstrip("/")}
    used = session.send("Storage.getUsageAndQuota", origin)["usage"]
    # Room for the download, but not for the model once it is unpacked.
    session.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": used + 20e6})
    phone.tap(re.compile(r"Download, \d+ MB"))
    expect(phone.page.get_by_role("alert")).to_contain_text("no room")


def test_an_older_model_is_used_until_the_newer_is_whole_and_then_freed(
    shared_server, profiles, new_phone, tmp_path
):
    phone = new_phone(profile=profiles.with_voice(shared_server), scripts=[talking.AUDIO])
    newer = shutil.copytree(speech_model.model_folder(), tmp_path / "newer")
    with (newer / "conf/model.conf").open("a") as conf:
        conf.write("\n--max-active=2999")
    shared_server.start("--voice-model", newer)
    page = talking.listen(phone.allow("(?i)quota|vosk|storage|sync").open("/voice")).page
    [older] = page.evaluate(UNPACKED_MODELS)

    session, origin = phone.context.new_cdp_session(page), {"origin": phone.url.rstrip("/")}
    used = session.send("Storage.getUsageAndQuota", origin)["usage"]
    session.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": used + 1e6})
    phone.tap("newer speech model")
    expect(page.get_by_role("alert")).to_contain_text("no room")
    assert page.evaluate(UNPACKED_MODELS) == [older]
    assert_hears(phone)

    session.send("Storage.overrideQuotaForOrigin", origin)
    phone.tap("newer speech model").page.get_by_text("Remove the speech model").wait_for()
    expect(page.get_by_text("newer speech model")).to_have_count(0)
    assert_hears(phone)
    [kept] = page.evaluate(UNPACKED_MODELS)
    assert kept != older


def test_listening_recovers_or_says_why_not(talking_phone):
    phone, page = talking_phone.tap("Settings").tap("Voice"), talking_phone.page
    page.evaluate(REMOVE_THE_MODEL_OF, "another-copy/")  # It shares Vosk's database with this one.
    page.evaluate("room.failure = 'NotAllowedError'")
    playing.press(phone, page.locator("#listen"))
    expect(page.locator("#model")).to_contain_text("The microphone is blocked. Allow it")
    page.evaluate("room.failure = null")
    page.evaluate(AS_WEBKIT_AFTER_A_REFUSAL)
    assert_hears(talking.listen(phone))

    # Earbuds are pulled out, and the phone's own microphone takes over.
    page.evaluate("room.streams[0].getTracks()[0].stop()")
    page.wait_for_function("() => room.streams.length === 2")
    assert_hears(phone)

    # A phone call mutes the track.
    muted = "(value) => { Object.defineProperty(room.streams[1].getTracks()[0], 'muted', "
    muted += "{ value, configurable: true }); }"
    page.evaluate(muted, True)
    expect_microphone(phone, "interrupted")
    page.evaluate(muted, False)
    expect_microphone(phone, "on")

    # The audio context is interrupted, and then freezes for good.
    page.evaluate("room.capture.suspend()")
    page.wait_for_function("() => room.capture.state === 'running'")
    page.evaluate("() => { room.frozen = room.capture; room.frozen.resume = async () => {}; }")
    page.evaluate("room.frozen.suspend()")
    page.wait_for_function("() => room.capture !== room.frozen")

    page.evaluate(HIDE, True)
    assert not page.evaluate("room.streams[1].getTracks()[0].enabled")
    talking.utter(phone, "black four")
    page.evaluate(HIDE, False)
    assert_deaf_to(phone, "black four")
    assert page.evaluate("room.streams.length") == 2

    page.evaluate("room.failure = 'NotFoundError'; room.streams[1].getTracks()[0].stop()")
    expect(page.locator("#model")).to_contain_text("No microphone was found")


def test_the_app_obeys_neither_its_own_voice_nor_talk_without_the_button(talking_phone):
    phone, page = talking.listen(talking_phone.tap("Settings").tap("Voice")), talking_phone.page
    aloud = """(wav) => {
      const { speak } = room.voice;
      room.voice.speak = async (utterance) => {
        room.voice.speak = speak;
        room.voice.speaking = true;
        await room.play(wav, 0.3);
        room.voice.speaking = false;
        room.echoed = true;
        utterance.onend();
      };
    }"""
    page.evaluate(aloud, talking.recording("black four"))
    phone.tap("Fastest").page.wait_for_function("() => room.echoed")
    assert_deaf_to(phone, "black four")

    talking.utter(phone.tap("Push to talk"), "black four")
    for _ in range(6):
        page.keyboard.down("t")
        talking.utter(phone, "option two")
        page.keyboard.up("t")
        if talking.answers(phone, "I heard option two."):
            break
    assert talking.spoken(phone)[-1] == "I heard option two."
    assert "I heard black four." not in talking.spoken(phone)
