"""A first game teaches itself: one line the first time that each step comes up."""

from typing import Any

from wellplayed_pwa.phone import Phone
from wellplayed_pwa.screens.table.view import View

LINES = {
    "calories/opening": "Get through one day on the fewest calories. The highest roll starts.",
    "calories/roll": "Roll and move. The space you land on picks your card.",
    "calories/card": "Every option is the same size. Pick the one you think is lightest.",
    "calories/shown": "Your pick goes on your total. The lowest total at Lights Out wins.",
    "calories/ready": "Moving subtracts calories. Do it for real: any version counts the same.",
    "calories/tie": "A tie is settled any way you like. Pick one.",
    "years/talk": "Black cards are good habits, red ones bad. Get all 13 black and lose every red.",
    "years/target": "Pick a black card to gain or a red one to lose. You'll roll for its number.",
    "years/tap": "No turns: tap as fast as you like. Add or subtract the dice to hit your number.",
    "years/auto": "The app rolls. When your dice add or subtract to your number, call it.",
    "years/real": "Everyone rolls at once. Add or subtract to make your number, then call it.",
    "years/spot": "Add or subtract the dice. If they make your number, call it before you roll on.",
    "years/scored": "A hit moves one card and stops the dice. Talk it over, then aim again.",
}


class _Showing:
    """A line stays up until the next step that has one, so that the screen does not jump."""

    path = ""
    lesson = ""
    scene = ""


async def line_for(phone: Phone, view: View[Any]) -> str:
    lesson, showing = f"{view.game}/{view.step}", phone.part(_Showing)
    if lesson in LINES and lesson not in phone.preferences.taught:
        showing.path, showing.lesson, showing.scene = view.path, lesson, view.scene
        await phone.prefer(taught=(*phone.preferences.taught, lesson))
    elif view.path != showing.path or (lesson in LINES and view.scene != showing.scene):
        showing.lesson = ""
    return LINES.get(showing.lesson, "")
