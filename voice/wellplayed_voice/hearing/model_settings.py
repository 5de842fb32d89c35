"""Added to the model's own configuration files, for the phone and for native Vosk alike."""

# A change here changes the model's address, so that every phone is offered its download again.
MODEL_SETTINGS = {
    # Vosk brings a microphone's rate down to the model's by itself, but up only if it is told to.
    "conf/mfcc.conf": {"allow-upsample": "true"},
    "conf/model.conf": {
        # A grammar always makes silence its likeliest entry. Unless the sound outweighs that, a
        # word in noise is heard as nothing at all.
        "acoustic-scale": "1.3",
        "beam": "14",
        # With more rivals kept, a confidence shows more of the model's doubt.
        "lattice-beam": "8",
        # Seconds of silence that end an utterance: a likely one, a possible one, and any other.
        "endpoint.rule2.min-trailing-silence": "0.35",
        "endpoint.rule3.min-trailing-silence": "0.45",
        "endpoint.rule4.min-trailing-silence": "0.6",
    },
}
