"""Makes the phone's copy of the model: our network and settings, and no language model."""

import hashlib
import io
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

from wellplayed_server.voice_model import fst
from wellplayed_server.voice_model.source import ACOUSTIC_MODEL, LANGUAGE_MODEL
from wellplayed_voice.hearing.model_settings import MODEL_SETTINGS
from wellplayed_voice.hearing.vocabulary import Vocabulary

LAYOUT_VERSION = 1  # Raise it when the same files and settings come to give a different result.
_WEIGHTS = Path(__file__).with_name("weights")
_TRAINED_FROM = "75370a0137f9daf8f469dedd7daa4513ae7a621f03240c6e512e2b50b656a7b6"
"""The SHA-256 of the publisher's network. Ours fits no other model's graph."""


@dataclass(frozen=True)
class PhoneModel:
    """A phone downloads `archive` and `words`; both have their content's hash in their name."""

    home: Path

    @property
    def folder(self) -> Path:
        """The archive unpacked, for native Vosk."""
        return self.home / "model"

    @property
    def archive(self) -> Path:
        return next(self.home.glob("model-*.zip"))

    @property
    def words(self) -> Path:
        """For `Vocabulary.unpack`."""
        return next(self.home.glob("words-*.bin"))


def prepare(files: dict[str, bytes], cache: Path) -> PhoneModel:
    """The phone's copy of these model files, made once and then found in `cache`."""
    files = _with_our_network(files) | {
        name: _with_settings(files[name], settings) for name, settings in MODEL_SETTINGS.items()
    }
    model = PhoneModel(cache / f"phone-{LAYOUT_VERSION}-{_digest(*files.values())}")
    if not model.home.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            draft = PhoneModel(Path(scratch, "draft"))
            _write(draft, files | {LANGUAGE_MODEL: fst.without_arcs(files[LANGUAGE_MODEL])})
            try:
                draft.home.rename(model.home)
            except OSError:
                if not model.home.exists():  # Otherwise another process has just made the same.
                    raise
    return model


def _with_our_network(files: dict[str, bytes]) -> dict[str, bytes]:
    if hashlib.sha256(files[ACOUSTIC_MODEL]).hexdigest() != _TRAINED_FROM:
        return files
    # Vosk estimates no i-vectors for a model without that folder, and our network takes none.
    kept = {name: content for name, content in files.items() if not name.startswith("ivector/")}
    network, notice = ((_WEIGHTS / name).read_bytes() for name in ("final.mdl", "NOTICE"))
    return kept | {ACOUSTIC_MODEL: network, "NOTICE": notice}


def _with_settings(conf: bytes, settings: dict[str, str]) -> bytes:
    # Kaldi takes the last value given for an option.
    return conf + "".join(f"\n--{name}={value}" for name, value in settings.items()).encode()


def _write(model: PhoneModel, files: dict[str, bytes]) -> None:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            # The browser's Vosk wants one top folder. A bare ZipInfo has a fixed date.
            entry = zipfile.ZipInfo(f"{model.folder.name}/{name}")
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
        archive.extractall(model.home)
    words = Vocabulary.pack(fst.words(files[LANGUAGE_MODEL]))
    (model.home / f"model-{_digest(buffer.getvalue())}.zip").write_bytes(buffer.getvalue())
    (model.home / f"words-{_digest(words)}.bin").write_bytes(words)


def _digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:16]
