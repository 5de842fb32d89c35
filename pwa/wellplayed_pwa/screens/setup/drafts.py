"""Each game's set-up as it is being edited, by touch or by voice."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from wellplayed_engine import Position, Refused, Seat
from wellplayed_engine.errors import BadName
from wellplayed_engine.games import game_called
from wellplayed_engine.match import pack_for
from wellplayed_engine.packs.model import Diet
from wellplayed_engine.prose import listed
from wellplayed_pwa.core import Answer, Redirect, RequestContext
from wellplayed_pwa.screens.common.choices import Choice, chosen
from wellplayed_pwa.screens.games import Games
from wellplayed_pwa.screens.packs import blend
from wellplayed_pwa.screens.packs.library import path_of
from wellplayed_pwa.screens.packs.shelf import PackShelf
from wellplayed_pwa.screens.setup.seats import as_typed, edited
from wellplayed_pwa.storage import own_packs, setups
from wellplayed_pwa.storage.preferences import UNNAMED, Preferences
from wellplayed_pwa.storage.setups import Draft
from wellplayed_pwa.storage.store import Store
from wellplayed_pwa.tables.session import Session, to_table


@dataclass
class Drafts:
    context: RequestContext
    store: Store
    games: Games
    preferences: Preferences
    shelf: PackShelf
    session: Session
    more: bool = False
    teams: bool = False
    problem: str = ""

    async def of(self, game: str) -> Draft:
        """The set-up being edited, which outlasts a reload, or at first the default."""
        first = Draft(game, self.games[game].first_seats, game_called(game).Settings())
        draft = (await setups.read_all(self.store, game)).get(setups.LAST, first)
        draft = replace(draft, seats=self.preferences.with_owner(draft.seats))
        here = await own_packs.labels(self.store) if draft.packs else {}
        if gone := [name for name in draft.packs if name not in here]:
            self.context.tell(f"This set-up goes without {listed(gone)}, no longer on this device.")
            packs = tuple(name for name in draft.packs if name in here)
            return await self.put(replace(draft, packs=packs))
        return draft

    async def put(self, draft: Draft) -> Draft:
        await setups.write(self.store, draft)
        return draft

    async def typed(self, game: str, form: Mapping[str, str]) -> Draft:
        """Every button posts the whole form, so that nothing typed is lost."""
        draft, self.problem = await self.of(game), ""
        seats = as_typed(draft.seats, form)
        if self.asks_for_owner(draft) and seats[0].name not in ("", UNNAMED):
            with suppress(BadName):  # Starting the game will say what is wrong with it.
                await self.preferences.name_owner(seats[0].name)
        return await self.put(replace(draft, seats=seats))

    def asks_for_owner(self, draft: Draft) -> bool:
        """Whether the first seat's box is marked as the place for the owner's name."""
        unnamed = draft.seats[:1] == (Seat(UNNAMED),)
        return unnamed and self.preferences.owner is None and not self.teams

    async def edit(self, name: str, form: Mapping[str, str]) -> None:
        draft, game = await self.typed(name, form), self.games[name]
        settings = game.questions.answered(draft.settings, form)
        seats = edited(draft.seats, form, most=game.rules.seats[-1])
        own = chosen(await self.own_choices(draft), draft, form)
        draft = replace(draft, seats=seats, settings=settings, **own)
        await self.put(game.with_room_for_all(draft) if "add" in form else draft)
        self.more ^= "more" in form
        self.teams |= form.get("add") == "team"

    async def own_choices(self, draft: Draft) -> list[Choice]:
        """About the player's own packs and plans, where they have any that suit the game."""
        packs = await blend.questions(self.shelf, draft, draft.built_in)
        if diet := _diet_of(draft):
            left = await blend.what_is_left(self.shelf, draft, diet)
            packs.append(Choice("left", "Cards to play with", {}, left))
        return [*packs, *await self.games[draft.game].own_choices(draft)]

    async def submit(self, game: str, form: Mapping[str, str]) -> Answer:
        """Start as typed, or keep the reason as the `problem`."""
        draft = await self.typed(game, form)
        try:
            answer = await self.start(draft)
        except Refused as refusal:
            self.problem = str(refusal)
            return None
        await self.games[game].note_start()
        return answer

    async def start(self, draft: Draft) -> Redirect:
        """Start the game that a draft describes, or raise the reason that it makes none."""
        game = self.games[draft.game]
        unseen = self.preferences.whole_screen != "off"
        setup = await game.setup_for(game.hands_free(draft) if unseen else draft)
        Position.before(setup).state.check_one_device()
        if _diet_of(draft) and (name := await self.shelf.first_unmarked(draft.packs)):
            return Redirect(f"{path_of(name)}/diets")
        pack = pack_for(setup, *await blend.blended(self.shelf, draft, draft.built_in))
        return to_table(await self.session.start_game(setup, pack))


def _diet_of(draft: Draft) -> tuple[Diet, ...]:
    return getattr(draft.settings, "diet", ())
