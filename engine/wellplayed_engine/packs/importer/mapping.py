"""Which column holds what: as the hints say, or else as the table does, or else a question."""

import re
from collections.abc import Callable, Iterable, Mapping
from math import isclose
from typing import Any

from wellplayed_engine.packs.importer.measures import PER_SERVING, basis_of, unit_in
from wellplayed_engine.packs.importer.numbers import are_twins
from wellplayed_engine.packs.importer.table import ENERGY, Column, DataTable, bare_name
from wellplayed_engine.packs.model import DIETS, NUTRIENTS
from wellplayed_engine.packs.problems import PackError, quoted
from wellplayed_engine.packs.reader import Answer, Hints, Question
from wellplayed_engine.packs.text import keyword, words
from wellplayed_engine.packs.vocabulary import mentions, sections, which

BODY_KILOGRAMS = 70  # As for the built-in cards.
# The columns that each kind of table needs, and those that it may have. Foods have no scenario.
_REQUIRED = {
    "cards": ("stack", "scenario", "option", "calories"),
    "habits": ("colour", "number", "action", "description"),
    "foods": ("option", "calories"),
}
_OPTIONAL = {
    "cards": "card serving seconds reps seated gentle say source picture why",
    "habits": "fact source question",
    "foods": "description",
}
_SERVINGS = ("columns.serving", "columns.weight", "columns.seconds")
_MOST_ANSWERS = 8


class ColumnMapping:
    def __init__(self, table: DataTable, hints: Hints) -> None:
        self.table, self.hints, self.unused = table, hints, list(table.columns)
        self.question: Question | None = None
        self.columns: dict[str, Column] = {}
        self.kind = self._kind()
        told = {"option": hints.option, "calories": hints.calories}
        told |= {"stack": hints.category, "serving": hints.serving}
        for name, wanted in told.items():
            self._take(name, [_find(wanted, table)] if wanted else [])
        if hints.option and self.columns["option"] is self.columns.get("calories"):
            raise PackError("The names and the calories need a column each.")
        self.flags = self._take_all(_is_flag)
        """Columns of yes and no, about a diet or something that a food holds."""
        if self.kind != "habits":
            numeric = [column for column in self.unused if column.is_numeric]
            fitting = self._calories() or self._called("calories")
            self._choose("calories", "the calories", fitting, numeric)
            self._take("scenario", self._called("scenario"))
            self._choose("option", "the names", self._names(), self._texts())
        self.tags = self._take_all(_is_tags)
        if self.kind == "foods":
            self._take("stack", self._categories() if hints.category is None else [])
        elif self.kind == "cards":
            self._take("scenario", self._called("description"))
        for name in (*_REQUIRED[self.kind], *_OPTIONAL[self.kind].split(), *NUTRIENTS):
            self._take(name, self._called(name) if name not in told or told[name] is None else [])
        self.servings = [self.columns["serving"]] if "serving" in self.columns else []
        if self.kind == "foods" and hints.serving is None:
            self.servings = self._take_all(_is_serving)[:3]
        card = self.columns.get("card")
        if card and "card" not in card.heading.lower() and table.variety(card) == 1:
            del self.columns["card"]  # It numbers the rows.
        self.missing = [name for name in _REQUIRED[self.kind] if name not in self.columns]

    def ask(self, hint: str, text: str, labels: Mapping[Any, str]) -> None:
        """Only the first is put, since its answer may settle the rest."""
        answers = [Answer(value, label, []) for value, label in labels.items()]
        self.question = self.question or Question(hint, text, answers)

    def _kind(self) -> str:
        headings = set(map(keyword, self.table.headings))
        found = [name for name in _REQUIRED["habits"] if self._called(name)]
        is_meant = len(found) > 1 if "action" in headings else len(found) > 2 and "colour" in found
        if is_meant and not any(column.says(*ENERGY) for column in self.unused):
            return "habits"
        # Options share their card's scenario, but each dish of a menu has its own description.
        for stacks, texts in zip(self._called("stack"), self._called("description"), strict=False):
            is_shared = 0 < self.table.variety(texts) <= 0.5
            if is_shared and all(which(cell, "stacks") for cell in stacks.sample):
                return "cards"
        return "cards" if self._called("scenario") or "card" in headings else "foods"

    def _take(self, name: str, candidates: Iterable[Column]) -> None:
        if name not in self.columns and (column := next(iter(candidates), None)):
            self.columns[name] = column
            self._take_all(lambda each: each is column)

    def _take_all(self, test: Callable[[Column], object]) -> list[Column]:
        taken = list(filter(test, self.unused))
        self.unused = [column for column in self.unused if column not in taken]
        return taken

    def _choose(self, name: str, what: str, fitting: list[Column], others: list[Column]) -> None:
        if name not in self.columns and len(fitting) != 1 and (fitting := fitting or others):
            answers = {column.letter: str(column) for column in fitting[:_MOST_ANSWERS]}
            self.ask(name, f"Which column holds {what}?", answers)
        self._take(name, fitting)

    def _called(self, name: str) -> list[Column]:
        """A column's own name outranks its synonyms."""
        lists = [f"columns.{name}"] if name in sections()["columns"] else ENERGY
        fitting = [column for column in self.unused if column.is_called(*lists)]
        return [each for each in fitting if keyword(bare_name(each.heading)) == name] or fitting

    def _texts(self) -> list[Column]:
        return [column for column in self.unused if column.sample and not column.is_numeric]

    def _names(self) -> list[Column]:
        if self.kind == "cards":
            return self._called("option") or self._called("activity")
        others = ("headings.code", "headings.kind", "columns.stack", "columns.tags", *_SERVINGS)
        plain = {each: self.table.variety(each) for each in self._texts() if not each.says(*others)}
        for lists in (("columns.option", "columns.activity"), ("columns.description",)):
            if named := [column for column in plain if column.says(*lists)]:
                most = max(plain[column] for column in named)
                return [column for column in named if plain[column] > most * 0.75]
        return [column for column in plain or self._texts() if self.table.variety(column) > 0.8]

    def _categories(self) -> list[Column]:
        """Those that have enough rows to a category for a card."""
        texts = [column for column in self._texts() if self.table.variety(column) <= 0.5]
        lists = ("columns.stack", "headings.kind")
        return [column for name in lists for column in texts if column.says(name)]

    def _calories(self) -> list[Column]:
        order = (ENERGY[1], *ENERGY) if self.hints.kilojoules else ENERGY
        ranks = {each: rank for each in self.unused if (rank := _rank_as_energy(each, order))}
        best = [column for column in ranks if ranks[column] == min(ranks.values())]
        # Either of two will do if they are one figure by two methods, or in two units.
        means = sorted(column.mean for column in best)
        rivals = [mean for mean in means if not isclose(means[0], mean, rel_tol=0.03)]
        is_one_figure = all(are_twins(means[0], mean) for mean in rivals)
        if is_one_figure and len({basis_of(column.heading) for column in best}) == 1:
            return [column for column in best if column.mean not in rivals][:1]
        return best


