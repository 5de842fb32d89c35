"""Whatever a release offered is still there, and takes the calls that it took. More may be added.

The lists beside this file are frozen: if a test here fails, mend the code and not the list. What
users have stored is guarded by the samples in tests/compatibility/formats.
"""

import json
from itertools import takewhile
from pathlib import Path

import pytest

from tests.compatibility.offered import ROOT, offered
from tests.pwa.player import Player

HERE = Path(__file__).parent
NOWHERE = "That link leads nowhere"


def still_takes(old, new):
    """Whether every call that fitted the old parameters fits the new ones, and means the same."""
    was, now = (dict(each.partition("=")[::2] for each in written) for written in (old, new))
    was_in_order, now_in_order = (
        list(takewhile(lambda name: name[0] != "*", names)) for names in (was, now)
    )
    kept = all(
        name in now and default in ("", now[name]) for name, default in was.items() if name != "*"
    )
    optional = all(default or name[0] == "*" for name, default in now.items() if name not in was)
    return kept and optional and now_in_order[: len(was_in_order)] == was_in_order


@pytest.mark.parametrize("release", sorted(HERE.glob("*.json")), ids=lambda file: file.stem)
def test_all_that_a_release_offered_is_still_offered(release):
    promised, now = json.loads(release.read_text("utf-8")), offered()
    assert [name for name in promised if name not in now] == []
    changed = {
        name: (old, now[name])
        for name, old in promised.items()
        if old is not None and (now[name] is None or not still_takes(old, now[name]))
    }
    assert changed == {}


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ("a b=1 * c=2", True),
        ("a=0 b=1 d=3 c=2 **more", True),
        ("a b=1 * c=2 d", False),
        ("a b * c=2", False),
        ("a b=5 * c=2", False),
        ("a d=3 b=1 * c=2", False),
        ("a * b=1 c=2", False),
        ("z b=1 * c=2", False),
        ("a b=1", False),
    ],
)
def test_a_signature_may_only_grow(new, fits):
    assert still_takes(["a", "b=1", "*", "c=2"], new.split()) == fits


@pytest.mark.parametrize("path", (HERE / "links.txt").read_text("utf-8").split())
def test_a_link_that_was_shared_still_leads_somewhere(path):
    assert NOWHERE not in Player(opened=path, today="2026-01-31").text


def test_a_link_that_never_was_says_so():
    assert NOWHERE in Player(opened="/never").text


@pytest.mark.parametrize(
    "use",
    [
        'indexedDB.open("wellplayed"',
        'localStorage.getItem("wellplayed:theme")',
        'performance.mark("python-ready")',
    ],
)
def test_the_page_keeps_the_names_that_the_browser_knows_it_by(use):
    scripts = (file for file in ROOT.glob("pwa/**/*.js") if "vendor" not in file.parts)
    assert any(use in script.read_text("utf-8") for script in scripts)
