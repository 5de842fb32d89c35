"""Numbers as words."""

NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


def spoken_number(number: int) -> str:
    """
    >>> spoken_number(7), spoken_number(45), spoken_number(120)
    ('seven', 'forty five', 'one hundred twenty')
    """
    if number < 20:
        return NUMBERS[number]
    if number < 100:
        start, rest = _TENS[number // 10 - 2], number % 10
    else:
        start, rest = f"{NUMBERS[number // 100]} hundred", number % 100
    return f"{start} {spoken_number(rest)}" if rest else start
