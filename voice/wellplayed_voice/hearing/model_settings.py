"""Added to the model's own configuration files, for the phone and for native Vosk alike."""

# A change here changes the model's address, so that every phone is offered its download again.
MODEL_SETTINGS = {
    # Vosk brings a microphone's rate down to the model's by itself, but up only if it is told to.
    "conf/mfcc.conf": {"allow-upsample": "true"},
    "conf/model.conf": {
        # The grammar counts for more than usual, so a word in noise is heard as an awaited one.
        "acoustic-scale": "0.8",
        "beam": "10",
        "max-active": "1200",
        # With more rivals kept, a confidence shows more of the model's doubt.
        "lattice-beam": "4",
        # Seconds of silence that end an utterance: a likely one, a possible one, and any other.
        "endpoint.rule2.min-trailing-silence": "0.35",
        "endpoint.rule3.min-trailing-silence": "0.45",
        "endpoint.rule4.min-trailing-silence": "0.6",
    },
}
