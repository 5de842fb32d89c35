"""Every example in a docstring or the manual runs as written."""

import doctest
import importlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
WITH_EXAMPLES = sorted(
    ".".join(file.relative_to(ROOT).with_suffix("").parts[1:]).removesuffix(".__init__")
    for file in ROOT.glob("*/wellplayed_*/**/*.py")
    if ">>> " in file.read_text(encoding="utf-8") and "vendor" not in file.parts
)


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_examples_hold(module):
    results = doctest.testmod(importlib.import_module(module))
    assert (results.failed, results.attempted > 0) == (0, True)


def test_the_example_in_the_manual_holds():
    results = doctest.testfile(str(ROOT / "docs/architecture.md"), module_relative=False)
    assert (results.failed, results.attempted > 0) == (0, True)
