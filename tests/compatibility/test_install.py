"""`pip install` gives a `wellplayed` that needs nothing of the checkout."""

import json
import os
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.helpers.serving import ROOT, environment
from wellplayed_pwa.site import build_site

pytestmark = pytest.mark.slow


def run(*command, cwd, **variables):
    env = environment(PYTHONPATH="", **variables)
    return subprocess.run(command, cwd=cwd, env=env, check=True, stdout=subprocess.PIPE).stdout


@pytest.fixture
def checkout(tmp_path):
    """The working tree as a fresh clone would have it: with no vendor folder."""
    folder = tmp_path / "checkout"
    listed = run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT)
    for name in listed.decode().split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


def install_and_check(requirement, folder, **variables):
    """Into a new environment, which borrows only our dependencies from this one."""
    venv.create(folder / "env", symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars=dict.fromkeys(("base", "platbase"), folder / "env"))
    pip = [sys.executable, "-m", "pip", "--python", folder / "env"]
    run(*pip, "install", "--quiet", "--no-deps", requirement, cwd=folder, **variables)
    Path(paths["purelib"], "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    shutil.rmtree(folder / "checkout")

    wellplayed = shutil.which("wellplayed", path=paths["scripts"])
    run(wellplayed, "export", "site", "--no-voice", cwd=folder)
    assert json.loads((folder / "site/site.json").read_text())["build"] == build_site().build
    assert run(wellplayed, "pack", "export", "habits", cwd=folder)


def test_from_the_built_wheel(checkout, tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=checkout)
    install_and_check(next(checkout.glob("dist/*.whl")), tmp_path)


def test_from_a_git_address_on_a_machine_with_no_node(checkout, tmp_path):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in (
        ["init", "--quiet"],
        ["add", "."],
        [*author, "commit", "--no-gpg-sign", "-m", "All"],
    ):
        run("git", *command, cwd=checkout)
    only_git = tmp_path / "bin"
    only_git.mkdir()
    for program in filter(None, map(shutil.which, ("git", "sh", "git-upload-pack"))):
        (only_git / Path(program).name).symlink_to(program)
    install_and_check(f"git+{checkout.as_uri()}", tmp_path, PATH=str(only_git))
