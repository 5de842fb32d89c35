"""Starting a game for one, with no set-up screen."""

from dataclasses import dataclass, replace
from functools import partial, reduce

from wellplayed_engine import Seat, Setup
from wellplayed_engine.packs import Pack, builtin
from wellplayed_engine.six import Settings
from wellplayed_pwa.core import Redirect
from wellplayed_pwa.screens.owner import WaitingGame
from wellplayed_pwa.screens.packs import blend
from wellplayed_pwa.screens.setup.drafts import Drafts
from wellplayed_pwa.storage.setups import Draft
from wellplayed_pwa.tables.session import to_table


@dataclass
class Alone:
    drafts: Drafts
    waiting: WaitingGame

    async def draft(self) -> Draft:
        return await self.drafts.of("six")

    async def pack_in_use(self) -> Pack:
        draft = await self.draft()
        own = await blend.blended(self.drafts.shelf, draft, draft.built_in)
        return reduce(Pack.over, (*own, builtin("everyday")))

    async def start(self, settings: Settings, pack: Pack, game_id: str = "") -> Redirect:
        """It is the owner's game. If they hide the numbers in any game, so does this one."""
        preferences = self.drafts.preferences
        if preferences.owner is None:
            self.waiting.start = partial(self.start, settings, pack, game_id)
            return Redirect("/name")
        drafts = [await self.drafts.of(name) for name in self.drafts.games]
        hidden = any(getattr(each.settings, "numbers_hidden", False) for each in drafts)
        seats = (Seat(preferences.owner_name),)
        setup = Setup("six", seats, replace(settings, numbers_hidden=hidden))
        return to_table(await self.drafts.session.start_game(setup, pack, game_id=game_id))
