"""Serves the built site, compressed, with the headers that the app is written for."""

import contextlib
import gzip
import hashlib
import uuid

import platformdirs
from flask import Blueprint, Response, abort, jsonify, request, send_file

from wellplayed_pwa.site import Site, headers_for
from wellplayed_server.site_config import SiteConfig

_SECURITY_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer"}
_FOREVER = "public, max-age=31536000, immutable"
_WORTH_CACHING = 1_000_000
"""Bytes. Only third-party files are this large, so the cache does not grow with each edit."""


def site_blueprint(site: Site, config: SiteConfig) -> Blueprint:
    blueprint = Blueprint("site", __name__)
    digests = {path: hashlib.sha256(content).hexdigest() for path, content in site.files.items()}
    gzipped = {path: _gzipped(content, digests[path]) for path, content in site.files.items()}

    def file() -> Response:
        path = request.path.removeprefix("/") or "index.html"
        compress = bool(request.accept_encodings["gzip"])
        response = Response((gzipped if compress else site.files)[path], headers=headers_for(path))
        if compress:
            response.content_encoding = "gzip"
        response.vary.add("Accept-Encoding")
        response.set_etag(digests[path], weak=True)
        response.headers["Cache-Control"] = _FOREVER if path.startswith(site.build) else "no-cache"
        response.make_conditional(request)
        return response

    for path in ("", *site.files):
        blueprint.add_url_rule(f"/{path}", view_func=file)

    @blueprint.get("/site.json")
    def describe() -> Response:
        response = jsonify(config.describe(site.build))
        response.cache_control.no_cache = True
        return response

    @blueprint.get("/voice/<name>")
    def model(name: str) -> Response:
        path = config.files().get(f"voice/{name}") or abort(404)
        return send_file(path.absolute(), "application/octet-stream")

    @blueprint.after_app_request
    def protect(response: Response) -> Response:
        response.headers.update(_SECURITY_HEADERS)
        return response

    return blueprint


def _gzipped(content: bytes, digest: str) -> bytes:
    """Compressing Pyodide takes seconds, so large results are kept on disk by content."""
    if len(content) < _WORTH_CACHING:
        return gzip.compress(content, mtime=0)
    cached = platformdirs.user_cache_path("wellplayed") / "gzip" / digest
    with contextlib.suppress(OSError):
        return cached.read_bytes()
    result = gzip.compress(content, mtime=0)
    with contextlib.suppress(OSError):
        cached.parent.mkdir(parents=True, exist_ok=True)
        partial = cached.with_name(uuid.uuid4().hex)
        partial.write_bytes(result)
        partial.replace(cached)
    return result
