"""Draw every pose of every move: `python -m tests.browser.contact_sheet FILE.png`."""

import sys
from importlib.resources import files

import jinja2
from playwright.sync_api import sync_playwright

from tests.helpers.system_packages import CHROMIUM
from wellplayed_engine.workout.exercises import built_in
from wellplayed_pwa.core import rendering
from wellplayed_pwa.games.workout.figure import figure

SHEET = """
<style>
  body { --go: #ffc53d; display: flex; flex-wrap: wrap; gap: 6px; color: white; font: 16px Arial }
  div { padding: 6px; background: #b3261e } p { margin: 0 } svg { height: 110px; max-width: 150px }
  {{ css }}
</style>
{% for name, figure in figures %}<div><p>{{ name }}</p>
  {% for pose in figure.poses[:4] %}
  <svg class="athlete {{ 'front' if figure.front }}" viewBox="{{ figure.view_box }}">
    <path class="prop" d="{{ figure.prop }}"/>{{ parts.posed(pose) }}
  </svg>
  {% endfor %}
</div>{% endfor %}
"""


def main(path: str) -> None:
    figures = [
        (move.name + f", {place}" * (place != move.places[0]), figure(move.id, place))
        for move in built_in().values()
        for place in move.places
    ]
    css = files("wellplayed_pwa.games.workout").joinpath("figure.css").read_text("utf-8")
    parts = rendering.macros("games/workout/figure.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM.find())
        page = browser.new_page(viewport={"width": 1600, "height": 900})
        page.set_content(jinja2.Template(SHEET).render(figures=figures, css=css, parts=parts))
        page.screenshot(path=path, full_page=True)


if __name__ == "__main__":
    main(sys.argv[1])
