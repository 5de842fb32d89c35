"""Run every benchmark in this folder, or the one named first, with the options that follow."""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def main(arguments):
    programs = [*HERE.glob("[!_]*.py"), *(path.parent for path in HERE.glob("*/__main__.py"))]
    names = sorted({path.stem for path in programs} - {"mutants"})  # That one is `make mutants`.
    if arguments and arguments[0] not in names:
        sys.exit(f"The benchmarks are: {', '.join(names)}.")
    failed = []
    for name in arguments[:1] or names:
        print(f"\n# {name}\n", flush=True)
        if subprocess.call([sys.executable, "-m", f"tests.bench.{name}", *arguments[1:]]):
            failed.append(name)
    if failed:
        sys.exit(f"Did not finish: {', '.join(failed)}.")


if __name__ == "__main__":
    main(sys.argv[1:])
