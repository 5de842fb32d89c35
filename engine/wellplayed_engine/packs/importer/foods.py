"""Rows that have no scenario, as foods or activities with a serving and a stack, or left out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from wellplayed_engine.packs.checks import option_faults
from wellplayed_engine.packs.importer.measures import basis_of, measures, scaled
from wellplayed_engine.packs.importer.numbers import FOOTNOTE_MARKS, is_figure, rounded
from wellplayed_engine.packs.importer.plausibility import is_impossible
from wellplayed_engine.packs.importer.rows import FORMULA_ERRORS, Row
from wellplayed_engine.packs.importer.sheet import Progress, watched
from wellplayed_engine.packs.importer.units import NOTHING
from wellplayed_engine.packs.model import FREE_TIME, Option
from wellplayed_engine.packs.problems import PackError, Place, Unreadable, quoted
from wellplayed_engine.packs.reader import Hints
from wellplayed_engine.packs.text import keyword
from wellplayed_engine.packs.vocabulary import is_one_of, last_mentioned, mentions, which
from wellplayed_engine.text import folded, tidy

_SIZE = re.compile(r"(?i)(extra )?(small|medium|regular|large|short|tall|grande|venti|kids?)\b")
_OWN_BASIS = re.compile(r"(?i)[ ,(]*\b(?:per|pro|pour|por) (100 ?(?:g|ml))\)?")
_END_OF_HEAD = re.compile(r"(?i)[,(]| (?:with|in|mit|avec|au|con|com|met|med|e|y|et|de|di) ")


class Food(NamedTuple):
    place: Place
    name: str
    serving: str
    category: str
    stack: str | None
    calories: int
    option: Option
    """Its text has the serving too."""


class Foods:
    def __init__(self, hints: Hints, stacks: dict[str, str | None], progress: Progress) -> None:
        self._hints, self._stacks, self._progress = hints, stacks, progress
        self._told = {keyword(category): stack for category, stack in hints.stacks.items()}
        self.kept: dict[tuple[str, str], Food] = {}
        self.left_out: dict[str, list[tuple[Place, str]]] = defaultdict(list)
        """Rows and their names, by the reason."""

    def read(self, rows: list[Row]) -> None:
        for row in watched(_filled_down(rows), len(rows), self._progress, "Making cards"):
            try:
                self._add(row)
            except Unreadable as reason:
                name = row.get("option") or next(filter(None, row.line.cells))
                self.left_out[str(reason)].append((row.place(), name))
        for category in self._hints.stacks:
            if keyword(category) not in map(keyword, self._stacks):
                raise PackError(f"There is no category {quoted(category)}.")

    def _add(self, row: Row) -> None:
        name, category = row.get("option").rstrip(FOOTNOTE_MARKS), row.get("stack")
        if is_one_of(name, "headings.total") or is_one_of(category, "headings.total"):
            return
        if row.misfit:
            raise Unreadable("the cells do not line up with the header, as after a stray comma")
        if not name or name in NOTHING | FORMULA_ERRORS:
            raise Unreadable("there is no name")
        if not is_figure(row.get("calories")):
            raise Unreadable("there is no figure, or a trace, a range or a word stands for it")
        # One row or section of a menu may say what its own figures are for.
        own = _OWN_BASIS.search(f"{name}, {category}")
        serving, times = scaled(row.get("serving"), basis_of(own[1]) if own else row.units.basis)
        name = _OWN_BASIS.sub("", name) or name
        is_active = row.units.of_activities or "min" in measures(serving)
        if (stack := self._stack(name, category, is_active=is_active)) == "":
            return
        calories = row.units.calories(row.get("calories")) * times
        figure = abs(rounded(calories))
        if is_impossible(figure, serving) or (calories < 0 and stack != FREE_TIME):
            raise Unreadable("the figure is not possible for that serving")
        text = f"{name} · {serving}" if serving else name
        option = Option(text, -figure if stack == FREE_TIME else figure)
        option = option if stack == FREE_TIME else row.food(option, category)
        if fault := next(option_faults(option, stack or "Snack"), None):
            raise Unreadable(f"the {fault.column} column passes a limit. {fault.message[:-1]}")
        stack = stack or _likely_stack(name)
        food = Food(row.place(), name, serving, keyword(category), stack, figure, option)
        if self.kept.setdefault((food.category, folded(text)), food) is not food:
            raise Unreadable("an earlier row has the same name and serving")

    def _stack(self, name: str, category: str, *, is_active: bool) -> str | None:
        """That of its category. "" if its owner has dropped that."""
        told, sifts = self._told.get(keyword(category)), not (is_active or self._hints.ingredients)
        is_cupboard = sifts and told is None and mentions(category, "ingredients.category")
        proposed = FREE_TIME if is_active else "" if is_cupboard else _likely_stack(category)
        stack = self._stacks[category] = proposed if told is None else told
        if is_cupboard or (sifts and stack != "" and _is_ingredient(name, category)):
            raise Unreadable("an ingredient, such as raw meat or flour, is kept only if you ask")
        return stack


def _filled_down(rows: list[Row]) -> Iterator[Row]:
    """A category, a name or a size may be written only once, above or beside its first row."""
    above, category = None, ""
    for row in rows:
        table, columns = row.units.mapping.table, row.units.mapping.columns
        if not above or row.units is not above.units:
            titles = (columns["option"].heading, table.notes[-1])
            above, category = row, next(filter(_likely_stack, titles), table.sheet.name)
        if row.line.filled == 1 and not is_figure(text := tidy("".join(row.line.cells))):
            # In a table of few columns, a heading and a name with no figure look alike.
            is_marked = text.isupper() or text.endswith((":", "s")) or which(text, "stacks")
            is_apart = not row.get("option") or len(table.columns) > 3
            is_note = text[0] in FOOTNOTE_MARKS or len(text.split()) > 6
            if not is_note and (row.get("stack") if "stack" in columns else is_marked or is_apart):
                category = text
            elif not is_note and row.get("option"):
                yield row
            continue
        in_each_row = "stack" in columns and len(columns["stack"].sample) > 0.8 * len(table.sample)
        category = row.cells["stack"] = row.get("stack") or ("" if in_each_row else category)
        if row.get("serving") not in ("", above.get("serving")):
            same = row.cells.setdefault("option", above.get("option")) == above.get("option")
            size = _SIZE.match(above.get("serving"))
            if same and size and not _SIZE.match(row.get("serving")):
                row.cells["serving"] = f"{size[0]} {row.get('serving')}"
        above = row
        yield row


def _is_ingredient(name: str, category: str) -> bool:
    head = _END_OF_HEAD.split(name)[0]
    if mentions(name, "ingredients.raw"):
        return not mentions(f"{head} {category}", "ingredients.fresh")
    return mentions(head, "ingredients.always") or mentions(name, "ingredients.anywhere")


@lru_cache(maxsize=1_024)
def _likely_stack(text: str) -> str | None:
    """Goes by the last word that it knows, before any comma or “with”: coffee cake is cake."""
    parts = product((_END_OF_HEAD.split(text)[0], text), ("occasions", "foods"))
    found = (last_mentioned(part, section) for part, section in parts)
    return which(text, "stacks") or next(filter(None, found), None)
