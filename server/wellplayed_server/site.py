"""Serves the built site, compressed, with the headers that the app is written for."""

import functools
import gzip
import hashlib
from typing import Any

import gevent
from flask import Blueprint, Response, abort, jsonify, request, send_file

from wellplayed_pwa.site import Site, headers_for
from wellplayed_server.voice_model import PhoneModel

_SECURITY_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer"}
_FOREVER = "public, max-age=31536000, immutable"


def site_json(site: Site, model: PhoneModel | None, *, rooms: bool) -> dict[str, Any]:
    """What one host adds to a build. It is no part of the build, so a change forces no update."""
    voice_model = model and {
        "url": f"voice/{model.archive.name}",
        "words": f"voice/{model.words.name}",
        "bytes": model.archive.stat().st_size,
    }
    return {"build": site.build, "rooms": rooms, "voice_model": voice_model}


def site_blueprint(site: Site, model: PhoneModel | None) -> Blueprint:
    blueprint = Blueprint("site", __name__)
    digests = {path: hashlib.sha256(content).hexdigest() for path, content in site.files.items()}

    @functools.cache
    def gzipped(path: str) -> Any:
        """A future. Compressing Pyodide takes long enough to be felt in every room."""
        return gevent.get_hub().threadpool.spawn(gzip.compress, site.files[path], 6, mtime=0)

    def file() -> Response:
        path = request.path.removeprefix("/") or "index.html"
        response = Response(site.files[path], headers=headers_for(path))
        if request.accept_encodings["gzip"]:
            response.data, response.content_encoding = gzipped(path).get(), "gzip"
        response.vary.add("Accept-Encoding")
        response.set_etag(digests[path], weak=True)
        response.headers["Cache-Control"] = _FOREVER if path.startswith(site.build) else "no-cache"
        response.make_conditional(request)
        return response

    for path in ("", *site.files):
        blueprint.add_url_rule(f"/{path}", view_func=file)

    @blueprint.get("/site.json")
    def describe() -> Response:
        response = jsonify(site_json(site, model, rooms=True))
        response.cache_control.no_cache = True
        return response

    @blueprint.get("/voice/<name>")
    def voice(name: str) -> Response:
        paths = (model.archive, model.words) if model else ()
        path = next((each for each in paths if each.name == name), None) or abort(404)
        return send_file(path.absolute(), "application/octet-stream")

    @blueprint.after_app_request
    def protect(response: Response) -> Response:
        response.headers.extend(_SECURITY_HEADERS)
        return response

    return blueprint
