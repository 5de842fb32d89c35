"""What the page's audio scripts report."""

import json

from wellplayed_pwa.core import Answer, RequestContext, Routes
from wellplayed_pwa.speech.commands import SpokenCommands
from wellplayed_pwa.speech.commentary import Commentary
from wellplayed_pwa.speech.hearing import Hearing
from wellplayed_pwa.speech.microphone_line import TROUBLES
from wellplayed_pwa.speech.narrator import Narrator
from wellplayed_voice.hearing.utterance import Utterance

routes = Routes()
_LONGEST_LABEL = 300


@routes.signal("/voice/words")
async def learn_words(context: RequestContext, hearing: Hearing) -> None:
    await context.load("wellplayed_intents")
    if not hearing.learn(context.request.files["words"].content):
        context.effect("stop_listening")
        context.tell(TROUBLES["broken"])


@routes.signal("/voice/heard")
async def heard(
    context: RequestContext, hearing: Hearing, commands: SpokenCommands, commentary: Commentary
) -> Answer:
    said = Utterance.from_data(json.loads(context.form["said"]))
    outcomes = hearing.hear(said)
    if context.path == "/voice" and not outcomes:  # The microphone check.
        text = " ".join(said.texts)
        hearing.show(f"Heard “{text}”")
        if hearing.listener and text in hearing.listener.menu.suggestions:
            commentary.answer([f"I heard {text}."])
    return await commands.obey(outcomes)


@routes.signal("/voice/wait")
async def wait(hearing: Hearing, narrator: Narrator, commands: SpokenCommands) -> Answer:
    """Nothing comes of silence while the narrator is still asking."""
    return None if narrator.caption else await commands.obey(hearing.wait())


@routes.signal("/voice/spoken")
async def spoken(context: RequestContext, narrator: Narrator) -> None:
    await narrator.finished(context.form["id"], spoken=context.form["outcome"] == "spoken")


@routes.signal("/voice/hush")
async def hush(narrator: Narrator, commentary: Commentary) -> None:
    narrator.hush()
    commentary.put_away()


@routes.signal("/voice/focus")
async def read_focus(context: RequestContext, narrator: Narrator) -> None:
    form = context.form
    state = {"true": "selected", "false": "not selected"}.get(form["pressed"], "")
    parts = (" ".join(text.split()) for text in (form["group"], form["name"], form["value"], state))
    if label := ", ".join(filter(None, parts)):
        narrator.hush()
        narrator.say([label[:_LONGEST_LABEL]])
