"""Caloric Consequences in the app."""

from wellplayed_pwa.core import Routes
from wellplayed_pwa.core.formatting import energy, energy_unit
from wellplayed_pwa.games.calories import paper, weight
from wellplayed_pwa.games.calories.questions import QUESTIONS
from wellplayed_pwa.games.calories.view import CaloriesView
from wellplayed_pwa.screens.cards import CardGame

_LESSONS = {
    "opening": "Get through one day on the fewest calories. The highest roll starts.",
    "roll": "Roll and move. The space you land on picks your card.",
    "card": "Pick the option that you think has the fewest calories.",
    "shown": "Those calories go on your total. The lowest total at Lights Out wins.",
    "ready": "Exercise takes calories off. Do it for real: any version counts the same.",
    "tie": "It is a tie. Pick a way to find the winner.",
}
_BESTS = {
    "board total": "Lowest day: {energy}",
    "cards total": "Lowest card game: {energy}",
    "board choice": "Best choice score: +{energy}",
    "cards choice": "Best choice score with cards only: +{energy}",
}


class CaloricConsequences(CardGame):
    name = "calories"
    view_class, questions, lessons = CaloriesView, QUESTIONS, _LESSONS
    routes = Routes((weight.routes, paper.routes))

    def best(self, kind: str, figure: int) -> str:
        kilojoules = self.preferences.kilojoules
        return _BESTS[kind].format(energy=f"{energy(figure, kilojoules)} {energy_unit(kilojoules)}")
