"""Choices that hold for this device, whatever is being played."""

from wellplayed_pwa.core import Answer, RequestContext, Routes, Screen
from wellplayed_pwa.screens.common.choices import Choice, chosen
from wellplayed_pwa.screens.settings import licences, phone_check
from wellplayed_pwa.storage.preferences import Preferences

routes = Routes([licences.routes, phone_check.routes])

_CHOICES = (
    Choice("theme", "Theme", {"auto": "Automatic", "light": "Light", "dark": "Dark"}),
    Choice(
        "big_text",
        "Text",
        {False: "Standard", True: "Big"},
        "Big text suits a tablet or a TV that a whole class reads.",
    ),
    Choice("kilojoules", "Energy", {False: "Calories", True: "Kilojoules"}),
)


@routes.screen("/settings")
async def show() -> Answer:
    return Screen("screens/settings/settings.html", {"choices": _CHOICES})


@routes.tap("/settings")
async def change(context: RequestContext, preferences: Preferences) -> None:
    await preferences.change(**chosen(_CHOICES, preferences, context.form))


@routes.tap("/settings/teach")
async def teach_again(context: RequestContext, preferences: Preferences) -> None:
    await preferences.change(taught=())
    context.tell("The next game will explain each step again.")
