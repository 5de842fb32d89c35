"""Practice: the cards that were missed on this device, as they fall due."""

from dataclasses import replace
from itertools import islice

from wellplayed_engine import Refused, packs
from wellplayed_engine.cards import ROUNDS
from wellplayed_engine.packs.model import card_key
from wellplayed_engine.six.deals import card_called
from wellplayed_pwa.core import Answer, Phone, Routes
from wellplayed_pwa.games.six.alone import Alone
from wellplayed_pwa.screens.packs.shelf import PackShelf
from wellplayed_pwa.storage.recordbook import Records

routes = Routes()


@routes.tap("/six/practice")
async def start(phone: Phone, records: Records, shelf: PackShelf, alone: Alone) -> Answer:
    book = await records.read()
    draft, due = await alone.draft(), book.to_practise(round(phone.clock.wall() * 1000))
    pack = packs.builtin("everyday")
    if strangers := set(due) - {card_key(card.stack, card.id) for card in pack.cards}:
        own = (card for each in await shelf.all_with_cards() for card in each.cards)
        found = {key: card for card in own if (key := card_key(card.stack, card.id)) in strangers}
        pack = replace(pack, cards=(*pack.cards, *found.values()))
    playable = (key for key in due if card_called(key, draft.settings, pack))
    if not (keys := tuple(islice(playable, len(ROUNDS)))):
        raise Refused("Nothing to practise today. Cards that you miss in any game come back here.")
    return await alone.start(replace(draft.settings, practice=keys), pack)
