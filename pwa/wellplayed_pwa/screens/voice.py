"""The Voice screen, the microphone line's buttons, and what the page's audio scripts report."""

from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Answer, Redirect, Routes, Screen
from wellplayed_pwa.screens.choices import Choice, chosen
from wellplayed_pwa.screens.table.access import table_in_view
from wellplayed_pwa.screens.way_back import way_back
from wellplayed_pwa.voice import narrator, obeying
from wellplayed_pwa.voice.commentary import Commentary
from wellplayed_pwa.voice.ears import Ears
from wellplayed_pwa.voice.line import TROUBLES, VoiceLine
from wellplayed_pwa.voice.narrator import Narrator

routes = Routes()

_LISTENING = Choice(
    "listening",
    "Listen",
    {"normal": "Always", "name": "Name first", "push": "Push to talk"},
    "In a loud room, put your name or “hey coach” first, or hold the microphone line to talk.",
)
_SPEAKING = (
    Choice("narrator", "Narrator", {"auto": "While listening", "on": "Always", "off": "Off"}),
    Choice(
        "narration",
        "Narration",
        {"full": "Full", "brief": "Brief"},
        "Brief leaves out scenarios, facts and most advice.",
    ),
    Choice("sounds", "Sounds and vibration", {True: "On", False: "Off"}),
)
_LONGEST_LABEL = 300


@routes.screen("/voice")
async def show(phone: Phone) -> Answer:
    values = {
        "back": way_back(phone, "/voice"),
        "listening": [each for each in (_LISTENING, _microphones(phone)) if len(each.answers) > 1],
        "speaking": _SPEAKING,
        "trouble": TROUBLES.get(phone.device.get("mic", "")),
        "has_voice": phone.part(Narrator).has_voice,
    }
    return Screen("voice/settings.html", values)


@routes.screen("/voice/phrases")
async def what_to_say(phone: Phone) -> Answer:
    return Screen("voice/phrases.html")


@routes.tap("/voice")
async def change(phone: Phone) -> Answer:
    changes = chosen((_LISTENING, _microphones(phone), *_SPEAKING), phone.preferences, phone.form)
    await phone.prefer(**changes)
    if "microphone" in changes and VoiceLine(phone).in_use:
        phone.effect("listen", microphone=phone.preferences.microphone)
    if changes.keys() & {"narrator", "narration"}:
        phone.part(Narrator).say(phone, ["This is the narrator."])
    return None


@routes.tap("/voice/download")
async def download(phone: Phone) -> Answer:
    if offer := phone.device.get("voice_model"):
        phone.effect("download_model", offer=offer)
    return None


@routes.tap("/voice/remove")
async def remove(phone: Phone) -> Answer:
    phone.part(Ears).forget_words()
    phone.effect("remove_model")
    return None


# The next three buttons mean the same in every scene, so they are signals and are never dropped.
@routes.signal("/voice/listen")
async def switch_microphone(phone: Phone) -> Answer:
    if VoiceLine(phone).in_use:
        phone.effect("stop_listening")
    elif phone.device.get("kept_model"):
        if (ears := phone.part(Ears)).vocabulary is None:
            ears.forget_words()
        phone.effect("listen", microphone=phone.preferences.microphone)
    else:
        return Redirect("/voice")
    return None


@routes.signal("/voice/narrator")
async def switch_narrator(phone: Phone) -> Answer:
    await phone.prefer(narrator="off" if narrator.is_on(phone) else "on")
    return None


@routes.signal("/voice/status")
async def status(phone: Phone) -> Answer:
    if table := table_in_view(phone):
        obeying.tell_status(phone, table)
    return None


@routes.signal("/voice/words")
async def learn_words(phone: Phone) -> Answer:
    if not phone.part(Ears).learn(phone.request.files["words"].content):
        phone.effect("stop_listening")
        phone.tell(TROUBLES["broken"])
    return None


@routes.signal("/voice/heard")
async def heard(phone: Phone) -> Answer:
    ears, answer = phone.part(Ears), None
    outcomes = ears.hear(phone.form["id"], phone.form["result"])
    for outcome in outcomes:
        answer = await obeying.obey(phone, outcome) or answer
    if phone.path == "/voice" and not outcomes:
        ears.show(phone, "Heard speech, but no command")
    return answer


@routes.signal("/voice/spoken")
async def spoken(phone: Phone) -> Answer:
    phone.part(Narrator).finished(phone, phone.form["id"], spoken=phone.form["outcome"] == "spoken")
    return None


@routes.signal("/voice/hush")
async def hush(phone: Phone) -> Answer:
    phone.part(Narrator).hush(phone)
    phone.part(Commentary).put_away()
    return None


@routes.signal("/voice/focus")
async def read_focus(phone: Phone) -> Answer:
    form, voice = phone.form, phone.part(Narrator)
    state = {"true": "selected", "false": "not selected"}.get(form["pressed"], "")
    parts = (" ".join(text.split()) for text in (form["group"], form["name"], form["value"], state))
    if label := ", ".join(filter(None, parts)):
        voice.hush(phone)
        voice.say(phone, [label[:_LONGEST_LABEL]])
    return None


def _microphones(phone: Phone) -> Choice:
    named = phone.device.get("microphones") or {}
    return Choice(
        "microphone",
        "Microphone",
        {"": "Automatic", **{key: name for key, name in named.items() if key != "default"}},
        "With Bluetooth earbuds, pick the phone's own: music then keeps its quality.",
    )
