import json

import pytest
from click.testing import CliRunner

from tests.helpers import speech_model
from wellplayed_server.cli import main


def export(folder, *options):
    return CliRunner().invoke(main, ["export", str(folder), *map(str, options or ["--no-voice"])])


def described(folder):
    return json.loads((folder / "site.json").read_text())


def test_an_export_has_no_rooms_and_replaces_only_an_earlier_build(tmp_path):
    (tmp_path / "0123456789ab").mkdir()
    (tmp_path / "site.json").write_text('{"build": "0123456789ab"}')
    (tmp_path / "CNAME").write_text("games.example")
    assert export(tmp_path).exit_code == 0
    build = described(tmp_path)["build"]
    assert described(tmp_path) == {"build": build, "rooms": False, "voice_model": None}
    assert {path.name for path in tmp_path.iterdir() if path.is_dir()} == {
        build,
        "icons",
        "licences",
    }
    assert (tmp_path / "CNAME").exists()


@pytest.mark.parametrize(
    ("name", "text"),
    [("index.html", "mine"), ("site.json", '{"build": ".."}'), ("site.json", "[]")],
)
def test_a_folder_with_other_files_is_left_alone(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    result = export(tmp_path)
    assert (result.exit_code, "holds other files" in result.output) == (1, True)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, text)]


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot write to" in export(tmp_path / "file/site").output


@pytest.mark.slow
def test_the_model_goes_along_without_changing_the_build(tmp_path):
    export(tmp_path)
    build = described(tmp_path)["build"]
    (tmp_path / "voice").mkdir()
    (tmp_path / "voice/model-of-an-earlier-export.zip").write_bytes(bytes(26 * 2**20))
    export(tmp_path, "--voice-model", speech_model.model_folder(), "--data-dir", speech_model.CACHE)
    model = described(tmp_path)["voice_model"]
    assert described(tmp_path)["build"] == build
    archive = speech_model.phone_model().archive
    assert (model["url"], model["bytes"]) == (f"voice/{archive.name}", archive.stat().st_size)
    assert b"".join((tmp_path / p).read_bytes() for p in model["parts"]) == archive.read_bytes()
    assert (tmp_path / model["words"]).is_file()
    assert max(path.stat().st_size for path in tmp_path.rglob("*")) <= 25 * 2**20


def test_the_owners_git_attributes_are_kept_and_ours_come_last(tmp_path):
    (tmp_path / ".gitattributes").write_bytes(b"* -text\r\n*.js text")
    export(tmp_path)
    assert (tmp_path / ".gitattributes").read_bytes() == b"*.js text\n* -text\n"
    assert (tmp_path / ".nojekyll").exists()
