"""The Flask application."""

from flask import Flask

from wellplayed_pwa.site import build_site
from wellplayed_server.offer import Offer
from wellplayed_server.site import site_blueprint
from wellplayed_server.voice_model import PhoneModel


def create_app(*, model: PhoneModel | None = None) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.register_blueprint(site_blueprint(build_site(), Offer(rooms=True, model=model)))
    return app
