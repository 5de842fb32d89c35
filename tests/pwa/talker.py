"""A Player whose page has a microphone and a voice, with no audio."""

import json
import re

from tests.helpers import speech_model
from tests.pwa.player import Player
from tests.voice.listening import heard
from wellplayed_pwa.core.web import Upload
from wellplayed_pwa.speech.hearing import Hearing

OFFER = {"url": "voice/model.zip", "words": "voice/words.bin", "bytes": 28_400_000}


class Talker(Player):
    def __init__(self, store=None, **device):
        self.spoken, self.sounds, self.grammars = [], [], []
        self.speaking, self.timers = None, {}
        super().__init__(store, **{"voice_model": OFFER, "kept_model": OFFER["url"], **device})

    def request(self, *arguments, **options):
        super().request(*arguments, **options)
        for effect in self.effects:
            self._carry_out(effect)
        if [grammar := self.app.parts[Hearing].grammar] != self.grammars[-1:]:
            self.grammars.append(grammar)
        return self

    def _carry_out(self, effect):
        match effect["name"]:
            case "speak":
                self.speaking = effect["id"]
                self.spoken.append(effect["text"])
            case "hush":
                self.speaking = None
            case "sound":
                self.sounds.append(effect["sound"])
            case "later":
                self.timers[effect["path"]] = self.time + effect["seconds"]
            case "listen" | "stop_listening":
                self.report(mic="on" if effect["name"] == "listen" else "off")
            case "send_words":
                words = Upload("words", speech_model.phone_model().words.read_bytes())
                self.request("POST", "/voice/words", files={"words": words})

    @property
    def line(self):
        """The microphone line, with what was just heard after the hint."""
        inside = re.search(r'class="voice-text".*?>(.*?)</(p|button|label)>', self.html, re.S)[1]
        return " ".join(re.sub("<.*?>", " ", inside).replace("&#39;", "'").split())

    @property
    def announcement(self):
        return re.search(r'<span id="said-(\d+)">(.*?)</span>', self.html, re.S).groups()

    def listen(self):
        return self.tap("^Listen$").hear_out()

    def hear_out(self, outcome="spoken"):
        """Let the narrator finish, at two seconds a line."""
        while line_id := self.speaking:
            self.speaking = None
            self.time += 2 * (outcome == "spoken")
            self.request("POST", "/voice/spoken", {"id": line_id, "outcome": outcome})
        return self

    def utter(self, text, scene=None, **how):
        """Speak at once, over the narrator if it is speaking."""
        self.time += 1
        over = {"line": self.spoken[-1]} if self.speaking else {}
        said = heard(text, **over, **how)
        return self.request("POST", "/voice/heard", {"said": json.dumps(said)}, scene=scene)

    def keep_quiet(self):
        """Until the app stops waiting for a reply."""
        self.time = self.hear_out().timers.pop("/voice/wait")
        return self.request("POST", "/voice/wait").hear_out()

    def say(self, text, **how):
        """Wait for quiet, speak, and hear the answer out."""
        return self.hear_out().utter(text, **how).hear_out()

    def talk_until(self, done):
        """Touch nothing: wait whenever the game moves by itself, else say what it suggests."""
        for _ in range(2000):
            if self.hear_out() and done():
                return self
            if "data-tick" not in self.page.root or "a hit!" in " ".join(self.spoken[-2:]):
                self.say(re.search("“(.+?)”", self.line)[1].replace(",", ""))
            else:
                self.wait()
        raise AssertionError(f"the game went nowhere: {self.text}")


def at_a_card(talker=None, **setup):
    talker = (talker or Talker().listen()).start("calories", mode="cards", **setup)
    return talker.talk_until(lambda: (talker.state.phase, talker.state.active) == ("card", 0))
