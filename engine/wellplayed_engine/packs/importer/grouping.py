"""Rows that have a scenario, grouped into their cards and held to every rule."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from wellplayed_engine.packs import limits, pictures
from wellplayed_engine.packs.checks import card_faults
from wellplayed_engine.packs.importer.measures import scaled
from wellplayed_engine.packs.importer.numbers import grams_in, read_reps, rounded, whole_number
from wellplayed_engine.packs.importer.plausibility import likely_mistakes
from wellplayed_engine.packs.importer.rows import Row
from wellplayed_engine.packs.importer.sheet import Progress, check_limit, watched
from wellplayed_engine.packs.model import FREE_TIME, NUTRIENTS, STACKS, Card, MakeUp, Option
from wellplayed_engine.packs.problems import Unreadable, quoted
from wellplayed_engine.packs.vocabulary import which
from wellplayed_engine.packs.why import CALORIES_IN_A_GRAM
from wellplayed_engine.prose import listed
from wellplayed_engine.text import folded

_CARD_COLUMNS = {"stack", "card", "scenario", "serving", "picture", "why"}
# Labels round their grams, and count fibre in different ways.
_SLACK_SHARE, _SLACK_CALORIES = 0.2, 15


@dataclass
class _Draft:
    stack: str
    id: str
    written: dict[str, Row] = field(default_factory=dict)
    """The row that first gave each of the card's own columns."""
    rows: list[Row] = field(default_factory=list)

    def text(self, column: str) -> str:
        return self.written[column].get(column) if column in self.written else ""

    def continues(self, stack: str, scenario: str) -> bool:
        return stack == self.stack and scenario in ("", folded(self.text("scenario")))

    def add(self, row: Row) -> None:
        self.rows.append(row)
        for column in _CARD_COLUMNS.intersection(row.cells):
            self.written.setdefault(column, row)
        for column, advice in (
            ("scenario", "Make them the same, or give this card an id of its own."),
            ("serving", "All of a card's options are the same serving."),
        ):
            cell, first = row.get(column), self.text(column)
            if cell not in ("", first) and folded(cell) != folded(first):
                other = f"row {self.written[column].line.number} gives this card the {column}"
                row.problem(column, f"This differs: {other} {quoted(first)}. {advice}")


def group(rows: list[Row], progress: Progress) -> tuple[Card, ...]:
    drafts = _gather(rows)
    taken = {(draft.stack, draft.id) for draft in drafts}
    numbers = {stack: map(str, count(1)) for stack, _ in taken}
    for draft in drafts:
        free = (number for number in numbers[draft.stack] if (draft.stack, number) not in taken)
        draft.id = draft.id or next(free)
    return tuple(map(_card, watched(drafts, len(drafts), progress, "Making cards")))


def _gather(rows: list[Row]) -> list[_Draft]:
    """A card's rows need not be together, and what a row leaves blank comes from above."""
    drafts: dict[tuple[str, str, str], _Draft] = {}
    draft, stack = None, ""
    sound = {row.get("scenario"): to for row in rows if (to := which(row.get("stack"), "stacks"))}
    for row in _option_rows(rows):
        if "stack" in row.cells:
            # A row with a misspelt stack stays on its card, which would otherwise seem short too.
            stack = row.read("stack", _read_stack) or sound.get(row.get("scenario"), "?")
        elif not stack:
            row.problem("stack", "The first card needs a stack, such as Breakfast.")
            stack = "?"
        # A spreadsheet may have given a numbered card decimals.
        number = whole_number(card := row.get("card"))
        card = str(number) if number and not card.isdecimal() else card
        scenario = folded(row.get("scenario"))
        if not draft or card or not draft.continues(stack, scenario):
            key = (stack, folded(card), "" if card else scenario)
            draft = drafts.setdefault(key, _Draft(stack, card))
        check_limit(len(drafts), limits.CARDS, "cards")
        draft.add(row)
    return list(drafts.values())


def _read_stack(text: str) -> str:
    if stack := which(text, "stacks"):
        return stack
    raise Unreadable(f"is not a stack. Use {listed(STACKS, 'or')}.")


def _option_rows(rows: list[Row]) -> Iterator[Row]:
    """The rows that hold an option, each with what the rows just above it say of its card."""
    above: dict[str, str] = {}
    for row in rows:
        if any(folded(row.cells.get(name, cell)) != folded(cell) for name, cell in above.items()):
            row.problem("option", "The row above has no option, and this is another card.")
        if not row.cells.keys() <= _CARD_COLUMNS:
            yield replace(row, cells=above | row.cells) if above else row
            above = {}
        elif row.line.filled == 1 and len(row.get("stack").split()) > 2:
            # Merged across the row, a scenario is stored in the first column.
            above["scenario"] = row.get("stack")
        else:
            above |= row.cells
    if above:
        rows[-1].problem("option", "This row has no option, and none follows it on the same card.")


def _card(draft: _Draft) -> Card:
    first, written = draft.rows[0], draft.text("serving")
    serving, times = scaled(written, first.units.basis)
    if written not in ("", serving):
        cause = f"The figures cannot be scaled to {quoted(written)}"
        first.warn("serving", f"{cause}, so the card shows {serving}.")
    picture = pictures.name_for(draft.text("picture"))
    if picture and picture not in pictures.known():
        message = f"There is no picture {quoted(picture)}, so the card gets its stack’s."
        draft.written["picture"].warn("picture", message)
        picture = ""
    options = tuple(_option(row, draft.stack, times) for row in draft.rows)
    texts = draft.stack, draft.id, draft.text("scenario"), serving
    card = Card(*texts, options, picture, draft.text("why"))
    for fault in card_faults(card):
        draft.rows[fault.option].problem(fault.column, fault.message)
    for doubt in likely_mistakes(card) if first.report.clean else ():
        draft.rows[doubt.option].warn(doubt.column, doubt.message)
    return card


def _option(row: Row, stack: str, times: float) -> Option:
    if "calories" not in row.cells:
        row.problem("calories", "The calories are missing. Type 0 if there are none.")
    # 0 stands in for a figure that was reported, so that the rest of its card is checked.
    calories = rounded((row.read("calories", row.units.calories) or 0) * times)
    option = Option(
        text=row.get("option"),
        calories=-abs(calories) if stack == FREE_TIME else calories,
        seconds=row.seconds(),
        reps=row.read("reps", read_reps) or None,
        seated=row.get("seated"),
        gentle=row.get("gentle"),
        say=tuple(filter(None, map(str.strip, row.get("say").split("/")))),
        source=row.get("source"),
        make_up=None if stack == FREE_TIME else _make_up(row, calories),
    )
    return replace(option, tags=tuple(row.tags())) if stack == FREE_TIME else row.food(option)


def _make_up(row: Row, calories: int) -> MakeUp | None:
    """Only figures that add up to the calories can explain them."""
    grams = {}
    for name in filter(row.get, NUTRIENTS):
        if (weight := grams_in(row.get(name))) is None:
            said = quoted(row.get(name))
            row.warn(name, f"{said} is not a weight in grams, so the row’s nutrients are left out.")
            return None
        grams[name] = weight
    if not grams:
        return None
    total = sum(grams.get(name, 0) * each for name, each in CALORIES_IN_A_GRAM.items())
    if abs(total - calories) <= _SLACK_SHARE * calories + _SLACK_CALORIES:
        return MakeUp(**grams)
    message = f"The nutrients come to {total:,.0f} calories, not {calories:,}."
    row.warn(next(iter(grams)), f"{message} They are left out.")
    return None
