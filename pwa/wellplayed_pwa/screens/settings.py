"""Choices that hold for this device, whatever is being played."""

from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Answer, Routes, Screen
from wellplayed_pwa.screens.choices import Choice, chosen

routes = Routes()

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
async def show(phone: Phone) -> Answer:
    return Screen("settings.html", {"choices": _CHOICES})


@routes.tap("/settings")
async def change(phone: Phone) -> Answer:
    await phone.prefer(**chosen(_CHOICES, phone.preferences, phone.form))
    return None


@routes.tap("/settings/teach")
async def teach_again(phone: Phone) -> Answer:
    await phone.prefer(taught=())
    phone.tell("The next game will explain each step again.")
    return None
