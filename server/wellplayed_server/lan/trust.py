"""The plain-HTTP page that a phone meets first: trust this computer, or play by touch."""

import re
from urllib.parse import urlencode

from cryptography.hazmat.primitives.serialization import Encoding
from flask import Blueprint, Response, render_template, request, url_for

from wellplayed_server.lan.network import Lan

POLICY = "default-src 'self'; frame-ancestors 'none'"
SKIPPED_COOKIE = "plays_by_touch"
SKIPPED_SECONDS = 12 * 3600


def trust_blueprint(lan: Lan, build: str) -> Blueprint:
    blueprint = Blueprint("trust", __name__, template_folder="templates", url_prefix="/trust")

    @blueprint.before_app_request
    def greet_newcomers() -> Response | None:
        secure = request.is_secure or _is_loopback()  # Browsers trust localhost as it is.
        if request.path == "/" and not secure and SKIPPED_COOKIE not in request.cookies:
            return page()
        return None

    @blueprint.get("")
    def page() -> Response:
        port, path = _port(), _with_query("/")
        html = render_template(
            "trust.html",
            build=build,
            by_name=f"https://{lan.names.host}:{port}{path}",
            by_address=[f"https://{address}:{port}{path}" for address in lan.names.addresses],
            by_touch=_with_query(url_for("trust.skip")),
        )
        return Response(
            html, headers={"Content-Security-Policy": POLICY, "Cache-Control": "no-store"}
        )

    @blueprint.get("/skip")
    def skip() -> Response:
        """Remembered, so that a reload in mid-game does not bring this page back."""
        response = Response(status=303, headers={"Location": _with_query("/")})
        response.set_cookie(SKIPPED_COOKIE, "yes", SKIPPED_SECONDS, httponly=True, samesite="Lax")
        return response

    @blueprint.get("/well-played.crt")
    def certificate() -> Response:
        # Not an attachment: Safari offers to install a certificate only if it is shown one.
        der = lan.authority.certificate.public_bytes(Encoding.DER)
        return Response(der, mimetype="application/x-x509-ca-cert")

    return blueprint


def invitation(lan: Lan) -> str:
    """The trust page, by whichever name has been seen to work from a phone."""
    return lan.invitation(_port()) if _is_loopback() else f"http://{request.host}/"


def _with_query(path: str) -> str:
    """An invitation's room code is in the query, and must survive either choice."""
    return f"{path}?{urlencode(request.args)}" if request.args else path


def _is_loopback() -> bool:
    return re.fullmatch(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", request.host) is not None


def _port() -> int:
    return int(request.environ["SERVER_PORT"])
