"""Does what was said."""

from dataclasses import replace

from wellplayed_engine import Command, Refused
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Answer, Redirect
from wellplayed_pwa.screens import home, setup
from wellplayed_pwa.screens.table import play
from wellplayed_pwa.screens.table.access import table_in_view
from wellplayed_pwa.tables import Table
from wellplayed_pwa.voice import pages
from wellplayed_pwa.voice.commentary import Commentary, script_of
from wellplayed_pwa.voice.ears import Ears
from wellplayed_voice.outcomes import Action, Do, Outcome

_ALWAYS = "At any time: “repeat”, “status”, “undo”, “pause” or “stop listening”."


async def obey(phone: Phone, outcome: Outcome) -> Answer:
    try:
        if not isinstance(outcome, Do):
            _reply(phone, outcome.sentence)
            return None
        phone.part(Ears).show(phone, f"Heard “{outcome.label}”")
        phone.part(Commentary).put_away()
        table, meaning = table_in_view(phone), outcome.meaning
        if isinstance(meaning, Action):
            return await _act(phone, table, meaning)
        if table:
            await _move(phone, table, meaning)
    except Refused as refusal:
        _reply(phone, str(refusal))
    return None


def tell_status(phone: Phone, table: Table) -> None:
    lines = script_of(phone, table).status(table.now())
    phone.part(Commentary).answer(phone, lines, shown=True)


def _reply(phone: Phone, sentence: str) -> None:
    phone.part(Ears).show(phone, sentence)
    phone.part(Commentary).answer(phone, [sentence])


async def _move(phone: Phone, table: Table, command: Command) -> None:
    await table.send(command)
    phone.part(Commentary).spoken_roll = command.type == "roll"


async def _act(phone: Phone, table: Table | None, action: Action) -> Answer:
    commentary = phone.part(Commentary)
    match action.type:
        case "status" if table:
            tell_status(phone, table)
        case "status" | "repeat":
            commentary.repeat(phone)
        case "help" if menu := phone.part(Ears).menu:
            lines = [pages.what_to_say(menu), *([_ALWAYS] if table else [])]
            commentary.answer(phone, lines, shown=True)
        case "stop_listening":
            phone.effect("stop_listening")
        case "go_home":
            return Redirect("/")
        case "resume_game" if unfinished := await home.latest_unfinished(phone):
            return Redirect(f"/play/{unfinished[0]}")
        case "play_again" if table:
            return await play.rematch(phone, table.id)
        case "set_up":
            return Redirect(f"/new/{action.value}")
        case "start":
            return await _start(phone, str(action.value))
        case "check":
            commentary.answer(phone, [f"I heard {action.value}."])
        case "start_game" | "change" | "add" | "remove":
            return await _set_up(phone, action)
    return None


async def _start(phone: Phone, game: str) -> Answer:
    """As it was last set up, unless there is a question to answer first."""
    draft = await setup.draft_of(phone, game)
    if phone.must_confirm_age(game):
        return Redirect(f"/new/{game}")
    if game == "years" and draft.settings.dice == "tap":
        # Nobody can say "roll" four times a second.
        draft = replace(draft, settings=replace(draft.settings, dice="auto"))
    return await setup.start_draft(phone, draft)


async def _set_up(phone: Phone, action: Action) -> Answer:
    """Presses the set-up screen's own buttons."""
    game = phone.path.removeprefix("/new/")
    form: dict[str, str] = {}
    match action.type, str(action.value):
        case "change", setting:
            form["field"], form["value"] = setting.split("=")
        case "add", kind:
            form["add"] = kind
        case "remove", kind:
            seats = enumerate((await setup.draft_of(phone, game)).seats)
            matching = [place for place, seat in seats if seat.computer == (kind == "computer")]
            if not matching:
                raise Refused(f"There is no {kind} to remove.")
            form["remove"] = str(matching[-1])
    phone.request = replace(phone.request, form=form)
    return await (setup.edit if form else setup.start)(phone, game)
