"""A diet deals nothing that is not known to keep to it."""

from dataclasses import replace

from tests.helpers.spreadsheets import as_text
from tests.pwa.importing import imported
from wellplayed_engine.packs import read_pack
from wellplayed_engine.packs.model import DIETS
from wellplayed_pwa.storage import own_packs, setups

# The diets that each dish truly breaks, which its name may not tell.
_BREAKS = {
    **dict.fromkeys(("Pear", "Toast", "Porridge", "Melon"), ()),
    **dict.fromkeys(("Bacon roll", "Chef's special", "Pea soup"), ("vegetarian", "no pork")),
    **dict.fromkeys(("Roast chicken", "Caesar salad"), ("vegetarian",)),
    **dict.fromkeys(("Rum baba", "Old fashioned", "Irish coffee"), ("no alcohol",)),
}
_MENU = [
    ["Category", "Item", "kcal"],
    *(["Breakfast", name, round(40 * 1.3**at)] for at, name in enumerate(_BREAKS)),
]


def start_with_a_diet(tab, chance):
    """With the menu, newly imported or as it was stored before foods were marked."""
    if chance.random() < 0.5:
        imported(tab, _MENU, "Soak menu")
    else:
        pack = read_pack(as_text(_MENU), "Soak menu").pack
        cards = (
            replace(card, options=tuple(replace(o, tags=(), diets=None) for o in card.options))
            for card in pack.cards
        )
        tab.store.items.update(own_packs.changes_for(replace(pack, cards=tuple(cards))))
    game, diet = chance.choice(("calories", "six")), chance.choice(list(DIETS))
    for key in setups.removal(game, setups.LAST):
        tab.store.items.pop(key, None)
    is_default = (game, diet) == ("six", "no alcohol")
    tab.start(game, packs="Soak menu", **{} if is_default else {"diet": diet})
    if tab.find("^Done$"):
        tab.tap("^Done$").tap("Start$")
    if not tab.path.startswith("/play/"):
        return 0
    for _ in range(30):
        card = check_card_on_table(tab)
        for option in card.options if card and card.stack == "Breakfast" else ():
            assert diet not in _BREAKS[option.text], f"{diet} dealt {option.text}"
        tab.hear_out()
        if tab.moves() or "data-tick" in tab.page.root:
            tab.step(chance.choice)
    return 1


def check_card_on_table(tab):
    card = tab.table and getattr(tab.state, "card", None)
    for option in card.options if card else ():
        food = tab.table.pack.stacks[card.stack][card.id].options[option.row]
        assert all(map(food.suits, getattr(tab.state.settings, "diet", ()))), "a diet was broken"
    return card
