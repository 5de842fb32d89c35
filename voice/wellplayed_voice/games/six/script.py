"""Six Cards, told aloud. No choice is spoken before the reveal, unless one person plays alone."""

from collections.abc import Iterator, Sequence

from wellplayed_engine.game import Command, Event
from wellplayed_engine.log import SeatJoined
from wellplayed_engine.packs.figures import in_grams
from wellplayed_engine.packs.model import FREE_TIME
from wellplayed_engine.six import GAME, GameState, events, timers
from wellplayed_engine.six.settings import SET_LENGTH
from wellplayed_engine.six.state import Round
from wellplayed_voice.narration.cards import CardsScript
from wellplayed_voice.narration.script import Cue, Enquiry, Lines, Proposal, texts_of

TEXTS = texts_of(__package__)


def _kind(played: Round) -> str:
    return "activity" if played.card.stack == FREE_TIME else "food"


class SixScript(CardsScript[GameState]):
    _texts = CardsScript._texts | TEXTS

    def question(self, played: Round) -> str:
        kind, place = _kind(played), TEXTS["places"][played.aim.rank - 1 if played.aim else 0]
        if played.nutrient:
            return self.line("which_has", most=TEXTS["most"][played.nutrient])
        if played.aim and not self.state.settings.numbers_hidden:
            return self.line(f"closest_{kind}", energy=self._energy(abs(played.aim.calories)))
        return self.line(f"rank_{kind}", place=place)

    def explanation(self, played: Round, choice: int) -> str:
        """Why that is the answer, set against the choice, or else against the next best."""
        hidden = self.state.settings.numbers_hidden
        if not (played.aim or played.nutrient):
            return self._why(played.card, choice, figures=not hidden)
        texts, rows = [f"“{each.text}”" for each in played.card.options], range(len(played.gaps))
        if hidden and played.aim:
            in_order = (texts[row] for row in sorted(rows, key=played.costs.__getitem__))
            return self.line(f"{_kind(played)}_in_order", options=", ".join(in_order))
        best, other, *_ = sorted(rows, key=played.gaps.__getitem__)
        other = choice - 1 if choice and choice - 1 != best else other
        words = {"best": texts[best], "other": texts[other]}
        words |= {"amount": self._measure(played, best), "its": self._measure(played, other)}
        if played.aim:
            return self.line("closest", aim=self._energy(abs(played.aim.calories)), **words)
        key = "most_hidden" if hidden else "most_shown"
        return self.line(key, most=TEXTS["most"][played.nutrient], **words)

    def _event(self, event: Event, batch: Sequence[Event]) -> Lines:
        state = self.state
        match event:
            case events.CardDrawn(card) if state.open and card == state.card:
                yield from self._scene()
            case events.Chose(_, int(number)) if state.open and self._alone:
                yield self.line("chose", text=state.open.card.options[number - 1].text)
            case events.Chose(seat) if state.open and not self.state.crowded:
                yield self.about(seat, "has_chosen")
            case events.Cancelled() if not self.state.crowded:
                yield self.line("cancelled")
            case events.Revealed() if not state.open:
                yield from self._reveal(state.played[-1])
            case SeatJoined(name) if not self.state.crowded:
                yield self.line("sat_down", name=name)

    def _scene(self) -> Lines:
        state = self.state
        if state.open:
            if (sets := state.settings.sets) > 1 and state.number % SET_LENGTH == 1:
                yield self.line("set", number=1 + state.number // SET_LENGTH, of=sets)
                yield from self._standings(None) if state.played else ()
            yield self.line("card", number=state.number, stack=state.open.card.stack)
            yield from self._read_out(state.open.card, 0)
            yield self.question(state.open)
        elif state.played:
            yield from self._reveal(state.played[-1])

    def onward(self) -> Command | None:
        """In a room, the host sets the pace."""
        shown = self.state.phase == "shown" and not self.state.settings.linked
        return Command("next") if shown and self._hands_free else None

    def _prompt(self) -> Lines:
        """A room's stays the same all through a card, so that it is said only once."""
        state = self.state
        if not state.people:
            return
        if not state.open:
            yield "" if state.settings.countdown else self._say_next()
        elif state.settings.linked or (state.waiting and self._alone):
            yield self._say_an_option()
        elif state.waiting:
            yield from (
                self.line("your_go", name=state.up(state.waiting[0])),
                self._say_an_option(),
            )
        else:
            yield self.say("no", key="say_no")

    def _reveal(self, played: Round) -> Lines:
        state, hidden = self.state, self.state.settings.numbers_hidden
        right = [seat for seat in state.everyone if played.right(seat)]
        if self._alone:
            yield self.line("you_were_right" if state.people[0] in right else "you_were_wrong")
        choice = (played.choice(state.people[0]) or 0) if self._alone else 0
        if hidden or not (played.aim or played.nutrient):
            row = played.best - 1
            text, energy = played.card.options[row].text, self._measure(played, row)
            yield self.line("answer_hidden" if hidden else "answer", text=text, energy=energy)
        if (why := self.explanation(played, choice)) != self.line("no_reason"):
            yield why
        if self.style.whole:
            yield from self._other_options(played)
        if not self._alone:
            yield self._who_got_it(right, len(played.choices))
        elif rivals := [seat for seat in right if seat not in state.people]:
            yield self._who_got_it(rivals, len(played.choices))

    def _other_options(self, played: Round) -> Lines:
        best = played.figures[played.best - 1].calories
        for row, option in enumerate(played.card.options):
            if row == played.best - 1:
                continue
            if not self.state.settings.numbers_hidden:
                yield self.line("other_figure", text=option.text, figure=self._measure(played, row))
            elif not played.nutrient:
                yield self._compared(option.text, played.figures[row].calories, best)

    def _who_got_it(self, right: list[int], of: int) -> str:
        if len(right) in (0, of):
            return self.line("all_got_it" if right else "nobody_got_it")
        key = "many_got_it" if self.state.crowded else "got_it"
        return self.line(key, names=self.names(right), count=len(right), of=of)

    def _ending(self) -> Lines:
        if len(self.state.seats) > 1:
            yield from super()._ending()
        else:
            yield self.line("finished", count=self.state.right(0), of=self.state.length)

    def _standings(self, now: int | None) -> Lines:
        ranked = sorted(self.state.everyone, key=self.state.places.__getitem__)
        for seat in ranked[:3] if self.state.crowded else ranked:
            yield self._standing(seat)

    def _standing(self, seat: int) -> str:
        return self.about(seat, "right", count=self.state.right(seat))

    def _answer(self, enquiry: Enquiry) -> Lines:
        state = self.state
        match enquiry.kind:
            case "total":
                yield self._standing(enquiry.seat)
            case "target" if state.table:
                yield self.question(state.table)
            case "time" if deadline := timers.deadline(state):
                yield self.time_until(deadline, enquiry.now)
            case "explain" if state.phase == "shown":
                played = state.played[-1]
                yield self.explanation(played, played.choice(enquiry.seat) or 0)
            case "explain" if state.open and isinstance(enquiry.about, int):
                yield from self._one_option(state.open.card, enquiry.about)
            case "more" | "options" if state.phase == "shown":
                yield from self._whole._reveal(state.played[-1])
            case "options" if state.open:
                yield from (*self._options(state.open.card), self.question(state.open))
            case "hint" if state.open:
                nutrient = state.open.nutrient
                yield TEXTS["hints"][nutrient] if nutrient else self._hint(state.open.card)

    def _proposals(self, moves: Sequence[Command]) -> Iterator[Proposal]:
        """The options for whoever is up, and once all here have chosen, the rest."""
        state = self.state
        up = next((move.seat for move in moves if move.seat in state.waiting), None)
        for move in moves:
            if up is not None:
                if move.seat == up and state.card and isinstance(move.value, int):
                    text = state.card.options[move.value - 1].text
                    yield Proposal(move, self.line("offer_choose", value=text), True)
            elif move.type in ("reveal", "next", "cancel"):
                yield Proposal(move, self.line(f"offer_{move.type}"), GAME.is_detour(state, move))

    def _cues(self) -> Iterator[Cue]:
        state = self.state
        if state.open and state.settings.countdown:
            yield from self.countdown(state.began, state.settings.countdown)

    def _measure(self, played: Round, row: int) -> str:
        if not played.nutrient:
            return self._energy(abs(played.figures[row].calories))
        grams = in_grams(played.grams[row])
        return f"{grams} {'gram' if grams == '1' else 'grams'}"

    @property
    def _alone(self) -> bool:
        return len(self.state.people) == 1
