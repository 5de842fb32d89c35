import hashlib
import io
import json
import shutil
import stat
import struct
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
import vosk

from tests.helpers import speech, speech_model
from tests.voice.listening import vocabulary
from wellplayed_server.voice_model import ModelError, download, fst, phone_model, source
from wellplayed_voice.hearing.model_settings import MODEL_SETTINGS
from wellplayed_voice.hearing.pipeline import Step
from wellplayed_voice.hearing.vocabulary import Vocabulary
from wellplayed_voice.native.recogniser import Recogniser


def text(value):
    return struct.pack("<i", len(value)) + value


def tiny_model(words=(b"four", b"black")):
    symbols = b"".join(text(word) + struct.pack("<q", n) for n, word in enumerate(words))
    table = struct.pack("<i", 0) + text(b"words") + struct.pack("<qq", 0, len(words)) + symbols
    header = text(b"ngram") + text(b"standard") + struct.pack("<iiqqqq", 1, 3, 0, 0, 0, 0)
    files = {name: start + name.encode() for name, start in source.FILES.items()}
    return files | {source.LANGUAGE_MODEL: fst.MAGIC + header + table + table + b"arcs"}


def zipped(files, top="vosk/"):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(
                zipfile.ZipInfo(top + name) if isinstance(name, str) else name, content
            )
    return buffer.getvalue()


ARCHIVE = zipped(tiny_model())


@pytest.fixture
def given(tmp_path):
    def prepare(content):
        (tmp_path / "mine.zip").write_bytes(content)
        return phone_model(tmp_path / "mine.zip", tmp_path / "data")

    return prepare


class TestAGivenModel:
    def test_a_zip_and_its_folder_give_the_same_archive(self, given, tmp_path):
        zipfile.ZipFile(io.BytesIO(ARCHIVE)).extractall(tmp_path / "unzipped")
        names = {
            given(ARCHIVE).archive.name,
            given(zipped(tiny_model(), top="")).archive.name,
            phone_model(tmp_path / "unzipped", tmp_path / "a").archive.name,
            phone_model(tmp_path / "unzipped" / "vosk", tmp_path / "b").archive.name,
        }
        assert len(names) == 1

    def test_another_model_gets_another_name(self, given):
        first, second = given(ARCHIVE), given(zipped(tiny_model([b"red"])))
        assert first.archive.name != second.archive.name
        assert first.words.name != second.words.name

    def test_a_network_that_ours_was_not_made_from_is_kept(self, given):
        with zipfile.ZipFile(given(ARCHIVE).archive) as archive:
            for name in (source.ACOUSTIC_MODEL, "ivector/final.ie"):
                assert archive.read(f"model/{name}") == tiny_model()[name]

    def test_it_is_made_once(self, given):
        made = given(ARCHIVE).archive.stat()
        assert given(ARCHIVE).archive.stat().st_ino == made.st_ino

    def test_the_archive_has_one_top_folder_and_our_settings(self, given):
        with zipfile.ZipFile(given(ARCHIVE).archive) as archive:
            assert {name.split("/")[0] for name in archive.namelist()} == {"model"}
            lines = archive.read("model/conf/model.conf").decode().splitlines()
        assert lines[1:] == [f"--{k}={v}" for k, v in MODEL_SETTINGS["conf/model.conf"].items()]

    @pytest.mark.parametrize("name", ["../evil", "a/../../evil", "/evil", "C:/evil", "..\\evil"])
    def test_a_path_out_of_the_archive_is_refused_by_name(self, given, tmp_path, name):
        with pytest.raises(ModelError, match=r"mine\.zip is unsafe: .*evil"):
            given(zipped(tiny_model() | {name: b""}, top=""))
        assert [path.name for path in tmp_path.iterdir()] == ["mine.zip"]

    def test_a_link_is_refused_by_name(self, given):
        link = zipfile.ZipInfo("vosk/shortcut")
        link.external_attr = stat.S_IFLNK << 16
        with pytest.raises(ModelError, match="'vosk/shortcut' is a link"):
            given(zipped(tiny_model() | {link: b"elsewhere"}))

    def test_an_archive_that_unpacks_too_large_is_refused(self, given, monkeypatch):
        monkeypatch.setattr(source, "MAX_UNPACKED_BYTES", 10**6)
        with pytest.raises(ModelError, match="unpacks to 2 MB, and the limit is 1 MB"):
            given(zipped(tiny_model() | {"padding": bytes(2 * 10**6)}))

    @pytest.mark.parametrize(
        ("content", "complaint"),
        [
            (b"<html>", "not a folder or a readable zip"),
            (ARCHIVE[:-40], "not a folder or a readable zip"),
            (zipped({"photo.jpg": b""}), "has no am/final.mdl"),
            (zipped(tiny_model() | {"graph/HCLr.fst": b""}), "HCLr.fst is not in Vosk's format"),
            (zipped(tiny_model() | {"graph/Gr.fst": fst.MAGIC}), "broken list of words"),
        ],
        ids=["a page", "cut short", "another zip", "an empty graph", "no words"],
    )
    def test_a_wrong_archive_is_refused_by_name(self, given, content, complaint):
        with pytest.raises(ModelError, match=rf"mine\.zip .*{complaint}"):
            given(content)

    def test_a_missing_one_is_named(self, tmp_path):
        with pytest.raises(ModelError, match="nowhere does not exist"):
            phone_model(tmp_path / "nowhere", tmp_path)


