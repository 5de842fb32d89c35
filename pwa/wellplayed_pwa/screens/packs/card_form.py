"""A card as it is being typed. The importer reads it, so both take and refuse the same things."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wellplayed_engine.packs import Card, Option, Problem, limits, read_pack
from wellplayed_engine.packs.figures import in_unit
from wellplayed_engine.packs.model import DIETS, FREE_TIME, NUTRIENTS
from wellplayed_engine.packs.text import words
from wellplayed_engine.packs.writer import (
    CARD_COLUMNS,
    OPTION_COLUMNS,
    as_csv,
    card_cells,
    option_cells,
)
from wellplayed_pwa.storage.preferences import Preferences

Cells = dict[str, str]

_ONLY_FOR_ACTIVITIES = ("seconds", "reps", "seated", "gentle")
_OF_THE_FOOD = ("say", "tags", "source", *DIETS, *NUTRIENTS)
_DATA_SETS = ("fndds:", "met:")


@dataclass
class CardForm:
    preferences: Preferences
    pack: str = ""
    original: Card | None = None
    card: Cells = field(default_factory=dict)
    options: list[Cells] = field(default_factory=list)
    problems: tuple[str, ...] = ()

    @property
    def is_full(self) -> bool:
        return len(self.options) >= limits.MOST_OPTIONS

    def open(self, pack: str, original: Card | None, stack: str) -> None:
        card = original or Card(stack, "1", "", "", ())
        self.pack, self.original, self.options, self.problems = pack, original, [], ()
        self.card = dict(zip(CARD_COLUMNS, card_cells(card), strict=True))
        for option in card.options:
            self.add(option)

    def add(self, option: Option | None = None) -> None:
        cells = dict.fromkeys(OPTION_COLUMNS, "")
        if option:
            written = (str(cell or "") for cell in option_cells(option))
            figure = in_unit(abs(option.calories), kilojoules=self.preferences.kilojoules)
            cells = dict(zip(OPTION_COLUMNS, written, strict=True)) | {"calories": str(figure)}
        self.options.append(cells)

    def drop_blanks(self) -> None:
        self.options = [cells for cells in self.options if cells["option"] or cells["calories"]]

    def take(self, form: Mapping[str, str]) -> None:
        """Every button posts the whole form, so that nothing typed is lost."""
        self.problems = ()
        self.card = {name: form.get(name, text) for name, text in self.card.items()}
        for number, cells in enumerate(self.options):
            typed = {name: form.get(f"{name}-{number}", text) for name, text in cells.items()}
            # What was known of a figure, or of a food, does not hold for one typed over it.
            cited = cells["source"].startswith(_DATA_SETS)
            stale = ["source"] * (typed["calories"] != cells["calories"] and cited)
            before, after = set(words(cells["option"])), set(words(typed["option"]))
            if before and after != before:
                stale += DIETS if after < before else _OF_THE_FOOD
            cells.update(typed | {name: "" for name in stale if typed[name] == cells[name]})

    def read(self) -> tuple[Card, list[str]]:
        """The card, and what looks doubtful on it. Raises `PackError`."""
        active = self.card["stack"] == FREE_TIME
        used = [name for name in OPTION_COLUMNS if active or name not in _ONLY_FOR_ACTIVITIES]
        energy = "kJ" if self.preferences.kilojoules else "calories"
        header = [*CARD_COLUMNS, *({"calories": energy}.get(name, name) for name in used)]
        rows = ([*self.card.values(), *map(cells.get, used)] for cells in self.options)
        pack, warnings = read_pack(as_csv([header, *rows]), self.pack)
        return pack.cards[0], list(map(about_its_option, warnings))


def about_its_option(problem: Problem) -> str:
    place = problem.place
    is_an_options = place.row and place.heading not in CARD_COLUMNS
    return f"Option {place.row - 1}: {problem.message}" if is_an_options else problem.message
