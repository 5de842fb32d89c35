"""Caloric Consequences, told aloud."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from wellplayed_engine.calories import GAME, GameState, contests, events
from wellplayed_engine.calories.board import BOARD, LAST_SPACE
from wellplayed_engine.calories.events import Throw, Version
from wellplayed_engine.calories.state import GET_READY_MS, PHYSICAL
from wellplayed_engine.cards import ROUNDS, DrawnCard
from wellplayed_engine.game import Command, Event
from wellplayed_engine.packs.model import FREE_TIME
from wellplayed_engine.prose import capitalised
from wellplayed_voice.narration.cards import CardsScript
from wellplayed_voice.narration.familiar import Once
from wellplayed_voice.narration.script import Cue, Enquiry, Lines, Proposal, texts_of

TEXTS = texts_of(__package__)
_CLOSE = 0.9


class CaloriesScript(CardsScript[GameState]):
    _texts = CardsScript._texts | TEXTS

    def _event(self, event: Event, batch: Sequence[Event]) -> Lines:
        state = self.state
        match event:
            # A computer's throw waits for the result, so as not to talk over a person's "roll".
            case events.Threw(seat, die) if seat in state.people:
                yield self.about(seat, "threw", value=die)
            case events.Picked(seat) if seat in state.people:
                yield self.about(seat, "picked")
            case events.Narrowed(throws, seats):
                yield from self._throws(throws)
                if len(seats) > 1 and state.phase == "opening":
                    yield self.line("roll_again", names=self.names(seats))
                elif any(isinstance(each, events.TurnBegan) for each in batch):
                    yield self.about(seats[0], "starts")
            case events.Moved(seat, die, start, end, lap) if self._follows(seat):
                if lap > 1 and start == 0:
                    yield self.line("new_day", lap=lap)
                yield self.about(seat, "moved", die=die, space=BOARD[end])
            case events.Moved(seat, end=end) if end == LAST_SPACE and event is batch[-1]:
                yield self.about(seat, "in_bed")
            case events.BonusEarned(seat, calories):
                counts = state.settings.scoring == "total" and not state.settings.numbers_hidden
                key = "bonus" if counts else "first_in_bed"
                yield self.about(seat, key, energy=self._energy(calories))
            case events.CardDrawn(seat, card):
                yield from self._card(seat, card)
            case events.Chose(seat, number) if state.card and state.choice == number:
                if self._follows(seat):
                    yield self.about(seat, "chose", number=number, text=state.chosen.text)
            case events.Cancelled():
                yield self.line("cancelled")
            case events.Revealed(seat, _, figures) if state.card and figures == state.figures:
                yield from self._reveal(seat)
                if not self.style.whole and self._lead_has_changed(state.turns(seat)):
                    yield self._lead()
            case events.ActivityBegan(_, version) if state.phase == "active":
                yield self._activity(version)
            case events.ActivityDone(seat) if self._follows(seat):
                yield self.about(seat, "activity_done")
            case events.TiebreakChosen(method):
                yield self.line(method)

    def _follows(self, seat: int) -> bool:
        """Whether each step of its turn is told. A computer's turn is only summed up."""
        return self.style.whole or seat in self.state.people

    def _scene(self) -> Lines:
        state = self.state
        if state.figures and state.phase in ("shown", "ready"):
            yield from self._reveal(state.active)
        elif state.phase == "active":
            yield self._activity(state.version)
        elif state.card:
            yield from self._card(state.active, state.card)
        elif state.phase == "tiebreak":
            yield self.line(state.contest.method)
        elif state.phase == "opening" and not (state.contest.round or state.contest.throws):
            yield from (self.line("welcome"), self.once("fewest"))

    def onward(self) -> Command | None:
        shown = self.state.phase == "shown" and self.state.active in self.state.people
        return Command("next") if shown and self._hands_free else None

    def _prompt(self) -> Lines:
        state = self.state
        if state.phase in ("opening", "tie", "tiebreak"):
            yield from self._contest_prompt()
            return
        if (seat := state.active) not in state.people:
            return
        match state.phase:
            case "roll":
                yield from (self.about(seat, "your_roll", name=state.up(seat)), self._say_roll())
            case "card" if state.card:
                key = "which_most" if state.card.stack == FREE_TIME else "which"
                yield self.about(seat, key, name=state.up(seat))
                yield self._say_an_option()
            case "chosen":
                yield self.say("no", key="say_no")
            case "shown":
                yield self._say_next()
            case "ready":
                offer = state.chosen
                yield self.line("do_it", text=offer.text, amount=self._amount(offer))
                for version in self.easier_versions(offer.seated, offer.gentle):
                    yield Once(version, f"versions {offer.text}")
                yield self.say("begin", "seated", "gentle", instead="ready")
            case "active" if not state.timer_ends:
                yield from (self.line("time_up" if state.time_up else "count"), self.say("done"))

    def _answer(self, enquiry: Enquiry) -> Lines:
        state, seat, card = self.state, enquiry.seat, self.state.card
        match enquiry.kind:
            case _ if state.over:
                yield from self._ending()
            case "lead":
                yield self._lead()
            case "total":
                yield self._standing(seat)
            case "time" if state.timer_ends:
                yield self.time_until(state.timer_ends, enquiry.now)
            case "place" | "needs" | "time":
                yield self._whereabouts(seat)
            case "target":
                yield self.line("fewest")
            case "explain" if card and state.figures:
                yield self._why(card, state.choice, figures=not state.settings.numbers_hidden)
            case "explain" if card and isinstance(enquiry.about, int):
                yield from self._one_option(card, enquiry.about)
            case "more" | "options" if card and state.figures:
                yield from self._whole._reveal(state.active)
            case "options" if card:
                yield from (*self._options(card), *self.prompt())
            case "hint" if card and not state.figures:
                yield self._hint(card)

    def _proposals(self, moves: Sequence[Command]) -> Iterator[Proposal]:
        state = self.state
        for move in sorted(moves, key=lambda move: GAME.is_detour(state, move)):
            key, value = f"offer_{move.type}", move.value
            match move:
                case Command("choose", _, int(number)) if state.card:
                    value = state.card.options[number - 1].text
                case Command("winner" | "out", _, int(seat)):
                    value = self.name(seat)
                case Command("roll", _, int()):
                    key = "offer_face"
                case Command("begin") if state.phase == "active":
                    continue
            words = self.line(key, value=value)
            is_own_choice = value is not None and move.type not in ("begin", "settle")
            yield Proposal(move, capitalised(words), is_own_choice)

    @property
    def _waited_for(self) -> int:
        active = self.state.active
        return active if active in self.state.people else super()._waited_for

    def _contest_prompt(self) -> Lines:
        state, contest = self.state, self.state.contest
        waiting = [seat for seat in contest.waiting if seat in state.people]
        if state.phase == "tie":
            key = "still_tied" if contest.last else "tied"
            yield self.line(key, names=self.names(contest.seats))
            if waiting:
                in_person = len(waiting) == len(contest.seats)
                yield self.line("pick_any_method" if in_person else "pick_method")
                yield self.say("coin flip")
        elif contest.method in PHYSICAL:
            yield self.say("wins", key="name_the_winner")
        elif waiting and contest.method == "die":
            opening = "roll_once_more" if contest.round else "roll_to_start"
            key = opening if state.phase == "opening" else "your_roll"
            yield from (self.about(waiting[0], key), self._say_roll())
        elif waiting:
            yield self.about(waiting[0], "your_pick")
            yield self.say(*contests.PICKS, key="say_option" if self.style.by_touch else "say")

    def _standings(self, now: int | None) -> Lines:
        for seat in sorted(self.state.everyone, key=self.state.score):
            standing = self._standing(seat)
            yield standing if now is None else f"{standing} {self._whereabouts(seat)}"

    def _standing(self, seat: int) -> str:
        state = self.state
        if state.settings.numbers_hidden:
            ahead = sum(state.score(other) < state.score(seat) for other in state.everyone)
            return self.about(seat, "place", place=TEXTS["places"]["names"][ahead])
        total = "final_total" if state.over else "total"
        key = "choice_score" if state.settings.scoring == "choice" else total
        return self.about(seat, key, energy=self._energy(state.score(seat)))

    def _lead(self) -> str:
        state = self.state
        leaders, (best, second, *_) = state.leaders, sorted(map(state.score, state.everyone))
        if len(leaders) > 1:
            return self.line("tied", names=self.names(leaders))
        key = "ahead" if state.settings.numbers_hidden else "leads"
        return self.about(leaders[0], key, best=self._figure(best), second=self._figure(second))

    def _lead_has_changed(self, cards: int) -> bool:
        """Judged only when all have had that many cards, since any meal puts its eater behind."""
        state = self.state
        if any(state.turns(seat) < cards and not state.finished(seat) for seat in state.everyone):
            return False
        earlier = (replace(player, notepad=player.notepad[: cards - 1]) for player in state.players)
        before = replace(state, players=tuple(earlier))
        return before.leaders != state.leaders and state.next_up is not None

    def _whereabouts(self, seat: int) -> str:
        player, settings = self.state.players[seat], self.state.settings
        if settings.mode == "cards":
            return self.line("cards_played", count=len(player.notepad), of=len(ROUNDS))
        key = "on_space_and_day" if settings.laps > 1 else "on_space"
        left = LAST_SPACE - player.space
        return self.line(key, space=BOARD[player.space], left=left, lap=player.lap)

    def _cues(self) -> Iterator[Cue]:
        state = self.state
        if state.phase == "active" and state.chosen.seconds:
            yield from self.countdown(state.since, state.chosen.seconds)
        elif state.phase == "tiebreak" and state.contest.method in PHYSICAL:
            start = state.since + GET_READY_MS
            yield Cue(start, self.line("go"), essential=True)
            if seconds := PHYSICAL[state.contest.method]:
                yield from self.countdown(start, seconds)
                yield Cue(start + seconds * 1000, self.line("time_up"), essential=True)

    def _card(self, seat: int, card: DrawnCard) -> Lines:
        if not self._follows(seat):
            return
        if self.style.whole or self.state.settings.mode == "cards":
            yield self.about(seat, "card", name=self.state.up(seat), stack=card.stack)
        yield from self._read_out(card, seat)

    def _reveal(self, seat: int) -> Lines:
        state = self.state
        assert state.card is not None
        backs = zip(state.card.options, state.figures, strict=True)
        others = [(offer.text, figure.calories) for offer, figure in backs]
        text, calories = others.pop(state.choice - 1)
        if self.style.whole:
            yield from self._every_figure(seat, text, calories, others)
            return
        kind = "activity" if state.card.stack == FREE_TIME else "food"
        kind += "_hidden" if state.settings.numbers_hidden else ""
        energy = self._energy(abs(calories))
        if seat not in state.people:
            meal = state.card.stack.lower()
            kind = kind.replace("food", "extra") if meal.endswith("extra") else kind
            yield self.about(seat, f"{kind}_computer", meal=meal, text=text, energy=energy)
            return
        if not state.settings.numbers_hidden:
            idle = kind == "activity" and not calories
            yield self.about(seat, "activity_idle" if idle else kind, energy=energy)
        # The one comparison that matters: the best that was missed, or the worst that was escaped.
        others.sort(key=lambda other: other[1])
        missed = others[0][1] < calories
        other, its = others[0 if missed else -1]
        key = f"{kind}_missed" if missed else f"{kind}_best" if its > calories else "all_alike"
        if key == "food_missed" and its >= _CLOSE * calories:
            key = "food_close"
        yield self.about(
            seat,
            key,
            text=other,
            figure=self._figure(abs(its)),
            gap=self._figure(abs(its - calories)),
        )

    def _every_figure(
        self, seat: int, text: str, calories: int, others: Sequence[tuple[str, int]]
    ) -> Lines:
        """The chosen option, then the running total, and only then the others."""
        hidden = self.state.settings.numbers_hidden
        if not hidden:
            yield self.line("figure", text=text, energy=self._energy(calories))
            yield self._standing(seat)
        for other, its in others:
            if hidden:
                yield self._compared(other, its, calories)
            else:
                yield self.line("other_figure", text=other, figure=self._figure(its))

    def _throws(self, throws: Sequence[Throw]) -> Lines:
        method = self.state.contest.method
        for throw in throws:
            name = self.name(throw.seat)
            if method == "straws":
                if throw.value == len(throws):
                    yield self.line("longest_straw", name=name)
            elif method != "die":
                yield self.line("has", name=name, value=throw.value)
            elif throw.seat not in self.state.people:
                yield self.line("threw", name=name, value=throw.value)

    def _activity(self, version: Version) -> str:
        offer = self.state.chosen
        how = {"seated": offer.seated, "gentle": offer.gentle}.get(version) or offer.text
        return self.line("under_way", how=how.rstrip("."), amount=self._amount(offer))

    def _say_roll(self) -> str:
        if self.state.settings.die == "app":
            return self.say("roll")
        return self.say("I rolled a four", key="say" if self._needs_address else "say_the_die")
