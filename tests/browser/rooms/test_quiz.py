"""A teacher prepares a quiz on protein, runs it for a class, and takes the results home."""

import csv
import io

import pytest

from tests.browser.rooms.party import Remote, shows

pytestmark = pytest.mark.slow


def test_a_prepared_quiz_for_twenty_ends_in_a_spreadsheet(server, new_phone):
    host = new_phone().open().tap("Six Cards").tap("Prepare a quiz").tap("Most protein")
    scenarios = host.page.locator(".prepared b")
    unwanted = scenarios.nth(1).inner_text()
    host.tap("Swap card 2")
    cards = scenarios.all_inner_texts()
    assert (len(cards), unwanted in cards) == (6, False)

    host.tap("On many phones").page.get_by_label("Your name").fill("Ms Okafor")
    code = "".join(host.tap("Open the room").page.locator(".room-code").inner_text().split())
    names = ["Zoë, the tall one", "=1+1", *(f"Student {number}" for number in range(17))]
    students = [Remote(server, name, code) for name in names]
    shows(host, "20 of 40").tap("Start", exact=True)
    for number, scenario in enumerate(cards, 1):
        shows(shows(host, scenario), "Which has the most protein?")
        for seat, student in enumerate(students):
            student.do("choose", value=1 + seat % 2)
        shows(host, "19 of 20 have chosen").touch(host.page.locator("button.option").first)
        shows(host, "The most protein is in").tap("Next card" if number < 6 else "See the result")

    with host.page.expect_download() as download:
        shows(host, "The hardest cards").tap("Save the results")
    assert download.value.suggested_filename.endswith(".csv")
    content = download.value.path().read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))
    assert {row["Name"] for row in rows} == {"Ms Okafor", names[0], "'=1+1", *names[2:]}
    for row in rows:
        marks = [int(row[f"Card {number} right"]) for number in range(1, 7)]
        assert (int(row["Right"]), row["Out of"]) == (sum(marks), "6")
        answers = [(heading, cell) for heading, cell in row.items() if "most protein?" in heading]
        assert [int(f"? {cell} (" in heading) for heading, cell in answers] == marks
    assert [int(row["Place"]) for row in rows] == sorted(int(row["Place"]) for row in rows)
