import gzip
import io
import json
import posixpath
import re
import struct
import zipfile
import zlib

import pytest

from wellplayed_pwa.site import IncompleteInstall, build, build_site, wheel


@pytest.fixture(scope="module")
def site():
    return build_site()


def listing(site):
    return json.loads(re.search(rb"^const FILES = (.*);$", site.files["sw.js"], re.M)[1])


def test_the_same_sources_give_the_same_site(site):
    assert build_site() == site


@pytest.mark.parametrize(
    ("module", "name", "replacement"),
    [(build, "first_screen", lambda: "<main></main>"), (wheel, "_build_wheel", lambda *_: b"new")],
)
def test_a_change_makes_a_new_build(site, monkeypatch, module, name, replacement):
    monkeypatch.setattr(module, name, replacement)
    assert build_site().build != site.build


def test_everything_but_the_recogniser_and_licence_texts_is_precached(site):
    later = {file["path"] for file in listing(site) if file["optional"]}
    assert {file["path"] for file in listing(site)} == site.files.keys() - {"sw.js"}
    assert {posixpath.basename(path) for path in later if "licences/" not in path} == {
        "vosk.wasm",
        "vosk.worker.js",
    }


def test_only_the_recognisers_worker_may_eval(site):
    policies = {file["path"]: file["headers"]["Content-Security-Policy"] for file in listing(site)}
    lax = [path for path, policy in policies.items() if "'unsafe-" in policy]
    assert lax == [f"{site.build}/js/voice/vosk.worker.js"]
    assert b'http-equiv="Content-Security-Policy"' in site.files["index.html"]


def test_every_address_in_the_page_and_stylesheet_is_relative_and_there(site):
    page = re.findall(
        r'<(?:link|script)[^>]*(?:href|src)="(.*?)"', site.files["index.html"].decode()
    )
    sheet = re.findall(r'url\("?(?!"|data:|#|%23)(.*?)"?\)', site.files[page[0]].decode())
    beside = [posixpath.normpath(f"{site.build}/css/{address}") for address in sheet]
    assert f"{site.build}/js/early.js" in page
    assert {*page, *beside} <= site.files.keys()


def test_every_licence_text_that_the_notices_name_is_there(site):
    named = re.findall(r"`(\w+/[\w.-]+\.txt)`", site.files["notices.txt"].decode())
    assert len(named) >= 7
    assert not [name for name in named if not {name, f"{site.build}/{name}"} & site.files.keys()]


def test_the_manifests_icons_have_their_stated_sizes(site):
    manifest = json.loads(site.files["manifest.webmanifest"])
    icons = manifest["icons"] + [icon for each in manifest["shortcuts"] for icon in each["icons"]]
    for icon in icons:
        width, height = struct.unpack(">II", site.files[icon["src"]][16:24])
        assert icon["sizes"] == f"{width}x{height}"
    assert {icon["sizes"] for icon in icons if icon.get("purpose") == "maskable"} == {
        "192x192",
        "512x512",
    }


def test_the_phones_wheel_leaves_out_what_only_a_computer_runs(site):
    [packed] = [content for path, content in site.files.items() if "wellplayed_phone" in path]
    names = zipfile.ZipFile(io.BytesIO(zlib.decompress(packed))).namelist()
    assert "wellplayed_pwa/app.py" in names
    assert not [name for name in names if re.search("/site/|/static/|/native|server|pyc$", name)]


def test_all_our_own_code_fits_in_a_500_kb_update(site):
    data = "wellplayed_(cards|foods|intents)"
    others = re.compile(f"/(vendor|fonts|htmx)/|^(icons|licences|pictures)|{data}")
    ours = [content for path, content in site.files.items() if not others.search(path)]
    assert sum(len(gzip.compress(content)) for content in ours) <= 500_000


def test_a_checkout_that_was_never_installed_is_told_so(monkeypatch, tmp_path):
    monkeypatch.setattr(build, "_STATIC", tmp_path)
    with pytest.raises(IncompleteInstall, match="pip"):
        build_site()