class StandIn(BaseHTTPRequestHandler):
    """Plays both hosts. Each request takes the next way of answering from its path's script."""

    def do_GET(self):
        self.server.requests.append(self.path)
        way = next(self.server.scripts[self.path], "missing")
        if way == "missing":
            return self.send_error(404)
        body = bytes(len(ARCHIVE)) if way == "wrong" else ARCHIVE
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return self.wfile.write(body[:500] if way == "breaks" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def fetch(tmp_path, monkeypatch):
    """Fetches from stand-in hosts that follow these scripts, and lists the requests made."""
    server = HTTPServer(("127.0.0.1", 0), StandIn)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    origin = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setattr("pooch.core.time.sleep", lambda _: None)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(download, "URLS", (f"{origin}/first", f"{origin}/second"))
    monkeypatch.setattr(download, "SHA256", hashlib.sha256(ARCHIVE).hexdigest())

    def run(first=(), second=()):
        server.scripts, server.requests = {"/first": iter(first), "/second": iter(second)}, []
        assert "four" in Vocabulary.unpack(phone_model(None, tmp_path).words.read_bytes())
        return server.requests

    yield run
    server.shutdown()
    server.server_close()


class TestDownloading:
    def test_it_downloads_once(self, fetch):
        assert fetch(["whole"]) == ["/first"]
        assert fetch() == []

    @pytest.mark.parametrize("way", ["missing", "wrong", "breaks"])
    def test_it_tries_again_and_then_the_second_host(self, fetch, way):
        assert fetch([way, way], ["whole"]) == ["/first", "/first", "/second"]

    def test_a_wrong_file_is_named_and_not_kept(self, fetch, tmp_path):
        with pytest.raises(ModelError, match=r"first: SHA256 .* does not match.*\n.*Not Found"):
            fetch(["wrong", "wrong"])
        assert not list((tmp_path / "voice").iterdir())

    def test_an_endless_file_is_cut_off(self, fetch, monkeypatch):
        monkeypatch.setattr(download, "MAX_BYTES", 100)
        with pytest.raises(ModelError, match="larger than"):
            fetch(["whole"])

    def test_without_fetching_it_says_how_to_get_a_model(self, tmp_path):
        with pytest.raises(ModelError, match="--voice-model"):
            phone_model(None, tmp_path, fetch=False)


@pytest.mark.slow
class TestTheRealModel:
    def test_a_phone_downloads_11_mb_at_most(self):
        model = speech_model.phone_model()
        assert model.archive.stat().st_size + model.words.stat().st_size <= 11_000_000

    def test_it_has_our_network_with_its_notice(self):
        folder = speech_model.phone_model().folder
        assert {path.name for path in folder.iterdir()} == {"am", "conf", "graph", "NOTICE"}
        assert b"ivector" not in (folder / source.ACOUSTIC_MODEL).read_bytes()

    def test_the_word_list_is_what_vosk_knows(self):
        model = speech_model.phone_model()
        native = vosk.Model(str(model.folder))
        words = ["a", "sam", "Sam", "zoe", "zoë", "chidi", "i'll", "skyr", "oat", "zzzzzz", ""]
        known = [word for word in words if word in vocabulary()]
        assert known == [word for word in words if native.vosk_model_find_word(word) >= 0]
        assert known == ["a", "sam", "zoe", "i'll", "oat"]

    def test_it_gives_the_same_results_without_its_language_model(self, tmp_path):
        def results(name, language_model):
            folder = speech_model.undithered(tmp_path / name)
            shutil.copy(language_model / source.LANGUAGE_MODEL, folder / source.LANGUAGE_MODEL)
            samples = speech.to_samples(speech.say("red queen, that was close, black four")) / 2**15
            samples += np.random.default_rng(0).normal(0, 0.02, len(samples))
            grammar = json.dumps(["red queen", "black four", "red four", "close", "[unk]"])
            blocks = samples[len(samples) % 1600 :].reshape(-1, 1600)
            replies = Recogniser(folder).decode(Step(grammar, len(blocks), finish=True), blocks)
            return [word for reply in replies for word in json.loads(reply).get("result", ())]

        slim = results("slim", speech_model.phone_model().folder)
        assert slim == results("whole", speech_model.model_folder())
        assert "black four" in " ".join(each["word"] for each in slim)
