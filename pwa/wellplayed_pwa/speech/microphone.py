"""Runs the audio pipeline for the page, which has the sound and Vosk."""

from dataclasses import asdict
from typing import Any

from wellplayed_pwa.speech.hearing import Hearing
from wellplayed_voice.hearing.pipeline import AudioPipeline


class Microphone:
    def __init__(self, hearing: Hearing) -> None:
        self._hearing, self._pipeline = hearing, AudioPipeline()

    def step(self, message: dict[str, Any]) -> dict[str, Any]:
        """Answers voice/pipeline.js, which tells of a block and then of Vosk's replies."""
        hearing = self._hearing
        if "replies" in message:
            if not self._pipeline.now:
                return {}  # They are for a pipeline that has since been replaced.
            answers = hearing.listener.menu.answers if hearing.listener else ()
            heard = [*map(asdict, self._pipeline.read(message["replies"], answers))]
            patient = bool(hearing.listener and hearing.listener.is_patient)
            return {"heard": heard, "speaking": self._pipeline.speaking, "patient": patient}
        if message["first"]:
            self._pipeline = AudioPipeline()
        wanted = hearing.listener and (message["pushed"] or not hearing.held_to_talk)
        grammar = hearing.grammar if wanted else ""
        return asdict(self._pipeline.step(message["level"], grammar, message["line"]))
