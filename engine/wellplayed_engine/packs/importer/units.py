"""What a table's numbers mean: their unit, the amount that each is for, and its serving.

Each is settled by a hint, or else by what the table says or what its numbers prove. Failing that
it is a question, and meanwhile takes the first answer, so that examples can be shown.
"""

import re
from operator import gt
from statistics import fmean, median

from wellplayed_engine.packs.figures import KILOJOULES_PER_CALORIE
from wellplayed_engine.packs.importer.mapping import BODY_KILOGRAMS, ColumnMapping
from wellplayed_engine.packs.importer.measures import (
    PER_100_G,
    Measure,
    basis_of,
    measures,
    unit_in,
)
from wellplayed_engine.packs.importer.numbers import are_twins, energy, grams_in
from wellplayed_engine.packs.importer.plausibility import MOST_PER_GRAM
from wellplayed_engine.packs.importer.sheet import RawRow
from wellplayed_engine.packs.importer.table import ENERGY, Column
from wellplayed_engine.packs.problems import Unreadable
from wellplayed_engine.packs.text import words
from wellplayed_engine.packs.vocabulary import mentions, normalised, pattern
from wellplayed_engine.packs.why import CALORIES_IN_A_GRAM

NOTHING = {"-", "–", "—", "n/a", "N/A", "NA", "#N/A", "null", "NULL", "NaN", "None"}
_KCAL, _KJ, _, _MET = ENERGY
_BARE = re.compile(r"\d{0,6}[.,]?\d{1,20}(?:[eE][-+]?\d\d?)?")
_OIL = range(880, 905)  # Calories in 100 g.
_FEAST = 2_000  # Calories.
_LONG_IN_MINUTES = 30


