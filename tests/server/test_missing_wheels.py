"""Machines for which Vosk and psycopg-binary publish no wheel."""

import sys
import tomllib

import pytest
from click.testing import CliRunner
from packaging.requirements import Requirement

from tests.helpers.serving import ROOT
from wellplayed_server.cli import main
from wellplayed_server.store import Store, StoreUnavailable


@pytest.mark.parametrize(
    ("system", "machine", "has_wheels"),
    [
        ("win32", "ARM64", False),
        ("win32", "AMD64", True),
        ("darwin", "arm64", True),
        ("linux", "aarch64", True),
        ("linux", "x86_64", True),
    ],
)
def test_they_are_required_where_they_have_wheels(system, machine, has_wheels):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    here = {"sys_platform": system, "platform_machine": machine}
    needs = [r for r in map(Requirement, listed) if not r.marker or r.marker.evaluate(here)]
    names = {name for need in needs for name in (need.name, *need.extras)}
    assert ("vosk" in names, "binary" in names) == (has_wheels, has_wheels)


def test_hearing_says_what_it_lacks(monkeypatch):
    monkeypatch.setitem(sys.modules, "vosk", None)
    result = CliRunner().invoke(main, ["hear", "word.wav"])
    assert (result.exit_code, "needs Vosk" in result.stderr) == (1, True)


def test_postgresql_says_what_it_lacks(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "wellplayed_server.store.postgres", raising=False)
    with pytest.raises(StoreUnavailable, match="libpq"):
        Store("postgresql:///rooms")
