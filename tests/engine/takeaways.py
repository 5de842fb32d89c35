"""Reads the claims in a card's takeaway, and checks each against the published figures.

A claim is about the option that was named last in its sentence, and a comparison is with the
option that is named next.
"""

import re
from operator import gt, lt

from tests.engine.published import amount
from wellplayed_engine.packs.why import named_in

_NUTRIENT = "(?:saturated fat|calories|protein|fibre|sugar|salt|fat|water|starch)"
_NUTRIENTS = rf"(?P<of>{_NUTRIENT}(?: and {_NUTRIENT})?)\b"
_COUNTS = "three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_NUMBERS = {word: number for number, word in enumerate(_COUNTS.split(), 3)}
_RATIOS = {"twice": 2, "half": 1 / 2, "a third of": 1 / 3, "a quarter of": 1 / 4}
_RATIOS |= {f"{word} times": number for word, number in _NUMBERS.items()}
_HEDGE = "(?:(?P<hedge>over|under|nearly|about) )?"
# How far the true figure may be from the one said, as a share of it.
_LEEWAY = {None: (0.87, 1.15), "about": (0.83, 1.2), "nearly": (0.75, 1)}
_LEEWAY |= {"over": (1, 2), "under": (0.5, 1)}
_CALORIES_IN_A_GRAM = {"fat": 9, "sugar": 4, "starch": 4, "protein": 4}
_TEASPOON_GRAMS = 4
_NONE = {"no": 0.5, "almost no": 1.5, "hardly any": 1.6}
"""Grams. For calories it is tens, and for salt tenths of a gram."""
_COMPARING = re.compile(
    r"\b(most(ly)? |least |fewest |fewer |more |less |twice |times |half the |teaspoons )"
    rf"(of |the )?({_NUTRIENT}|unsaturated)\b"
)


def _near(true, said, hedge):
    low, high = _LEEWAY[hedge]
    return low * said <= true <= high * said


def _extreme(claim, of, option, others, _):
    beats = gt if claim["which"] == "most" else lt
    margin = (1.4 if beats is gt else 0.7) if claim["far"] else 1
    return all(beats(amount(option, of), margin * amount(other, of)) for other in others)


def _compared(claim, of, option, _, other):
    return (gt if claim["which"] == "more" else lt)(amount(option, of), amount(other, of))


def _ratio(claim, of, option, _, other):
    said = _RATIOS.get(claim["ratio"], 1)
    return _near(amount(option, of) / amount(other, of), said, claim["hedge"])


def _teaspoons(claim, of, option, *_):
    return _near(amount(option, of) / _TEASPOON_GRAMS, _NUMBERS[claim["count"]], claim["hedge"])


def _none(claim, of, option, *_):
    return amount(option, of) < _NONE[claim["none"]] * {"calories": 10, "salt": 0.1}.get(of, 1)


def _mainly(claim, of, option, *_):
    """Water by weight, kinds of fat as a share of the fat, and the rest by calories."""
    if of == "unsaturated":
        return amount(option, "saturated fat") < amount(option, "fat") / 3
    if of == "water":
        return amount(option, of) > 0.6 * amount(option, "weight")
    share = amount(option, of) * _CALORIES_IN_A_GRAM[of] / option.calories
    return share > (0.5 if claim["share"] == "mostly" else 0.8)


_CLAIMS = {
    rf"(?P<far>by far )?the (?P<which>most|least|fewest) {_NUTRIENTS}": _extreme,
    rf"(?P<which>more|less|fewer) {_NUTRIENTS}(?= (and \w+ {_NUTRIENT} )?than)": _compared,
    rf"{_HEDGE}(?P<ratio>{'|'.join(_RATIOS)}) the {_NUTRIENTS} of": _ratio,
    rf"{_HEDGE}(?P<ratio>the same|as much) {_NUTRIENTS} as": _ratio,
    rf"{_HEDGE}(?P<count>{'|'.join(_NUMBERS)}) teaspoons of {_NUTRIENTS}": _teaspoons,
    rf"(?:has|have|with|and|but) (?P<none>{'|'.join(_NONE)}) {_NUTRIENTS}": _none,
    r"(?P<share>mostly|nearly all) (?P<of>water|sugar|fat|starch|unsaturated)": _mainly,
}


def verdicts(card):
    """Each claim of the takeaway, and whether it is true. One that cannot be read is not."""
    for sentence in re.split(r"(?<=\.) ", card.why):
        named, unread = list(named_in(sentence, card)), sentence
        for pattern, holds in _CLAIMS.items():
            for claim in re.finditer(rf"\b{pattern}", sentence):
                unread = unread.replace(claim[0], "")
                before = [row for at, row in named if at < claim.start()]
                after = [row for at, row in named if at >= claim.end()]
                if not before or (holds in (_compared, _ratio) and not after):
                    yield claim[0], False
                    continue
                option, other = card.options[before[-1]], card.options[(after or before)[0]]
                others = [each for each in card.options if each != option]
                for of in claim["of"].split(" and "):
                    yield f"{option.text}: {claim[0]}", holds(claim, of, option, others, other)
        yield from ((claim[0], False) for claim in _COMPARING.finditer(unread))