class Units:
    def __init__(self, mapping: ColumnMapping) -> None:
        self.mapping, self._table, hints = mapping, mapping.table, mapping.hints
        self._serving_units: dict[Column, str] = {}
        if mapping.missing or mapping.kind == "habits":
            return
        self._column, names = mapping.columns["calories"], mapping.columns["option"]
        self._in_mets = self._column.says(_MET) and not self._column.says(_KCAL)
        named = names.says("columns.activity") and "food" not in words(names.heading)
        self.of_activities = named or self._in_mets or self._column.says("headings.burned")
        self._decimal_mark = hints.decimal or self._settle_decimal_mark()
        self.basis = basis_of(f"per {hints.per}") if hints.per else self._stated_basis(names)
        self.of_activities |= bool(self.basis and self.basis.dimension == "min")
        by_weight = re.search(r"(?i)(/|per.)kg", self._column.heading)
        self._times = BODY_KILOGRAMS if self.of_activities and by_weight else 1
        self._serving_units = {each: self._settle_serving_unit(each) for each in mapping.servings}
        told = hints.kilojoules
        self.in_kilojoules = self._settle_kilojoules() if told is None else told
        self.time_unit = hints.time_unit or self._settle_time_unit(mapping.columns.get("seconds"))
        if not hints.per:
            self._question_the_basis()

    def calories(self, cell: str) -> float:
        """For the `basis`."""
        if not (found := energy(cell)):
            raise Unreadable("is not a number. Give one figure, such as 120.")
        amount = found.given(self._decimal_mark)
        if self._in_mets:
            return max(amount - 1, 0) * BODY_KILOGRAMS
        in_kilojoules = found.unit == "kj" if found.unit else self.in_kilojoules
        return amount * self._times / (KILOJOULES_PER_CALORIE if in_kilojoules else 1)

    def serving(self, line: RawRow) -> str:
        """As the row gives it, perhaps across several columns: "2", "cups" and "480"."""
        text = ""
        for column, unit in self._serving_units.items():
            cell = line.cell(column.index)
            if is_bare := _BARE.fullmatch(cell):
                # A database or a spreadsheet may pad it with zeros. Three may be thousands.
                is_plain = re.fullmatch(r"\d+|[1-9]\d?[.,]\d{3}", cell)
                number = cell if is_plain else f"{float(cell.replace(',', '.')):g}"
                cell = f"{number} {unit}".strip()
            if not cell or cell in NOTHING or (is_bare and text and not unit):
                continue
            if not (text and measures(cell) and cell[0].isdecimal()):
                text = f"{text} {cell}".strip()
            elif not measures(cell).keys() <= measures(text).keys():
                text = f"{text} ({cell})"
        return text

    def _settle_decimal_mark(self) -> str:
        cells = {line.cell(self._column.index) for line in self._table.rows}
        figures = [found for cell in cells if (found := energy(cell))]
        if not (doubtful := sorted(each for each in figures if each.doubtful_mark)):
            return ""
        mark, other = (".", ",") if doubtful[0].doubtful_mark == "." else (",", ".")
        decimals = [each.decimals for each in figures if each.decimal_mark == mark]
        if max(decimals, default=0) > 2 or median(each.amount for each in doubtful) > 10 * _FEAST:
            return mark
        is_usual = (mark == ".") == (self._table.sheet.delimiter == ";")
        in_hundreds = any(each.amount >= 100 for each in figures if not each.doubtful_mark)
        if decimals or not (is_usual or in_hundreds):
            text = f"In a figure such as 1{mark}200, what does the “{mark}” mark?"
            self.mapping.ask("decimal", text, {other: "Thousands", mark: "Decimals"})
        return other

    def _stated_basis(self, names: Column) -> Measure | None:
        own = basis_of("per hour" if self._in_mets else self._column.heading)
        if own and not (self.of_activities and own.dimension == "g"):  # That is the body's weight.
            return own
        # A footnote may be about some rows only, and a title may offer two amounts.
        notes = [note for note in self._noted(names.heading) if note[0] not in "*†‡"]
        noted = pattern("headings.edible").sub("", normalised(" ".join(notes)))
        if len(set(map(basis_of, notes))) == 1 and not mentions(noted, "headings.helping"):
            return basis_of(notes[0])
        # A laboratory's table seldom says "per 100 g", but its water and nutrients add up to it.
        grams = self._nutrients()
        return PER_100_G if "water" in grams and 90 <= sum(grams.values()) <= 105 else None

    def _noted(self, *more: str) -> list[str]:
        amount = r"(?i)min|hour" if self.of_activities else r"(?i)100 ?(g|ml|г)"
        notes = (*self._table.notes, *more)
        return [note for note in notes if re.search(amount, note) and basis_of(note)]

    def _question_the_basis(self) -> None:
        sizes = [measures(self.serving(line)) for line in self._table.sample]
        if self.basis and self.basis.text in ("100 g", "100 ml"):
            other = "ml" if self.basis == PER_100_G else "g"
            if any(size.keys() == {other} and size != {"ml": 100} for size in sizes):
                text = f"Are the figures for {self.basis.text} also those for 100 {other}?"
                self.mapping.ask("per", text, {"100 g/ml": "Yes", self.basis.text: "No"})
        elif not self.basis and (self._noted() or self._may_be_for_100_g(sizes)):
            amount = (basis_of("".join(self._noted()[:1])) or PER_100_G).text
            answers = {"serving": "One serving", amount: amount}
            self.mapping.ask("per", "What amount is each figure for?", answers)

    def _may_be_for_100_g(self, sizes: list[dict[str, float]]) -> bool:
        cells = (line.cell(self._column.index) for line in self._table.sample)
        figures = [self.calories(cell) if energy(cell) else 0 for cell in cells]
        over_oil = sum(each >= _OIL.stop for each in figures) > len(figures) / 100
        if over_oil or self.of_activities or self.mapping.kind == "cards":
            return False
        others = (each.heading for each in self._table.columns if not each.says(*ENERGY))
        most = (size.get("g", _FEAST) * MOST_PER_GRAM + 5 for size in sizes)
        too_rich = sum(map(gt, figures, most)) > len(figures) / 20
        has_oil = len(figures) > 8 and round(max(figures)) in _OIL
        is_reference = (has_oil or len(figures) > 100) and not self.mapping.servings
        is_reference |= "water" in self.mapping.columns
        return too_rich or is_reference or PER_100_G in map(basis_of, others)

    def _settle_serving_unit(self, column: Column) -> str:
        unit, bare = unit_in(column.heading), set(filter(_BARE.fullmatch, column.sample))
        # A number is a count if another column names its unit, and idle beside a real serving.
        others = (each for each in self.mapping.servings if each is not column)
        if unit or not bare or any(not each.is_numeric or unit_in(each.heading) for each in others):
            return unit
        units = {"g": "Grams", "ml": "Millilitres", "oz": "Ounces", "serving": "Servings"}
        units = {"min": "Minutes", "hour": "Hours"} if self.of_activities else units
        if told := self.mapping.hints.serving_unit:
            return told
        if not self.basis and (self.mapping.kind == "cards" or bare == {"1"}):
            return "" if self.mapping.kind == "cards" else "serving"
        self.mapping.ask("serving_unit", f"What is {column} measured in?", units)
        return next(iter(units))

    def _settle_kilojoules(self) -> bool:
        column = self._column
        if self._in_mets or all(each.unit for each in column.figures):
            return False
        stated = self._states_kilojoules()
        # Against a stated unit, a row or two prove nothing.
        proved = self._proves_kilojoules() if stated is None or len(column.figures) > 2 else None
        if len(readings := {stated, proved} - {None}) != 1:
            text = f"Is {column} in calories or in kilojoules?"
            self.mapping.ask("kilojoules", text, {False: "Calories", True: "Kilojoules"})
        return readings == {True}

    def _states_kilojoules(self) -> bool | None:
        column = self._column
        if (named := _names_kilojoules(column.heading)) is not None:
            return named
        others = (each for each in self._table.columns if each.says(*ENERGY) and each is not column)
        is_so_called = self.mapping.hints.calories and not column.says(*ENERGY)
        if any(are_twins(column.mean, each.mean) for each in others):
            return False
        # A day's "2000 kcal", in a footnote, says nothing of the column.
        notes = " ".join([*self._table.notes, *self._table.headings * self.of_activities])
        noted = _names_kilojoules(re.sub(r"(?i)\d ?[a-z]+", "", notes))
        return False if noted is None and is_so_called and column.mean < _OIL.start else noted

    def _proves_kilojoules(self) -> bool | None:
        """By the energy of the nutrients, or by figures that pure fat could not reach."""
        grams, figures = self._nutrients(), self._column.figures
        total = sum(grams.get(name, 0) * each for name, each in CALORIES_IN_A_GRAM.items())
        if {"fat", "carbs", "protein"} <= grams.keys() and total:
            ratio = self._column.mean / total
            fits = {False: 0.8 < ratio < 1.25, True: 0.8 < ratio / KILOJOULES_PER_CALORIE < 1.25}
            return next(filter(fits.get, fits), None)
        too_high = sum(each.given(self._decimal_mark) >= _OIL.stop for each in figures)
        is_per_100_g = self.basis and self.basis.text.startswith("100 g")
        return True if is_per_100_g and too_high > max(len(figures) / 10, 1) else None

    def _nutrients(self) -> dict[str, float]:
        """The mean grams of those that most rows give, for the same amount as the figures."""
        own, grams = basis_of(self._column.heading), dict[str, float]()
        for name in self.mapping.columns.keys() & {*CALORIES_IN_A_GRAM, "water"}:
            column = self.mapping.columns[name]
            weights = [each for each in map(grams_in, column.sample) if each is not None]
            if basis_of(column.heading) == own and len(weights) > 0.7 * len(self._table.sample):
                grams[name] = fmean(weights)
        return grams

    def _settle_time_unit(self, column: Column | None) -> str:
        unit = unit_in(column.heading) if column else "s"
        if column and not unit and 0 < column.mean < _LONG_IN_MINUTES:
            answers = {"s": "Seconds", "min": "Minutes"}
            self.mapping.ask("time_unit", f"What is {column} measured in?", answers)
        return unit or "s"


def _names_kilojoules(text: str) -> bool | None:
    """False if it names calories, and None if it names neither or both."""
    kilojoules = mentions(text, _KJ)
    calories = "kcal" in text.lower() if kilojoules else mentions(text, _KCAL)
    return None if kilojoules == calories else kilojoules
