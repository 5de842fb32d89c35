"""Practice: the cards that were missed on this device, as they fall due."""

from dataclasses import replace
from itertools import islice

from wellplayed_engine import Refused, packs
from wellplayed_engine.packs.model import card_key
from wellplayed_engine.six.deals import Dealer
from wellplayed_engine.six.settings import SET_LENGTH, Settings
from wellplayed_pwa.core import Answer, RequestContext, Routes
from wellplayed_pwa.games.six.alone import Alone
from wellplayed_pwa.screens.packs.shelf import PackShelf
from wellplayed_pwa.storage.recordbook import Records

routes = Routes()


@routes.tap("/six/practice")
async def start(
    context: RequestContext, records: Records, shelf: PackShelf, alone: Alone
) -> Answer:
    book = await records.read(wait=True)
    draft, due = await alone.draft(), book.to_practise(round(context.clock.wall() * 1000))
    pack = packs.builtin("everyday")
    if strangers := set(due) - {card_key(card.stack, card.id) for card in pack.cards}:
        own = (card for each in await shelf.all_with_cards() for card in each.cards)
        found = {key: card for card in own if (key := card_key(card.stack, card.id)) in strangers}
        pack = replace(pack, cards=(*pack.cards, *found.values()))
    settings = Settings(diet=draft.settings.diet, alcohol=draft.settings.alcohol)
    if not (keys := tuple(islice(filter(Dealer(settings, pack).card_called, due), SET_LENGTH))):
        raise Refused("Nothing to practise today. Cards that you miss in any game come back here.")
    asks = tuple(book.missed[key].asked for key in keys)
    return await alone.start(replace(settings, practice=keys, practice_asks=asks), pack)
