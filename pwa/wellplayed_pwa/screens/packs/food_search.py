"""Finding a food and its portion, to fill in an option's calories and their source."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from wellplayed_engine.packs import Option, limits
from wellplayed_engine.packs.diets import classified
from wellplayed_engine.packs.model import VARIOUS_SERVINGS
from wellplayed_pwa.core import Abort, Answer, Redirect, RequestContext, Routes, Screen
from wellplayed_pwa.screens.packs.card_form import CardForm
from wellplayed_pwa.screens.packs.editor import CARD, Begun

if TYPE_CHECKING:
    from wellplayed_foods import Food

routes = Routes()

_FOODS = f"{CARD}/foods"


@dataclass
class _Search:
    typed: str = ""


async def _food(code: str, context: RequestContext) -> "Food":
    await context.load("wellplayed_foods")
    from wellplayed_foods import by_code

    if code not in by_code():
        raise Abort(Redirect(_FOODS))
    return by_code()[code]


Named = Annotated["Food", _food]


@routes.screen(_FOODS)
async def show(context: RequestContext, _form: Begun, query: _Search) -> Answer:
    await context.load("wellplayed_foods")
    from wellplayed_foods import search

    if not context.path.startswith(_FOODS):
        query.typed = ""
    values = {"typed": query.typed, "foods": search(query.typed)}
    return Screen("screens/packs/foods.html", values)


@routes.tap(_FOODS)
async def look_for(context: RequestContext, query: _Search) -> None:
    query.typed = context.form.get("food", "")


@routes.screen(f"{_FOODS}/<code>")
async def show_portions(food: Named, form: Begun) -> Answer:
    values = {"food": food, "portions": _portions(food, form), "serving": form.card["serving"]}
    return Screen("screens/packs/portions.html", values)


@routes.tap(f"{_FOODS}/<code>")
async def pick(food: Named, context: RequestContext, form: Begun) -> Answer:
    portion = context.form.get("portion", "")
    form.drop_blanks()
    if (grams := _portions(food, form).get(portion)) and not form.is_full:
        if portion != (serving := form.card["serving"]) != VARIOUS_SERVINGS:
            form.card["serving"] = VARIOUS_SERVINGS
            for cells in form.options if serving else ():
                cells["option"] += f" · {serving}"
        amount = "" if portion == serving else f" · {portion}"
        text = food.description[: limits.CHARACTERS["option"] - len(amount)] + amount
        option = Option(text, food.calories(grams), source=food.source(grams))
        form.add(classified(option, category=food.category))
    return Redirect(CARD)


def _portions(food: "Food", form: CardForm) -> dict[str, float]:
    """In grams. The card's own serving comes first, if it says what it weighs."""
    from wellplayed_engine.packs.importer.measures import measures

    serving = form.card["serving"]
    own = {serving: round(grams, 1)} if (grams := measures(serving).get("g")) else {}
    return own | food.portions | {"100 g": 100}
