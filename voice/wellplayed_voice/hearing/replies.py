"""What the listener says for itself."""

from collections.abc import Sequence

from wellplayed_engine.prose import listed
from wellplayed_voice.hearing.outcomes import Do

YES_OR_NO = "Say “yes” or “no”"
AGREED = "Good."
NOT_DONE = "All right. I won't."
WHICH_THEN = "Which one, then?"
TOO_LOUD = "It's loud in here. Come closer, or use earbuds. The whole screen is now one button."
YOURS_TO_CHOOSE = "That one is yours to choose."
LEAVE_THE_GAME = "Leave this game? It will be saved."
UNKNOWN_NAME = "I don't know that name. Try a short form of it, or type it in Settings."
ONLY_THE_HOST = "Only the host can start another game."
TOO_YOUNG = "That game is for people aged 21 or over. You can choose another."


def which(likeliest: Sequence[Do]) -> str:
    if len(likeliest) > 1:
        return f"Was that {likeliest[0].label}, or {likeliest[1].label}?"
    return f"Did you mean {likeliest[0].label}?"


def keep(guess: Do) -> str:
    return f"Keep {guess.label}?"


def once_more(examples: Sequence[str]) -> str:
    return f"Once more? Like “{examples[0]}”."


def offering(offer: Do) -> str:
    return f"I'll go with {offer.label}, unless you say no."


def by_touch(examples: Sequence[str]) -> str:
    return f"Say just “{examples[0]}” or another, or swipe to choose and tap."


def what_to_say(examples: Sequence[str]) -> str:
    return f"Say {listed((f'“{example}”' for example in examples), 'or')}."
