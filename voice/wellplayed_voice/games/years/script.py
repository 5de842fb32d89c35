"""Healthy Years, told aloud. Rolls pass in silence, so that the players can be heard."""

import zlib
from collections.abc import Iterable, Iterator, Sequence

from wellplayed_engine.dice import WAYS
from wellplayed_engine.game import Command, Event
from wellplayed_engine.packs import Habit
from wellplayed_engine.packs.model import COLOURS, Activity
from wellplayed_engine.prose import capitalised, counted, length_of, listed, sentence
from wellplayed_engine.targets import TARGETS, Target
from wellplayed_engine.years import GameState, events
from wellplayed_voice.narration.familiar import FACT, Once
from wellplayed_voice.narration.script import Cue, Enquiry, Lines, Proposal, Script, texts_of

TEXTS = texts_of(__package__)
OFFERED = 2
"""How many targets the narrator names when it asks for one."""
_NAMED = 4
_SMALL_TABLE = 4
"""With more seats than this, reading out everyone's target would take longer than the round."""


class YearsScript(Script[GameState]):
    _texts = Script._texts | TEXTS

    def _event(self, event: Event, batch: Sequence[Event]) -> Lines:
        state = self.state
        match event:
            case events.Dealt():
                yield from self._scene()
            case events.SpeakerChanged(seat):
                yield from self._hand(seat)
            case events.Targeted(seat, target, by_hand):
                if by_hand:
                    yield self.about(seat, "said_back", **self._words(target))
                # The app's own picks wait for the last one, so as not to talk over a person's.
                if event is batch[-1] and not state.without_target:
                    yield from map(self._aim, self._picked_for)
            case events.RollingBegan() if state.phase == "rolling":
                yield self.line(f"{state.settings.dice}_dice")
                if state.settings.dice == "real" or state.settings.spot_it:
                    yield self.say("got it", key="say_when_you_hit")
            case events.Rolled(seat, (first, second)) if self._reads_dice(seat):
                yield self.line("dice", first=first, second=second)
            case events.CalledWrongly(seat):
                yield self.about(seat, "wrong_call")
            case events.Scored():
                scores = [each for each in batch if isinstance(each, events.Scored)]
                if event is scores[-1]:
                    yield from self._scoring(scores, batch)
            case events.DeadlineSet():
                yield self.line("limit_set")
            case events.Stopped(by_hand):
                yield self.line("stopped" if by_hand else "time_up")

    def _scoring(self, scores: Sequence[events.Scored], batch: Sequence[Event]) -> Lines:
        """People's cards, the exercise, whose clock is running, the last card's fact, the rest."""
        state = self.state
        first = [score for score in scores if score.seat in state.people] or scores
        told = first[-1]
        yield from map(self._score, first)
        for event in batch:
            if isinstance(event, events.ExerciseDrawn):
                yield from self._exercise(event.exercise)
        if told.seat in state.people or self.style.whole:
            habit = self._habit(told.target)
            topic = f"{FACT}{zlib.crc32(_fact(habit).encode()):x}"
            yield Once(self.line("fact", text=_fact(habit)), topic)
            # The question is there to be talked over, which takes two.
            if told.seat in state.people and not self._is_you(told.seat):
                yield Once(self.line("fact", text=sentence(habit.question)), topic)
        yield from (self._score(score) for score in scores if score not in first)
        if not (state.finishers or self.style.whole):
            yield self._race([score.seat for score in scores])

    def _race(self, scorers: Sequence[int]) -> str:
        """The score, when it is news: there is a new leader, or somebody needs only one more."""
        state = self.state
        before = [state.cards_to_win(seat) + (seat in scorers) for seat in state.everyone]
        led = tuple(seat for seat, left in enumerate(before) if left == min(before))
        nearly_there = any(state.cards_to_win(seat) == 1 for seat in scorers)
        return self._lead() if nearly_there or state.leaders != led else ""

    def _lead(self) -> str:
        leaders = self.state.leaders
        left = self.state.cards_to_win(leaders[0])
        if len(leaders) == 1:
            return self.about(leaders[0], "leads", left=left)
        key = "all_level" if len(leaders) == len(self.state.seats) else "level"
        return self.line(key, names=self.names(leaders), left=left)

    def _undone(self) -> Lines:
        """When a target is taken back, asking for it again says enough."""
        if self.state.asked is None or self.style.whole:
            yield from super()._undone()

    def _scene(self) -> Lines:
        state = self.state
        if state.phase == "talk":
            if state.speaker == next(iter(state.people), 0):
                yield self.line("welcome_sprint" if state.settings.sprint else "welcome")
                yield self.once("goal_sprint" if state.settings.sprint else "goal")
            if state.people and not self._is_you(state.speaker):
                yield from self._hand(state.speaker)
            return
        if state.exercise:
            yield from self._exercise(state.exercise)
        yield from map(self._aim, self._worth_naming(state.everyone))

    def _prompt(self) -> Lines:
        state, settings = self.state, self.state.settings
        if state.phase == "talk" and state.people:
            yield self._talk(state.speaker)
            onward = ["let's play"] if state.speaker >= state.people[-1] else ["next", "let's play"]
            yield self.say(*onward, instead="" if self._is_you(state.speaker) else "ready")
        elif (asked := state.asked) is not None:
            if self.style.whole:
                yield self._open_targets(asked)
            offered = easiest(state, asked)[: 1 if self.style.by_touch else OFFERED]
            few = [self._words(target)["aim"] for target in offered]
            aims = ", or ".join(few)
            yield self.about(
                asked, "your_target", name=state.up(asked), aims=aims, Aims=capitalised(aims)
            )
            yield self.say(few[0], key="say_target", topic="card")
        elif state.phase == "rolling" and not (settings.spot_it or settings.auto_call):
            if hits := [seat for seat in state.people if state.players[seat].hit]:
                yield from (self.about(hits[0], "hit", names=self.names(hits)), self.say("got it"))
        elif state.win_awaits_claims:
            yield from (self.line("anyone_else"), self.say("got it", "let's play"))

    def _answer(self, enquiry: Enquiry) -> Lines:
        state, seat = self.state, enquiry.seat
        player = state.players[seat]
        match enquiry.kind:
            case "explain" if target := TARGETS.get(str(enquiry.about)):
                yield self.line("habit", **self._words(target))
                yield self.line("text", text=sentence(self._habit(target).description))
            case "explain" | "more" if target := TARGETS.get(
                str(enquiry.about), self._in_mind(seat)
            ):
                habit = self._habit(target)
                yield self.line("habit", **self._words(target))
                for text in (_fact(habit), habit.question):
                    yield self.line("text", text=sentence(text))
            case _ if state.over:
                yield from self._ending()
            case "lead":
                yield self._lead()
                if not (self._is_you(seat) and seat in state.leaders) and len(state.people) == 1:
                    yield self._to_go(seat)
            case "total" | "place":
                yield self._to_go(seat)
            case "needs" | "options":
                yield from (self._to_go(seat), self._open_targets(seat))
                aims = (self._words(each)["aim"] for each in easiest(state, seat)[:_NAMED])
                yield self.line("easiest_habits", aims=listed(aims)) if player.to_go else ""
            case "target" if player.target:
                yield self.about(seat, "going_for", **self._words(player.target))
            case "target":
                yield from (self.about(seat, "no_target"), *self.prompt())
            case "time" if state.deadline is None:
                yield from (self.line("no_limit"), self._lead())
            case "time":
                yield self._time_left(enquiry.now)
            case "hint" if player.to_go:
                target = player.target or easiest(state, seat)[0]
                key = "odds" if player.target else "easiest"
                yield self.line(
                    key, ways=counted(WAYS[target.number], "roll"), **self._words(target)
                )

    def _proposals(self, moves: Sequence[Command]) -> Iterator[Proposal]:
        state = self.state
        aiming = [move.seat for move in moves if move.type == "target"]
        for seat in [seat for seat in state.without_target if seat in aiming][:1]:
            for target in easiest(state, seat):
                yield Proposal(Command("target", seat, str(target)), self._words(target)["Aim"])
            return
        onward = [move for move in moves if move.seat is None]
        for move in (
            onward
            if state.phase == "talk" and state.people[-1:] > (state.speaker,)
            else onward[-1:]
        ):
            yield Proposal(move, self.line(f"offer_{move.type}"))
        for move in moves:
            if move.seat is not None and move.type != "target":
                yield Proposal(move, self.about(move.seat, f"offer_{move.type}"))

    def _in_mind(self, seat: int) -> Target | None:
        """The card that has just moved, or else the one that is aimed for."""
        scores = self.state.scores if self.state.phase != "rolling" else ()
        moved = sorted(scores, key=lambda score: score.seat != seat)
        return moved[0].target if moved else self.state.players[seat].target

    @property
    def _waited_for(self) -> int:
        state = self.state
        if state.phase == "talk":
            return state.speaker
        return super()._waited_for if state.asked is None else state.asked

    def _standings(self, now: int | None) -> Lines:
        state = self.state
        for seat in sorted(state.everyone, key=state.cards_to_win):
            if state.cards_to_win(seat):
                yield self._to_go(seat)
        if now is None:
            return
        yield self._time_left(now)
        for seat in self._worth_naming(state.people):
            player = state.players[seat]
            if player.to_go and seat != state.asked:
                yield self._open_targets(seat)
            if state.phase == "rolling" and player.dice:
                first, second = player.dice
                yield self.line("dice_showing", name=self.name(seat), first=first, second=second)

    def _cues(self) -> Iterator[Cue]:
        state = self.state
        if state.exercise:
            seconds = state.settings.workout
            yield from self.countdown(state.since, seconds)
            yield Cue(state.since + seconds * 1000, self.line("rest"), essential=True)
        if state.deadline is not None:
            yield Cue(state.deadline - 60_000, self.line("last_minute"), essential=True)

    def _talk(self, seat: int) -> str:
        """Somebody who is alone has nobody to talk to, and gets one question to think about."""
        if not self._is_you(seat):
            return Once(self.about(seat, "talk"), "talk", self.about(seat, "talk_again"))
        habits = (self._habit(card.target) for card in self.state.hands[seat].cards)
        question = next((habit.question for habit in habits if habit.question), "")
        return self.line("fact", text=sentence(question)) if question else ""

    def _hand(self, seat: int) -> Lines:
        held = [card.target for card in self.state.hands[seat].cards]
        yield self.about(seat, "holds", cards=self._by_colour(held, "and"))
        for target in () if self.style.brief else held:
            yield Once(self.line("habit", **self._words(target)), f"hand {seat}")

    def _to_go(self, seat: int) -> str:
        key = "fell_short" if self.state.over else "to_go"
        return self.about(seat, key, cards=counted(self.state.cards_to_win(seat), "card"))

    def _time_left(self, now: int) -> str:
        deadline = self.state.deadline
        return "" if deadline is None else self.time_until(deadline, now)

    def _open_targets(self, seat: int) -> str:
        cards = self._by_colour(self.state.players[seat].to_go, "or")
        return self.about(seat, "open_targets", cards=cards)

    def _aim(self, seat: int) -> str:
        if not (target := self.state.players[seat].target):
            return ""
        key = "aim" if seat in self.state.people else "computer_aim"
        return self.about(seat, key, **self._words(target))

    def _score(self, score: events.Scored) -> str:
        seat, target = score.seat, score.target
        key = "gains" if target.colour == "black" else "loses"
        if seat not in self.state.people and not self.style.whole:
            return ""  # `_race` says so, if it matters.
        return self.about(
            seat, key, left=self.state.cards_to_win(seat) or "None", **self._words(target)
        )

    def _exercise(self, exercise: Activity) -> Lines:
        length = length_of(self.state.settings.workout)
        yield self.line("exercise", text=exercise.text, length=length)
        yield from self.easier_versions(exercise.seated, exercise.gentle)

    @property
    def _picked_for(self) -> list[int]:
        """The seats whose target the app has picked in this pause."""
        state = self.state
        fresh = [score.seat for score in state.scores] or state.everyone
        return self._worth_naming(seat for seat in fresh if not state.chooses(seat))

    def _worth_naming(self, seats: Iterable[int]) -> list[int]:
        people = self.state.people
        if len(self.state.seats) <= _SMALL_TABLE:
            return list(seats)
        return [seat for seat in seats if seat in people and len(people) <= _SMALL_TABLE]

    def _reads_dice(self, seat: int) -> bool:
        """One person who has to spot their own hits needs to know every roll."""
        state = self.state
        spotting_alone = state.settings.spot_it and len(state.people) == 1
        return seat in state.people and (self.style.every_roll or spotting_alone)

    def _habit(self, target: Target) -> Habit:
        return self.pack.habit(target.colour, target.number)

    def _words(self, target: Target) -> dict[str, str]:
        card, action = f"{target.colour} {_rank(target)}", self._habit(target).action.rstrip(".")
        name = action if action[1:2].isupper() else action[:1].lower() + action[1:]
        aim = self.line(f"aim_{target.colour}", name=name)
        cards = {"card": card, "Card": card.capitalize(), "action": action}
        return cards | {"aim": aim, "Aim": capitalised(aim) + self._number_to_make(target)}

    def _number_to_make(self, target: Target) -> str:
        """Only a player who has to spot their own hits needs it."""
        settings = self.state.settings
        spotting = settings.dice == "real" or settings.spot_it
        return self.line("number_to_make", number=target.number) if spotting else ""

    def _by_colour(self, targets: Sequence[Target], joiner: str) -> str:
        rows = {
            colour: [_rank(each) for each in targets if each.colour == colour] for colour in COLOURS
        }
        parts = (f"{colour} {listed(ranks, joiner)}" for colour, ranks in rows.items() if ranks)
        return f"; {joiner} ".join(parts) or self.line("no_cards")


def easiest(state: GameState, seat: int) -> list[Target]:
    return sorted(state.players[seat].to_go, key=lambda target: -WAYS[target.number])


def _fact(habit: Habit) -> str:
    return sentence(habit.fact or habit.description)


def _rank(target: Target) -> str:
    return str(TEXTS["ranks"].get(str(target.number), target.number))
