"""Why a command or a set-up was refused. Each error reads as a sentence for the player."""


class Refused(ValueError):
    """Nothing changed. `code` names the reason: a subclass has its own, or else it is given."""

    code = "refused"

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code or self.code


class BadSetup(Refused):
    code = "bad_setup"


class BadName(BadSetup):
    code = "bad_name"


class InvalidCommand(Refused):
    """The command makes no sense in this game, whatever the position."""

    code = "invalid_command"


class NotNow(Refused):
    code = "not_now"


class NotYourTurn(Refused):
    code = "not_your_turn"


class TooFast(Refused):
    code = "too_fast"
