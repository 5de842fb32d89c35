"""What only a phone has, with stand-ins that behave as its makers say."""

import json
import re

import pytest
import segno
from playwright.sync_api import expect

from tests.browser import talking
from tests.browser.paper import PAPERS, overflowing, printed
from tests.pwa.player import Player
from tests.pwa.user_agents import SAFARI

# WebKit opens its share sheet only within a tap, and rejects when the sheet is closed unused.
AS_AN_INSTALLED_IPHONE_APP = """
  navigator.standalone = true;
  HTMLAnchorElement.prototype.click = () => console.error("a download link traps the app");
  navigator.share = async ({ files: [file] }) => {
    if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
    if (!window.chooses) throw new DOMException("", "AbortError");
    window.saved = await file.text();
  };
"""
WITH_A_BROKEN_DETECTOR = """
  window.BarcodeDetector = class {
    static getSupportedFormats = () => Promise.reject(new DOMException("", "NotSupportedError"));
  };
"""
CAMERA_IS_OFF = "() => stream.getTracks().every((track) => track.readyState === 'ended')"


@pytest.fixture(scope="module")
def finished():
    return Player(url="https://ana.example/").start("years", sprint=True).finish()


def camera_showing(text, film, width=1280, height=720, scale=6):
    """Chromium's flags for a camera that sees this as a QR code, dim and off centre."""
    code = segno.make(text, error="l", micro=False).matrix_iter(scale=scale)
    rows = [bytes(70 if dark else 170 for dark in row) for row in code]
    lines = (b"\x30" * 300 + row for row in rows)
    picture = b"".join(line.ljust(width, b"\x30") for line in lines).ljust(width * height, b"\x30")
    header = f"YUV4MPEG2 W{width} H{height} F10:1 Ip A1:1 C420jpeg\nFRAME\n".encode()
    film.write_bytes(header + picture + b"\x80" * (width * height // 2))
    fake = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    return [*fake, f"--use-file-for-fake-video-capture={film}"]


def test_a_challenge_is_scanned_or_pasted_offline(shared_server, new_phone, finished, tmp_path):
    link = finished.tap("Challenge").find("Share")[0].attributes["data-share"]
    args = camera_showing(link, tmp_path / "film.y4m")
    permissions = ["clipboard-read", "clipboard-write"]
    phone = new_phone(args=args, permissions=permissions, scripts=[WITH_A_BROKEN_DETECTOR])
    shared_server.stop()
    page = phone.open().page
    challenge = page.get_by_role("heading", name="A challenge")

    def open_codes():
        phone.tap("Got a code?")
        page.evaluate("import(`./${document.documentElement.dataset.build}/js/page/scan.js`)")
        page.evaluate("addEventListener('play', (e) => { self.stream = e.target.srcObject }, true)")

    open_codes()
    phone.tap("Scan")
    expect(challenge).to_be_visible()
    page.wait_for_function(CAMERA_IS_OFF)

    camera_showing("https://shop.example/", tmp_path / "film.y4m")
    phone.tap("Back")
    open_codes()
    phone.tap("Scan")
    expect(page.get_by_role("alert")).to_contain_text("not a Well Played code")
    expect(page.locator("#viewfinder")).to_be_visible()
    phone.screenshot("scanning")
    phone.hide().page.wait_for_function(CAMERA_IS_OFF)

    page.evaluate("(link) => navigator.clipboard.writeText(`Beat this! ${link}`)", link)
    phone.hide(False).tap("Paste")
    expect(challenge).to_be_visible()


def test_an_iphone_is_shown_the_steps_first_and_can_print_a_poster(server, new_phone):
    page = (iphone := new_phone(user_agent=SAFARI)).open("/pass-on").page
    assert "Add to Home Screen" in iphone.text()
    iphone.screenshot("install-steps")
    iphone.tap("Play in the browser").screenshot("pass-it-on")
    iphone.tap("Print a poster")
    assert overflowing(iphone) == []
    for paper in PAPERS:
        [poster] = printed(iphone, "poster", paper)
        assert "app.localhost" in poster
    iphone.tap("Back").tap("Back").tap("Settings").tap("Licences")
    expect(page.locator("#app")).to_contain_text("Apache-2.0")
    iphone.screenshot("licences")


def test_an_installed_iphone_app_saves_its_backup_through_the_share_sheet(
    server, new_phone, finished
):
    phone = new_phone(user_agent=SAFARI, scripts=[AS_AN_INSTALLED_IPHONE_APP]).open()
    phone.take_over(finished.visit("/backup")).tap("Save a backup").tap("Save or send")
    expect(phone.page.locator("#file")).to_contain_text("not saved yet")
    assert "downloads" not in phone.text()
    phone.screenshot("backup-on-an-iphone")
    phone.page.evaluate("window.chooses = true")
    expect(phone.tap("Save or send").page.locator("#file")).to_contain_text("has gone")
    lines = map(json.loads, phone.page.evaluate("saved").splitlines())
    assert sum("game" in line for line in lines) == 1
    expect(phone.tap("Back", exact=True).page.locator("#file")).to_have_count(0)


def test_the_check_tries_each_thing_and_its_report_is_copied(talking_phone):
    phone, page = talking_phone.tap("Settings").tap("Check this phone"), talking_phone.page
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("import(`./${document.documentElement.dataset.build}/js/page/check.js`)")

    def report_after(button):
        phone.tap(button).tap("Copy the report")
        return page.evaluate("navigator.clipboard.readText()")

    report = report_after("Start the check")
    phone.screenshot("phone-check")
    passed = {"Start-up", "Storage", "Offline", "Sound", "Narrator", "Microphone", "Voice control"}
    assert passed <= set(re.findall(r"^\+ (.+?):", report, re.M)), report
    assert ("Chrome/" in report, "localhost" in report) == (True, False)
    assert talking.spoken(phone) == ["This is the narrator."]
    assert page.evaluate("room.streams.map((stream) => stream.active)") == [False]

    page.evaluate("room.failure = 'NotAllowedError'")
    page.evaluate("caches.keys().then((names) => Promise.all(names.map((n) => caches.delete(n))))")
    report = report_after("Again")
    assert {"Offline", "Microphone", "Voice control"} <= set(re.findall(r"- (.+?):", report))


def test_a_browser_that_is_too_old_is_told_so_and_not_to_check_its_connection(server, new_phone):
    old = "delete String.prototype.isWellFormed; window.Worker = class { postMessage() {} }"
    phone = new_phone(scripts=[old]).launch()
    page = phone.page
    page.goto(phone.url)
    expect(page.get_by_role("alert")).to_contain_text("too old", use_inner_text=True)
    assert "connection" not in page.get_by_role("alert").inner_text()
