"""Why a command or a set-up was refused. Each error reads as a sentence for the player."""


class Refused(ValueError):
    """Nothing changed. `code` names the reason for programs."""

    code = "refused"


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


class GamePaused(Refused):
    code = "game_paused"


class GameOver(Refused):
    code = "game_over"


class NotATarget(Refused):
    code = "not_a_target"


class NoHit(Refused):
    code = "no_hit"


class TooFast(Refused):
    code = "too_fast"


class NothingToUndo(Refused):
    code = "nothing_to_undo"
