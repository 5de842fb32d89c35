"""Setting up a game. The last set-up is remembered, so the next game is two taps away."""

from dataclasses import dataclass, field, replace

from wellplayed_engine import Refused, Setup
from wellplayed_engine.errors import BadSetup
from wellplayed_engine.games import GAMES, game_called
from wellplayed_engine.match import pack_for
from wellplayed_engine.plan import Plan
from wellplayed_engine.seats import MAX_NAME_LENGTH
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Answer, Redirect, Routes, Screen
from wellplayed_pwa.screens import setup_boards, setup_seats
from wellplayed_pwa.screens.choices import Choice, chosen
from wellplayed_pwa.screens.packs.choosing import chosen_packs, pack_choice
from wellplayed_pwa.screens.plan.access import with_plan
from wellplayed_pwa.screens.setup_choices import MAX_PADS, QUESTIONS
from wellplayed_pwa.storage import setups
from wellplayed_pwa.storage.setups import Draft
from wellplayed_pwa.tables import seating
from wellplayed_pwa.voice import unsayable

routes = Routes()


@dataclass
class _Editing:
    drafts: dict[str, Draft] = field(default_factory=dict)
    more: bool = False
    teams: bool = False
    problem: str = ""


@routes.screen("/new/<game>")
async def show(phone: Phone, game: str) -> Answer:
    if game not in GAMES:
        return Redirect("/")
    editing, draft = phone.part(_Editing), await draft_of(phone, game)
    if phone.path != f"/new/{game}":
        editing.problem = ""
    saved = [name for name in await setups.read_all(phone.store, game) if name != setups.LAST]
    values = {"draft": draft, "questions": QUESTIONS[game], "saved": saved, "editing": editing}
    by_number = await unsayable.options_in(phone, draft.packs, _built_in(draft))
    own = await _own_choices(phone, draft)
    return Screen("setup.html", {**values, "own": own, "by_number": by_number})


@routes.tap("/new/<game>")
async def edit(phone: Phone, game: str) -> Answer:
    editing, form, draft = phone.part(_Editing), phone.form, await _typed(phone, game)
    settings = QUESTIONS[game].answered(draft.settings, form)
    seats = setup_seats.edited(draft.seats, form, most=GAMES[game].SEATS[-1])
    if "add" in form and _too_many_pads(replace(draft, seats=seats)):
        settings = replace(settings, dice="auto")
        phone.tell(f"One phone has room for {MAX_PADS} pads, so the dice are now on auto.")
    own = chosen(await _own_choices(phone, draft), draft, form)
    editing.drafts[game] = replace(draft, seats=seats, settings=settings, **own)
    editing.more ^= "more" in form
    editing.teams |= form.get("add") == "team"
    return None


@routes.tap("/new/<game>/with")
async def with_pack(phone: Phone, game: str) -> Answer:
    draft = replace(await draft_of(phone, game), packs=(phone.form.get("pack", ""),))
    phone.part(_Editing).drafts[game] = draft
    return Redirect(f"/new/{game}")


@routes.tap("/new/years/board/<plan>")
@with_plan
async def with_my_board(phone: Phone, plan: Plan) -> Answer:
    phone.part(_Editing).drafts["years"] = setup_boards.seated(await draft_of(phone, "years"), plan)
    return Redirect("/new/years")


@routes.tap("/new/<game>/start")
async def start(phone: Phone, game: str) -> Answer:
    draft = await _typed(phone, game)
    try:
        answer = await start_draft(phone, draft)
    except Refused as refusal:
        phone.part(_Editing).problem = str(refusal)
        return None
    await setups.write(phone.store, draft)
    await phone.note_start(game)
    return answer


@routes.tap("/new/<game>/saved")
async def use_saved(phone: Phone, game: str) -> Answer:
    """Keep this set-up under a name, or load or forget one that was kept."""
    editing, form, draft = phone.part(_Editing), phone.form, await _typed(phone, game)
    if name := form.get("load"):
        editing.drafts[game] = (await setups.read_all(phone.store, game)).get(name, draft)
    elif name := form.get("forget"):
        await setups.delete(phone.store, game, name)
    elif 0 < len(name := " ".join(form.get("title", "").split())) <= MAX_NAME_LENGTH:
        await setups.write(phone.store, draft, name)
        phone.tell(f"Saved as {name}.")
    else:
        phone.tell(f"Give the set-up a name of up to {MAX_NAME_LENGTH} characters.")
    return None


async def draft_of(phone: Phone, game: str) -> Draft:
    """The set-up being edited; before that the last one used, or the default."""
    drafts = phone.part(_Editing).drafts
    if game not in drafts:
        first = Draft(game, setup_seats.FIRST_SEATS, game_called(game).Settings())
        drafts[game] = (await setups.read_all(phone.store, game)).get(setups.LAST, first)
    return drafts[game]


async def start_draft(phone: Phone, draft: Draft) -> Redirect:
    """Start the game that a draft describes, or raise the reason that it makes none."""
    setup = with_recent_cards(phone, Setup(draft.game, draft.seats, draft.settings))
    setup = await setup_boards.with_boards(phone.store, draft, setup)
    if _too_many_pads(draft):
        raise BadSetup(f"One phone has room for {MAX_PADS} pads. Pick auto or real dice.")
    pack = pack_for(setup, *await chosen_packs(phone, draft.packs, _built_in(draft)))
    return seating.to(await seating.start_game(phone, setup, pack))


def with_recent_cards(phone: Phone, setup: Setup) -> Setup:
    if setup.game != "calories":
        return setup
    return replace(setup, settings=replace(setup.settings, recent=phone.preferences.recent_cards))


async def _typed(phone: Phone, game: str) -> Draft:
    """Every button posts the whole form, so that nothing typed is lost."""
    editing, draft = phone.part(_Editing), await draft_of(phone, game)
    editing.problem = ""
    editing.drafts[game] = replace(draft, seats=setup_seats.as_typed(draft.seats, phone.form))
    return editing.drafts[game]


async def _own_choices(phone: Phone, draft: Draft) -> list[Choice]:
    """The player's own packs and plans, where they have any that suit the game."""
    packs = await pack_choice(phone, _built_in(draft))
    boards = await setup_boards.board_choice(phone.store, draft)
    return [choice for choice in (packs, boards) if choice.answers]


def _built_in(draft: Draft) -> tuple[str, ...]:
    return GAMES[draft.game].packs(draft.settings)


def _too_many_pads(draft: Draft) -> bool:
    people = sum(not seat.computer for seat in draft.seats)
    return draft.game == "years" and draft.settings.dice == "tap" and people > MAX_PADS
