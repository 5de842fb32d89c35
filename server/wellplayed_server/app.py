"""The Flask application."""

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from wellplayed_pwa.site import build_site
from wellplayed_server.lan.network import Lan
from wellplayed_server.lan.trust import invitation, trust_blueprint
from wellplayed_server.rooms import RoomService, rooms_blueprint
from wellplayed_server.site import site_blueprint
from wellplayed_server.site_config import SiteConfig
from wellplayed_server.voice_model import PhoneModel


def create_app(
    rooms: RoomService, *, model: PhoneModel | None = None, lan: Lan | None = None, proxies: int = 0
) -> Flask:
    app, site = Flask(__name__, static_folder=None), build_site()
    app.register_blueprint(site_blueprint(site, SiteConfig(rooms=True, model=model)))
    app.register_blueprint(rooms_blueprint(rooms, lambda: invitation(lan) if lan else None))
    if lan:
        app.register_blueprint(trust_blueprint(lan, site.build))
    if proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies)  # type: ignore[method-assign]
    return app
