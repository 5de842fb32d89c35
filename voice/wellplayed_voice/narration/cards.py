"""Reading out a pack's cards, in any game."""

from wellplayed_engine.cards import DrawnCard, DrawnOption
from wellplayed_engine.packs.figures import in_unit
from wellplayed_engine.packs.model import FREE_TIME, VARIOUS_SERVINGS
from wellplayed_engine.packs.why import explain
from wellplayed_engine.prose import counted, length_of, sentence
from wellplayed_voice.narration.script import Lines, S, Script, texts_of
from wellplayed_voice.numbers import NUMBERS


class CardsScript(Script[S]):
    _texts = Script._texts | texts_of(__package__, "cards.toml")

    def _read_out(self, card: DrawnCard, seat: int) -> Lines:
        yield self.line("scenario", text=sentence(card.scenario))
        if card.serving not in ("", VARIOUS_SERVINGS) and card.stack != FREE_TIME:
            sizes = card.serving.rstrip(".").split(" · ")
            size = sizes[-1 if self.style.kilojoules else 0]  # The metric one comes last.
            yield self.about(seat, "serving", serving=size, sizes=", or ".join(sizes))
        yield from self._options(card)

    def _options(self, card: DrawnCard) -> Lines:
        for number, offer in enumerate(card.options, 1):
            key = "option_now" if offer.right_now else "option"
            word, text = NUMBERS[number].capitalize(), offer.text.replace(" · ", ", ")
            yield self.line(key, number=number, Number=word, text=text, amount=self._amount(offer))

    def _compared(self, text: str, calories: int, yardstick: int) -> str:
        """In place of a hidden figure. An activity's calories are never above nought."""
        keys = ("does_more", "does_less") if min(calories, yardstick) < 0 else ("fewer", "more")
        return self.line("same" if calories == yardstick else keys[calories > yardstick], text=text)

    def _why(self, card: DrawnCard, choice: int, *, figures: bool) -> str:
        """The line that the reveal shows, or else that there is none."""
        whole, rows = self.pack.stacks[card.stack][card.id], [each.row for each in card.options]
        return explain(whole, rows, choice, figures=figures) or self.line("no_reason")

    def _hint(self, card: DrawnCard) -> str:
        return self.line("hint_most" if card.stack == FREE_TIME else "hint")

    def _say_an_option(self) -> str:
        return self.say("option one", key="say" if self._needs_address else "say_option")

    @property
    def _needs_address(self) -> bool:
        return bool(self.style.address) and not self.style.by_touch

    def _say_next(self) -> str:
        return "" if self.onward() else self.say("next", instead="next") or self.line("move_on")

    @property
    def _hands_free(self) -> bool:
        return self.style.listening and not (self.style.by_touch or self.style.whole)

    def _one_option(self, card: DrawnCard, number: int) -> Lines:
        """Before the reveal, its name is all that can be told."""
        yield from [*self._options(card)][number - 1 : number] or self._options(card)
        yield self.line("no_figures_yet")

    def _amount(self, offer: DrawnOption) -> str:
        if offer.seconds:
            return self.line("for_a_time", length=length_of(offer.seconds))
        return counted(offer.reps, "time") if offer.reps else ""

    def _energy(self, calories: int) -> str:
        unit = "kilojoule" if self.style.kilojoules else "calorie"
        figure = self._figure(calories)
        return f"{figure} {unit}{'' if figure in ('1', 'minus 1') else 's'}"

    def _figure(self, calories: int) -> str:
        amount = in_unit(calories, kilojoules=self.style.kilojoules)
        return f"{amount:,}".replace("-", "minus ")