def _rank_as_energy(column: Column, order: tuple[str, ...]) -> tuple[float, ...] | None:
    """The lowest is best: by a body near 70 kg, then its unit, and then a serving over 100 g."""
    is_another = column.says("headings.nutrient", "headings.code") and not column.says(ENERGY[2])
    if is_another or re.search(r"(?i)%|\bfrom\b", column.heading) or not column.figures:
        return None
    basis = basis_of(column.heading)
    body = re.search(r"(?i)\b\d{2,3}[ -]?(lb|kg|pound)s?\b", column.heading)
    grams = weight.amount if body and (weight := basis_of(body[0])) else 0
    unit = next((at for at, name in enumerate(order) if column.says(name)), len(order))
    if unit == len(order) and not grams and not all(each.unit for each in column.figures):
        return None
    return abs(grams - BODY_KILOGRAMS * 1_000), unit, basis != PER_SERVING, basis is not None


def _find(wanted: str, table: DataTable) -> Column:
    """Capitals are a letter first, so that a column headed “g” or “B” hides no other."""
    letters = {column.letter: column for column in table.columns}
    columns = table.columns[::-1]  # Of two with one heading, the first is kept.
    names = {keyword(name): each for each in columns for name in (*each.parts, each.heading)}
    if found := letters.get(wanted) or names.get(keyword(wanted)) or letters.get(wanted.upper()):
        return found
    known = f"Give a heading, or a letter from A to {table.columns[-1].letter}."
    raise PackError(f"There is no column {quoted(wanted)}. {known}")


def _is_flag(column: Column) -> bool:
    lists = [f"diets.{name}" for name in ("meat", "pork", "fish", "alcohol", "vegetarian")]
    is_about_diet = column.says(*lists, "diets.animal", "tags.vegetarian", "tags.no_pork")
    answers = [which(cell, "answers") or len(cell) == 1 for cell in column.sample if is_about_diet]
    is_grams = column.is_called("columns.alcohol") and (column.figures or unit_in(column.heading))
    is_yes_or_no = sum(map(bool, answers)) > len(answers) * 0.8 and not is_grams
    return column.heading.lower() in DIETS or is_yes_or_no


def _is_tags(column: Column) -> bool:
    is_another = column.is_numeric or column.says("headings.nutrient")
    return column.is_called("columns.tags") or (column.says("columns.tags") and not is_another)


def _is_serving(column: Column) -> bool:
    what = re.split(r"(?i)/|(?<![a-z])per(?![a-z])", column.heading)[0]
    is_another = column.says("headings.nutrient", "headings.not_a_serving", *ENERGY)
    return mentions(what if words(what) else column.heading, *_SERVINGS) and not is_another
