"""The measured settings of hearing. docs/hearing.md says what each one buys."""

# Added to the model's own configuration files, for the phone and for native Vosk alike.
MODEL_SETTINGS = {
    "conf/mfcc.conf": {"allow-upsample": "true"},
    "conf/model.conf": {
        "endpoint.rule2.min-trailing-silence": "0.2",
        "endpoint.rule3.min-trailing-silence": "0.3",
        "endpoint.rule4.min-trailing-silence": "0.5",
    },
}
