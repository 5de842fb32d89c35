"""Choosing and setting up a game by voice."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from wellplayed_engine import Refused, Seat
from wellplayed_engine.prose import capitalised, listed
from wellplayed_engine.serialization import from_json
from wellplayed_pwa.core import Answer, Redirect, RequestContext, Routes
from wellplayed_pwa.screens.games import Game
from wellplayed_pwa.screens.setup.drafts import Drafts
from wellplayed_pwa.screens.setup.seats import Seats, new_seat
from wellplayed_pwa.speech.commentary import Commentary
from wellplayed_pwa.speech.microphone_line import MicrophoneLine
from wellplayed_pwa.storage.setups import Draft
from wellplayed_voice.hearing.starting import Catalogue, SeatChange, Setting, Start

routes = Routes()


def catalogue_of(games: Iterable[type[Game]]) -> Catalogue:
    return Catalogue(
        [
            Setting(game.name, choice.field, str(value), choice.label, answer, choice.several)
            for game in games
            for choice in game.questions.all
            for value, answer in choice.every_answer.items()
        ]
    )


def summary(game: Game, draft: Draft, line: MicrophoneLine) -> list[str]:
    lines = [f"{game.title}, with {_players(draft.seats)}."]
    lines += [f"{answer}." for answer in game.questions.stated(draft.settings)]
    lines += [f"{name} answers to {sign}." for name, sign in line.call_signs(draft.seats)]
    return [*lines, _closing_question(game)]


@routes.signal("/said/game/<kind>")
async def choose_game(
    kind: str, context: RequestContext, drafts: Drafts, commentary: Commentary
) -> Answer:
    """A bare "play" starts at once. Whatever else was said is said back first."""
    start = from_json(Start, context.form["value"])
    game = drafts.games[start.game or random.choice([*drafts.games])]
    path, particular = f"/new/{game.name}", start.settings or start.names or start.unmet
    if start.page:
        return Redirect(start.page)
    draft = await drafts.typed(game.name, context.form if context.path == path else {})
    if kind == "play" and not particular and context.path == path:
        return await drafts.submit(game.name, {})
    if kind == "play" and not (particular or game.must_confirm_age):
        return await drafts.start(game.hands_free(draft))
    if particular:
        changed = _changed(game, game.hands_free(draft) if kind == "play" else draft, start)
        commentary.reply_on_arriving([*_said_back(game, draft, changed, start)])
        await drafts.put(changed)
        context.effect("reset_boxes")
    return Redirect(path)


@routes.signal("/said/seats")
async def change_seats(context: RequestContext, drafts: Drafts, commentary: Commentary) -> None:
    change = from_json(SeatChange, context.form["value"])
    game, draft = drafts.games[change.game], await drafts.typed(change.game, context.form)
    if change.adding:
        if len(draft.seats) >= game.rules.seats[-1]:
            raise _too_many(game)
        if change.kind == "computer" and not game.questions.levels:
            raise Refused(f"{game.title} has no computer players.")
        added = Seat(change.name) if change.name else new_seat(change.kind, draft.seats)
        draft = game.with_room_for_all(replace(draft, seats=(*draft.seats, added)))
    else:
        named = [seat for seat in draft.seats if seat.name.casefold() == change.name.casefold()]
        alike = [seat for seat in draft.seats if seat.computer == (change.kind == "computer")]
        if not (found := named if change.name else alike):
            raise Refused(f"There is no {change.name or change.kind} to remove.")
        draft = replace(draft, seats=tuple(seat for seat in draft.seats if seat is not found[-1]))
    await drafts.put(draft)
    context.effect("reset_boxes")
    commentary.reply_on_arriving([f"With {_players(draft.seats)}. {_closing_question(game)}"])


def _changed(game: Game, draft: Draft, start: Start) -> Draft:
    settings = draft.settings
    for each in start.settings:
        if each.question and not _holds(game, settings, each):
            settings = game.questions.answered(settings, {"field": each.field, "value": each.value})
    counts = {each.field: int(each.value) for each in start.settings if not each.question}
    seats = (
        _seated(game, draft.seats, counts, start.names) if counts or start.names else draft.seats
    )
    return game.with_room_for_all(replace(draft, settings=settings, seats=seats))


def _seated(game: Game, seats: Seats, counts: dict[str, int], names: Iterable[str]) -> Seats:
    """Names join the first person. A count of people or teams sends the computer away."""
    people = [seat for seat in seats if not seat.computer]
    if guests := [Seat(name) for name in names if Seat(name) not in people[:1]]:
        people = [*people[:1], *guests]
    count = counts.get("teams") or counts.get("people") or len(people)
    chosen = () if "teams" in counts else tuple(people[:count])
    while len(chosen) < count:
        chosen += (new_seat("team" if "teams" in counts else "person", chosen),)
    rivals = max(counts.get("computers", 0), game.rules.seats[0] - count)
    for _ in range(rivals if game.questions.levels else 0):
        chosen += (new_seat("computer", chosen),)
    if len(chosen) > game.rules.seats[-1]:
        raise _too_many(game)
    return chosen


def _too_many(game: Game) -> Refused:
    return Refused(f"{game.title} has room for {game.rules.seats[-1]} players.")


def _holds(game: Game, settings: Any, setting: Setting) -> bool:
    choice = next(each for each in game.questions.all if each.field == setting.field)
    return choice.applies(settings) and setting.answer in choice.labels_set(settings)


def _said_back(game: Game, before: Draft, draft: Draft, start: Start) -> Iterator[str]:
    asked = [each for each in start.settings if each.question]
    met = [each.words for each in asked if _holds(game, draft.settings, each)]
    if start.unmet:
        yield f"I can't do “{start.unmet}” in {game.title}."
    if idle := [each.words for each in asked if each.words not in met]:
        yield f"With those settings, there is no choice of “{listed(idle)}”."
    if draft.seats != before.seats or len(asked) < len(start.settings):
        met.append(f"with {_players(draft.seats)}")
    if not met:
        yield from (f"{answer}." for answer in game.questions.stated(draft.settings))
    told = ", ".join(met)
    yield f"{capitalised(told)}{'. ' * bool(told)}{_closing_question(game)}"


def _players(seats: Seats) -> str:
    names = (f"the computer as {seat.name}" if seat.computer else seat.name for seat in seats)
    return listed(names) or "nobody yet"


def _closing_question(game: Game) -> str:
    return "Are you all 21 or over?" if game.must_confirm_age else "Ready?"
