"""Draw the app's PNG icons from icon.svg. Run `python -m pwa.scripts.icons` after changing it."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

FOLDER = Path(__file__).parents[2] / "pwa/wellplayed_pwa/site/public/icons"
SHORTCUTS = {"calories": "burrito", "workout": "stopwatch", "years": "game-die", "six": "red-apple"}


def full_bleed(icon: str, scale: float) -> str:
    """For a system that cuts the icon to a shape of its own."""
    shrink = f"translate(256 256) scale({scale}) translate(-256 -256)"
    return icon.replace(' rx="112"', "").replace('id="art"', f'transform="{shrink}"')


def shortcut(picture: str) -> str:
    art = f'<use href="#picture-{picture}" x="18" y="18" width="60" height="60"/>'
    return f'<svg viewBox="0 0 96 96"><circle cx="48" cy="48" r="48" fill="#f7f1e5"/>{art}</svg>'


def main() -> None:
    icon = (FOLDER / "icon.svg").read_text()
    drawings = {
        "192": (icon, 192),
        "512": (icon, 512),
        "maskable-192": (full_bleed(icon, 0.78), 192),
        "maskable-512": (full_bleed(icon, 0.78), 512),
        "apple-touch": (full_bleed(icon, 0.95), 180),
    } | {game: (shortcut(picture), 96) for game, picture in SHORTCUTS.items()}
    pictures = f"<div hidden>{FOLDER.with_name('pictures.svg').read_text()}</div>"
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, (svg, size) in drawings.items():
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(f"<body style='margin: 0; display: grid'>{svg}{pictures}")
            page.screenshot(path=FOLDER / f"{name}.png", omit_background=True)


if __name__ == "__main__":
    main()
