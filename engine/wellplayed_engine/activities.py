"""A pack's right-now activities, which players do there and then."""

from dataclasses import dataclass

from wellplayed_engine.packs.model import Pack


@dataclass(frozen=True)
class Activity:
    text: str
    seated: str
    gentle: str


def activities(pack: Pack) -> list[Activity]:
    options = (option for card in pack.cards for option in card.options if option.right_now)
    by_name = {option.text: option for option in options}
    return [Activity(text, option.seated, option.gentle) for text, option in by_name.items()]
