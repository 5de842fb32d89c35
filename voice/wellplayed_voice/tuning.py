"""The measured settings of hearing. docs/hearing.md has the benchmark that chose them."""

# Added to the model's own configuration files, for the phone and for native Vosk alike.
MODEL_SETTINGS = {
    "conf/model.conf": {
        # The model is too sure of itself. Scaled down, with more rivals kept, it shows its doubt.
        "acoustic-scale": "0.75",
        "lattice-beam": "5",
        "endpoint.rule2.min-trailing-silence": "0.1",
        "endpoint.rule3.min-trailing-silence": "0.3",
        "endpoint.rule4.min-trailing-silence": "0.5",
    },
}

# How many times the grammar lists a phrase, against once for each decoy. Talk seldom sounds like
# two words in a row, so longer phrases for the commonest moves can be favoured far more.
ONE_WORD_WEIGHT = 15
LONGER_WEIGHTS = {"target": 80, "choose": 30, "call": 30}
OTHER_WEIGHT = 8
LEAD_IN_WEIGHT = 15
NAME_WEIGHT = 30

# The confidence that a phrase's weakest word needs. To act, it needs more the less it stands out
# from the room, and most if it is a single word, which a remark can pass for in noise.
ASK_FROM = 0.25
ACT_IN_QUIET, ACT_IN_NOISE, ACT_ON_ONE_WORD_IN_NOISE = 0.35, 0.6, 0.75
QUIET_DB, NOISY_DB = 55, 28

# Seconds.
GAP_IN_PHRASE = 0.6
GAP_AFTER_NAME = 1.5
QUIET_BEFORE = {"led": 0.2, "reply": 0.3, "plain": 0.5, "bare": 1.3}
QUIET_AFTER = 0.4
EDGE = 0.1  # How far a word's sound may reach beyond its times.
SECONDS_TO_ANSWER = 10

# How much louder a phrase must be than the words beside it.
ABOVE_WORDS_DB = 10
# And than any sound: a share of its height above the room, within bounds, so noise and echo pass.
SHARE_OF_CONTRAST = 1 / 3
ABOVE_SOUND_DB = (5, 8)
