"""The Python on a phone plays exactly as the server's does."""

import subprocess

import pytest

from pwa.scripts.vendor import ROOT, VENDOR
from tests.engine.random_play import log_as_json
from tests.helpers.node import NODE

GAMES = [(game, seed) for game in ("calories", "years", "six", "workout") for seed in range(15)]
PYTHON = f"""
import sys
sys.dont_write_bytecode = True
sys.path[:0] = ["/project", "/project/engine"]
from tests.engine.random_play import log_as_json
"\\n".join([sys.platform, *(log_as_json(*each) for each in {GAMES})])
"""
SCRIPT = """
const [module, root, python] = process.argv.slice(1);
const pyodide = await (await import(module)).loadPyodide();
pyodide.mountNodeFS("/project", root);
console.log(pyodide.runPython(python));
"""


@pytest.mark.slow
def test_one_seed_gives_the_same_log_in_cpython_and_in_pyodide():
    module = (VENDOR / "pyodide/pyodide.mjs").as_uri()
    command = [NODE, "--input-type=module", "--eval", SCRIPT, module, ROOT, PYTHON]
    run = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stderr[-2000:]
    assert run.stdout.splitlines() == ["emscripten", *(log_as_json(*each) for each in GAMES)]
