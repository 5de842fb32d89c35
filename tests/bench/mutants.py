"""Breaks each rule in a copy of the engine, and checks that a test named for that rule fails.

`make mutants` tries all of mutants.toml, and `make mutants ARGS="c5 undo"` just those rules.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MUTANTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
TESTS = sorted((ROOT / "tests/engine").glob("test_*.py"))


def run_tests(rule, engine):
    prefix = f"test_{rule}_"
    files = [file for file in TESTS if f"def {prefix}" in file.read_text(encoding="utf-8")]
    # Cached bytecode could outlive a change of the same length made within the same second.
    command = [sys.executable, "-B", "-m", "pytest", "-x", "--assert=plain", "-k", prefix, *files]
    command += ["-o", f"pythonpath={engine.as_posix()} .", "-p", "no:cacheprovider"]
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True).returncode


def verdict(rule, engine, name, right, wrong):
    file = engine / "wellplayed_engine" / name
    source = file.read_text(encoding="utf-8")
    if source.count(right) != 1:
        return "OUT OF DATE"
    file.write_text(source.replace(right, wrong), encoding="utf-8")
    result = run_tests(rule, engine)
    file.write_text(source, encoding="utf-8")
    verdicts = {pytest.ExitCode.TESTS_FAILED: "caught", pytest.ExitCode.OK: "SURVIVED"}
    return verdicts.get(result, "DID NOT RUN")


def main(rules):
    if unknown := set(rules) - MUTANTS.keys():
        sys.exit(f"There is no rule {min(unknown)}. Try one of: {', '.join(MUTANTS)}.")
    verdicts = []
    with tempfile.TemporaryDirectory() as folder:
        engine = Path(folder) / "engine"
        shutil.copytree(ROOT / "engine", engine, ignore=shutil.ignore_patterns("__pycache__"))
        for rule in rules:
            if run_tests(rule, engine) != pytest.ExitCode.OK:
                sys.exit(f"The tests of {rule} do not pass, even with nothing broken.")
            for name, right, wrong in MUTANTS[rule]:
                verdicts.append(verdict(rule, engine, name, right, wrong))
                print(f"{verdicts[-1]:<12}{rule:<17}{name}: {right!r} -> {wrong!r}", flush=True)
    print(f"{verdicts.count('caught')} of {len(verdicts)} caught, over {len(rules)} rules.")
    sys.exit(set(verdicts) != {"caught"})


if __name__ == "__main__":
    main(sys.argv[1:] or list(MUTANTS))
