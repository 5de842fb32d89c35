"""The Voice screen, and the microphone line's buttons."""

from wellplayed_pwa.core import Answer, Redirect, RequestContext, Routes, Screen
from wellplayed_pwa.screens.common.choices import Choice, chosen
from wellplayed_pwa.screens.voice import answers
from wellplayed_pwa.speech import whole_screen
from wellplayed_pwa.speech.commentary import Commentary
from wellplayed_pwa.speech.hearing import Hearing
from wellplayed_pwa.speech.microphone_line import TROUBLES, MicrophoneLine
from wellplayed_pwa.speech.narrator import PACES, VOLUMES, Narrator
from wellplayed_pwa.speech.screen import SpokenScreen
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.tables.session import Session, to_table
from wellplayed_voice.hearing.menu import Menu

routes = Routes([whole_screen.routes, answers.routes])
_VOICES_OFFERED = 6

_LISTENING = Choice(
    "listening",
    "Listen",
    {"normal": "Always", "name": "Name first", "push": "Push to talk"},
    "In a loud room, put your name or “hey coach” first, or hold the microphone line to talk.",
)
_SPEAKING = (
    Choice("narrator", "Narrator", {"auto": "Hands-free", "on": "Always", "off": "Off"}),
    Choice(
        "narration",
        "Narration",
        {"full": "Full", "brief": "Brief"},
        "Brief leaves out facts, serving sizes and most advice.",
    ),
    Choice("pace", "Speed", PACES, "The slow speeds also slow the dice and the computer."),
    Choice("volume", "Volume", VOLUMES),
)
_SOUNDS = Choice("sounds", "Sounds and vibration", {True: "On", False: "Off"})
_WHOLE_SCREEN = Choice(
    "whole_screen",
    "The whole screen as the button",
    {"off": "Off", "on": "On", "earbuds": "With earbud buttons"},
    "Play by ear with no microphone: tap anywhere to take the offer, or swipe for another. "
    "Earbud buttons work only while no other app plays music.",
)


@routes.screen("/voice")
async def show(context: RequestContext) -> Answer:
    values = {
        "listening": [
            each for each in (_LISTENING, _microphones(context)) if len(each.answers) > 1
        ],
        "speaking": _speaking(context),
        "trouble": TROUBLES.get(context.device.get("mic", "")),
    }
    menu = Menu(suggestions=("option two", "black four", "red queen", "got it"))
    return SpokenScreen("screens/voice/settings.html", values, menu=menu, summary=["Voice."])


@routes.screen("/voice/phrases")
async def what_to_say() -> Answer:
    return Screen("screens/voice/phrases.html")


@routes.tap("/voice")
async def change(
    context: RequestContext, preferences: Preferences, narrator: Narrator, line: MicrophoneLine
) -> None:
    changes = chosen(
        (_LISTENING, _microphones(context), *_speaking(context)), preferences, context.form
    )
    await preferences.change(**changes)
    if "microphone" in changes and line.in_use:
        context.effect("listen", microphone=preferences.microphone)
    if changes.keys() & {"voice", "pace", "volume"} or ("narrator" in changes and narrator.is_on):
        narrator.give_sample()


@routes.tap("/voice/download")
async def download(context: RequestContext) -> None:
    if offer := context.device.get("voice_model"):
        context.effect("download_model", offer=offer)


@routes.tap("/voice/remove")
async def remove(context: RequestContext, hearing: Hearing) -> None:
    hearing.forget_words()
    context.effect("remove_model")


# The next three buttons mean the same in every scene, so they are signals and are never dropped.
@routes.signal("/voice/listen")
async def switch_microphone(
    context: RequestContext, preferences: Preferences, hearing: Hearing, line: MicrophoneLine
) -> Answer:
    if line.in_use:
        context.effect("stop_listening")
    elif context.device.get("kept_model"):
        if hearing.vocabulary is None:
            hearing.forget_words()
        context.effect("listen", microphone=preferences.microphone)
    else:
        return Redirect("/voice")
    return None


@routes.signal("/voice/narrator")
async def switch_narrator(preferences: Preferences, narrator: Narrator) -> None:
    await preferences.change(narrator="off" if narrator.is_on else "on")


@routes.signal("/voice/status")
async def status(session: Session, commentary: Commentary) -> None:
    if table := session.in_view:
        commentary.give_status(table)


@routes.signal("/voice/remind")
async def remind(session: Session, commentary: Commentary) -> None:
    if table := session.in_view:
        commentary.remind(table)


@routes.tap("/voice/whole-screen")
async def switch_whole_screen(
    preferences: Preferences, hearing: Hearing, commentary: Commentary, session: Session
) -> Answer:
    await preferences.change(whole_screen="off" if commentary.by_touch else "on")
    hearing.start_afresh()
    return to_table(session.table) if session.table else None


def _speaking(context: RequestContext) -> list[Choice]:
    """The page lists the device's voices, best first."""
    best, *others = context.device.get("voices") or [""]
    names = {"": best, **{name: name for name in others[: _VOICES_OFFERED - 1]}}
    caveat = "On Android, the app cannot tell whether a voice sends its words online."
    voices = [Choice("voice", "Voice", names, caveat)] if others else []
    return [_WHOLE_SCREEN, *_SPEAKING, *voices, _SOUNDS]


def _microphones(context: RequestContext) -> Choice:
    named = context.device.get("microphones") or {}
    return Choice(
        "microphone",
        "Microphone",
        {"": "Automatic", **{key: name for key, name in named.items() if key != "default"}},
        "With Bluetooth earbuds, pick the phone's own: music then keeps its quality.",
    )
