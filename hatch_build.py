"""Puts Pyodide, Vosk and the phone's wheels into the package, so that a user needs only Python."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The project's root is not on the path of an isolated build.
vendor = runpy.run_path(str(Path(__file__).parent / "pwa/scripts/vendor.py"))


class VendorHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        return list(vendor["build_requirements"]())

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        vendor["fetch"]()
