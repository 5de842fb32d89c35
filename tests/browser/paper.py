"""Prints the screen that a phone is showing, and reads the PDF back."""

import re
import subprocess

from tests.helpers.serving import ROOT

PAPERS = ("A4", "Letter")
_BOXES = ".leaf > div, .cut-out > *, .habit-rows, .habit-rows li, .side-by-side > *"
_OVERFLOWING = """(selector) => [...document.querySelectorAll(selector)]
  .filter((box) => box.scrollHeight - box.clientHeight > 2 || box.scrollWidth - box.clientWidth > 2)
  .map((box) => box.textContent.replace(/\\s+/g, " ").slice(0, 80))"""


def printed(phone, name, paper="A4"):
    """The text of each page, without spaces. The file is left in .cache/printed/ to look at."""
    path = ROOT / ".cache/printed" / f"{name}-{paper}.pdf"
    phone.page.pdf(path=path, format=paper)
    text = subprocess.check_output(["pdftotext", "-raw", path, "-"], encoding="utf-8")
    return [unspaced(page) for page in text.split("\f")[:-1]]


def unspaced(text):
    """A PDF has no spaces or line ends of its own, only gaps to guess them from."""
    return "".join(text.split())


def pages_promised(phone):
    return int(re.search(r"\d+", phone.page.locator("[data-print]").inner_text())[0])


def overflowing(phone):
    """The start of whatever is too big for its page, card or column."""
    phone.page.emulate_media(media="print")
    found = phone.page.evaluate(_OVERFLOWING, _BOXES)
    phone.page.emulate_media(media="null")
    return found
