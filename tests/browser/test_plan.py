"""A real-life plan and its backup in Chromium, with the server stopped."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.playing import press

pytestmark = pytest.mark.slow


def click(phone, *names):
    for name in names:
        press(phone, phone.page.get_by_role("button", name=name).first)
    return phone


def start_plan(phone):
    phone.tap("My plan").page.get_by_label("Your name").fill("Zoë")
    click(phone, "Start a plan", "Short sleep", "Pick one to work on", "Short sleep")
    phone.page.get_by_label("My next step").fill("Lights out by 11 🌙")
    return phone.tap("Work on this")


def come_back_at(phone, moment):
    """Bring the app to the front, as its owner would, at this moment."""
    phone.page.clock.set_fixed_time(moment)
    return phone.hide().hide(False).settle()


def weeks(phone):
    return [int(text or 0) for text in phone.page.locator(".pile b").all_inner_texts()]


def restore(phone, file):
    with phone.page.expect_file_chooser() as choosing:
        phone.touch(phone.page.get_by_text("Restore a backup"))
    choosing.value.set_files(file)
    return expect(phone.page.locator("#outcome"))


def test_a_month_of_check_ins_survives_export_a_wiped_profile_and_restore(
    server, new_phone, tmp_path
):
    old, new = (new_phone(timezone_id=zone) for zone in ("Europe/London", "Pacific/Auckland"))
    server.stop()
    start_plan(old.open())
    # 23:30 UTC is late on the same day until the clocks go forward on 29 March, and then early on
    # the next. So these 30 nights mark 9 to 28 March, and 30 March to 8 April.
    nights = [datetime(2026, 3, 9, 23, 30, tzinfo=UTC) + timedelta(days=n) for n in range(30)]
    for night in nights:
        come_back_at(old, night)
        expect(old.page.locator(".check-in")).to_have_attribute("aria-pressed", "false")
        click(old, "Check in")
    assert weeks(old) == [0, 0, 0, 7, 7, 6, 7, 3]

    click(old, "Rename, print", "Back it up")
    with old.page.expect_download() as downloading:
        old.tap("Save a backup")
    assert downloading.value.suggested_filename == "well-played-2026-04-08.jsonl"
    downloading.value.save_as(backup := tmp_path / "backup.json")
    click(old, "Delete everything", "Yes, delete everything")
    assert "Your name" in old.relaunch().tap("My plan").text()
    old.close()

    click(come_back_at(new.open(), nights[-1]), "Settings", "Your data")
    assert "0 plans" in new.text()
    # So deep that parsing it would overflow the browser's stack.
    (deep := tmp_path / "deep.json").write_text('{"Well Played backup": ' + "[" * 500_000)
    restore(new, deep).to_contain_text("deep.json was not restored")
    restore(new, backup).to_contain_text("Added 1 plan.")
    restore(new, backup).to_contain_text("Already here: 1 plan.")
    click(come_back_at(new.relaunch(), nights[-1]), "My plan")
    assert weeks(new) == [0, 0, 0, 7, 7, 6, 7, 3]
    assert "Lights out by 11 🌙" in new.text()

    click(new, "Play my board", "Start")
    assert "Short sleep" in new.text()
