"""Figures as a player gets them."""

KILOJOULES_PER_CALORIE = 4.184


def in_unit(calories: float, *, kilojoules: bool) -> int:
    """The whole number that a player sees or hears for this much energy."""
    return round(calories * (KILOJOULES_PER_CALORIE if kilojoules else 1))


def in_grams(grams: float) -> str:
    """
    >>> in_grams(31.4), in_grams(2.5), in_grams(3.0)
    ('31', '2.5', '3')
    """
    return f"{round(grams) if grams >= 10 else grams:g}"
