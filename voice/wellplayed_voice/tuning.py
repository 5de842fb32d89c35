"""The measured settings of hearing. docs/hearing.md says what each one buys."""

# Added to the model's own configuration files, for the phone and for native Vosk alike.
MODEL_SETTINGS = {
    "conf/model.conf": {
        "endpoint.rule2.min-trailing-silence": "0.2",
        "endpoint.rule3.min-trailing-silence": "0.3",
        "endpoint.rule4.min-trailing-silence": "0.5",
    },
}

# How many times the grammar lists each kind of phrase, against once for each decoy.
WEIGHTS = {"led": 1, "reply": 10, "plain": 20, "bare": 10}
NAME_WEIGHT = 20

# The recogniser's confidence in a phrase's weakest word.
ACT_FROM = 0.7
ASK_FROM = 0.45

# Seconds.
GAP_IN_PHRASE = 0.6
GAP_AFTER_NAME = 1.5
QUIET_BEFORE = {"led": 0.2, "reply": 0.3, "plain": 0.5, "bare": 1.0}
QUIET_AFTER = 0.4
SECONDS_TO_ANSWER = 10

# Speech this much quieter than a phrase is somebody else's.
BACKGROUND_DB = 8
