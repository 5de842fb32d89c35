"""A host sees the cards before the game, and swaps any. They are kept with the set-up."""

import secrets
from dataclasses import replace

from wellplayed_engine import Refused
from wellplayed_engine.chance import Chance
from wellplayed_engine.six.deals import Dealer
from wellplayed_pwa.core import Answer, Redirect, RequestContext, Routes, Screen
from wellplayed_pwa.games.six.alone import Alone
from wellplayed_pwa.games.six.questions import ASKS, PREPARING, SETS
from wellplayed_pwa.screens.cards import note_seen
from wellplayed_pwa.screens.common.choices import chosen
from wellplayed_pwa.screens.rooms.seat_request import Entrance
from wellplayed_pwa.screens.setup.drafts import Drafts

routes = Routes()


@routes.screen("/six/prepare")
async def show(alone: Alone, drafts: Drafts) -> Answer:
    draft = await alone.draft()
    values = {"settings": draft.settings, "choices": PREPARING, "asks": ASKS.answers}
    try:
        pack = await alone.pack_in_use()
        dealer = Dealer(drafts.games["six"].with_history(draft.settings), pack)
        hand = list(dealer.hand(Chance(secrets.token_hex(8))))
    except Refused as reason:
        return Screen("games/six/prepare.html", values | {"hand": [], "reason": str(reason)})
    prepared = tuple(each.card.key for each in hand)
    if prepared != draft.settings.prepared:
        await drafts.put(replace(draft, settings=replace(draft.settings, prepared=prepared)))
    return Screen("games/six/prepare.html", values | {"hand": hand, "reason": ""})


@routes.tap("/six/prepare")
async def change(context: RequestContext, alone: Alone, drafts: Drafts) -> None:
    """Swap a card, or else change a setting. Only a new length keeps the cards."""
    draft, swapped = await alone.draft(), context.form.get("swap")
    changes, prepared = chosen(PREPARING, draft.settings, context.form), draft.settings.prepared
    if swapped:
        await note_seen(drafts.preferences, swapped)
        changes["prepared"] = tuple("" if key == swapped else key for key in prepared)
    elif SETS.field not in changes:
        changes["prepared"] = ()
    await drafts.put(replace(draft, settings=replace(draft.settings, **changes)))


@routes.tap("/six/prepare/room")
async def host(alone: Alone, entrance: Entrance) -> Answer:
    """The room needs the packs that the cards came from."""
    draft = await alone.draft()
    entrance.packs, entrance.added, entrance.tags = draft.packs, draft.added, draft.tags
    return Redirect("/host/game/six")
