import os
from functools import partial
from pathlib import Path

import pytest

from tests.helpers.serving import FileServer, copy_sources, export

# No script or emulation reaches a worker before its own code runs, so the probe's workers can pose.
AS_A_MAC_ON_REQUEST = """
if (self.name === "Mac") Object.defineProperty(navigator, "platform", { value: "MacIntel" });
self.trampolines = 0;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...values) { super(...values); if (this.exports.trampoline_call) trampolines++; }
};
"""


@pytest.fixture(scope="session")
def editions(tmp_path_factory):
    """Two exports of the probe that differ in one word of Python, each under `app/`."""
    source = copy_sources(tmp_path_factory.mktemp("source"))
    probe = Path(__file__).with_name("probe.py").read_text("utf-8")
    with (source / "pwa/wellplayed_pwa/static/js/worker/boot.js").open("a") as boot:
        boot.write(AS_A_MAC_ON_REQUEST)
    folders = []
    for edition in ("first", "second"):
        app = probe.replace('EDITION = "first"', f'EDITION = "{edition}"')
        (source / "pwa/wellplayed_pwa/app.py").write_text(app, "utf-8")
        folders.append(tmp_path_factory.mktemp(edition))
        export(folders[-1] / "app", source=source)
    for path in folders[0].rglob("*"):
        os.utime(path, (1e9, 1e9))  # The file server tells versions apart by the second.
    return folders


@pytest.fixture
def host(editions):
    host = FileServer(editions[0], "app/").start()
    yield host
    host.stop()


@pytest.fixture
def installed(host, profiles, new_phone):
    """Makes phones that have the probe installed."""
    return partial(new_phone, host.url, profile=profiles.installed(host, "probe"))


@pytest.fixture
def probe(installed):
    return installed().open()
