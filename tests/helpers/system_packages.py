"""Install the programs that the tests run, or say how to where that cannot be done from here."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Need:
    debian: str
    homebrew: str | None
    """None for a program that is used on Linux only."""
    programs: tuple[str, ...]
    """Any one will do: a name on the PATH, or a pattern from the root of the disk."""

    def find(self) -> str | None:
        for program in self.programs:
            if found := shutil.which(program):
                return found
            if "/" in program and (paths := sorted(Path("/").glob(program))):
                return str(paths[-1])
        return None


CHROMIUM = Need(
    "chromium",
    "google-chrome",
    (
        "chromium",
        "chromium-browser",
        "google-chrome",
        "Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "Program Files/Google/Chrome/Application/chrome.exe",
    ),
)
HEADLESS_SHELL = Need("chromium-headless-shell", None, ("chromium-headless-shell",))
"""Chromium without a browser's interface. It only saves time, so the tests can do without it."""
POSTGRESQL = Need(
    "postgresql",
    "postgresql",
    ("initdb", "usr/lib/postgresql/*/bin/initdb", "opt/homebrew/opt/postgresql*/bin/initdb"),
)
FIREFOX = Need(
    "firefox-esr",
    "firefox",
    ("firefox-esr", "firefox", "Applications/Firefox.app/Contents/MacOS/firefox"),
)
WEBKIT = Need("webkit2gtk-driver", None, ("WebKitWebDriver",))
MINIBROWSER = Need("webkit2gtk-driver", None, ("usr/lib/*/webkit2gtk-4.1/MiniBrowser",))
XVFB = Need("xvfb", None, ("Xvfb",))
CADDY = Need("caddy", "caddy", ("caddy",))
NEEDS = [
    CADDY,
    CHROMIUM,
    Need("espeak-ng", "espeak-ng", ("espeak-ng",)),
    Need("flite", "flite", ("flite",)),
    Need("sox", "sox", ("sox",)),
    Need("poppler-utils", "poppler", ("pdfinfo",)),
    Need("libnss3-tools", None, ("certutil",)),
    POSTGRESQL,
    FIREFOX,
    WEBKIT,
    XVFB,
]


def missing() -> list[Need]:
    wanted = [need for need in NEEDS if need.homebrew or sys.platform == "linux"]
    return [need for need in wanted if not need.find()]


def install_with_apt(needs: list[Need]) -> None:
    """Never asks for a password: it works as root or through a password-free sudo."""
    sudo = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if shutil.which(apt[0]):
        subprocess.run([*apt, "update"], check=False)
        packages = [need.debian for need in needs]
        subprocess.run([*apt, "install", "--no-install-recommends", *packages], check=False)


def advice(needs: list[Need]) -> str:
    return (
        f"The tests need {', '.join(need.programs[0] for need in needs)} on the PATH.\n"
        f"  Debian: sudo apt-get install {' '.join(need.debian for need in needs)}\n"
        f"  macOS:  brew install {' '.join(need.homebrew or '' for need in needs)}"
    )


def main() -> None:
    # Apart, since apt installs nothing if one package is unknown to it.
    for needs in (missing(), [] if HEADLESS_SHELL.find() else [HEADLESS_SHELL]):
        if needs and shutil.which("apt-get"):
            print("Installing", ", ".join(need.debian for need in needs), flush=True)
            install_with_apt(needs)
    if needs := missing():
        sys.exit(advice(needs))


if __name__ == "__main__":
    main()
