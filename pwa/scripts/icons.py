"""Draw the app's PNG icons from icon.svg. Run `python -m pwa.scripts.icons` after changing it."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

FOLDER = Path(__file__).parents[2] / "pwa/wellplayed_pwa/site/public/icons"


def full_bleed(icon: str, scale: float) -> str:
    """For a system that cuts the icon to a shape of its own."""
    shrink = f"translate(256 256) scale({scale}) translate(-256 -256)"
    return icon.replace(' rx="112"', "").replace('id="art"', f'transform="{shrink}"')


def badge(ground: str, art: str) -> str:
    return f'<svg viewBox="0 0 96 96"><circle cx="48" cy="48" r="48" fill="{ground}"/>{art}</svg>'


def drawings() -> dict[str, tuple[str, int]]:
    icon = (FOLDER / "icon.svg").read_text()
    cards = "".join(
        f'<rect x="34" y="25" width="28" height="42" rx="5" fill="{colour}" stroke="#1d2321"'
        f' stroke-width="3" transform="rotate({angle} 48 88)"/>'
        for colour, angle in (("#b5dfa4", -19), ("#a9dcee", 0), ("#f7b9d4", 19))
    )
    pips = "".join(f'<circle cx="{x}" cy="{y}" r="5"/>' for x in (38, 58) for y in (38, 58))
    die = f'<rect x="24" y="24" width="48" height="48" rx="11" fill="#fffdf8"/>{pips}'
    six = "".join(
        f'<rect x="{x}" y="{y}" width="15" height="21" rx="4" fill="#ffc53d"/>'
        for x in (21, 40.5, 60)
        for y in (25, 50)
    )
    star = '<circle cx="48" cy="23" r="8"/><path d="M28 28l20 12 20-12M48 40v16L35 75m13-19 13 19"'
    star += ' fill="none" stroke="#fff" stroke-width="8" stroke-linecap="round"/>'
    return {
        "192": (icon, 192),
        "512": (icon, 512),
        "maskable-192": (full_bleed(icon, 0.78), 192),
        "maskable-512": (full_bleed(icon, 0.78), 512),
        "apple-touch": (full_bleed(icon, 0.95), 180),
        "calories": (badge("#ffd98a", cards), 96),
        "workout": (badge("#b3261e", f'<g fill="#fff">{star}</g>'), 96),
        "years": (badge("#14503f", f'<g transform="rotate(12 48 48)">{die}</g>'), 96),
        "six": (badge("#1d2321", six), 96),
    }


def main() -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, (svg, size) in drawings().items():
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(f"<style>body {{ margin: 0 }} svg {{ display: block }}</style>{svg}")
            page.screenshot(path=FOLDER / f"{name}.png", omit_background=True)


if __name__ == "__main__":
    main()
