"""Starting a game for one, with no set-up screen."""

from contextlib import suppress
from dataclasses import dataclass, replace

from wellplayed_engine import Seat, Setup
from wellplayed_engine.errors import BadName
from wellplayed_engine.packs import Pack
from wellplayed_engine.seats import clean_name
from wellplayed_engine.six import Settings
from wellplayed_pwa.core import Redirect
from wellplayed_pwa.screens.setup.drafts import Drafts
from wellplayed_pwa.screens.setup.seats import FIRST_SEATS
from wellplayed_pwa.storage.setups import Draft
from wellplayed_pwa.tables.session import to_table


@dataclass
class Alone:
    drafts: Drafts

    async def draft(self) -> Draft:
        return await self.drafts.of("six")

    async def start(self, settings: Settings, pack: Pack, game_id: str = "") -> Redirect:
        """Whoever hides the numbers in any game has them hidden here too."""
        drafts = [await self.draft(), *[await self.drafts.of(name) for name in self.drafts.games]]
        hidden = any(getattr(each.settings, "numbers_hidden", False) for each in drafts)
        setup = Setup("six", (_owner(drafts),), replace(settings, numbers_hidden=hidden))
        table = await self.drafts.session.start_game(setup, pack, game_id=game_id)
        await self.drafts.games["six"].note_start()
        return to_table(table)


def _owner(drafts: list[Draft]) -> Seat:
    """The first person whom a set-up has given a name, so that the records are theirs."""
    for draft in drafts:
        for seat in [seat for seat in draft.seats if seat.name and not seat.computer][:1]:
            if seat.name != FIRST_SEATS[0].name:
                with suppress(BadName):  # A set-up keeps whatever was typed.
                    return Seat(clean_name(seat.name))
    return FIRST_SEATS[0]
