"""The plain-HTTP page that a phone meets first: trust this computer, or play by touch."""

import re
from urllib.parse import urlencode

from cryptography.hazmat.primitives.serialization import Encoding
from flask import Blueprint, Response, render_template, request

from wellplayed_server.lan.network import Lan

POLICY = "default-src 'none'; style-src 'self'; img-src data:; frame-ancestors 'none'"
BY_TOUCH = "touch"


def trust_blueprint(lan: Lan) -> Blueprint:
    blueprint = Blueprint(
        "trust", __name__, template_folder="templates", static_folder="static", url_prefix="/trust"
    )

    @blueprint.before_app_request
    def greet_newcomers() -> Response | None:
        secure = request.is_secure or _is_loopback()  # Browsers trust localhost as it is.
        if request.path == "/" and not secure and BY_TOUCH not in request.args:
            return page()
        return None

    @blueprint.get("")
    def page() -> Response:
        # An invitation's room code is in the query, and must survive either choice.
        query = request.args.to_dict()
        path = f"/?{urlencode(query)}" if query else "/"
        port = _port()
        html = render_template(
            "trust.html",
            by_name=f"https://{lan.names.host}:{port}{path}",
            by_address=[f"https://{address}:{port}{path}" for address in lan.names.addresses],
            by_touch=f"/?{urlencode(query | {BY_TOUCH: '1'})}",
            authority=lan.authority,
        )
        return Response(
            html, headers={"Content-Security-Policy": POLICY, "Cache-Control": "no-store"}
        )

    @blueprint.get("/well-played.crt")
    def certificate() -> Response:
        # Not an attachment: Safari offers to install a certificate only if it is shown one.
        der = lan.authority.certificate.public_bytes(Encoding.DER)
        return Response(der, mimetype="application/x-x509-ca-cert")

    return blueprint


def invitation(lan: Lan) -> str:
    """The trust page, by whichever name has been seen to work from a phone."""
    return lan.invitation(_port()) if _is_loopback() else f"http://{request.host}/"


def _is_loopback() -> bool:
    return re.fullmatch(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", request.host) is not None


def _port() -> int:
    return int(request.environ["SERVER_PORT"])
