"""The local certificate authority, judged by OpenSSL in real handshakes."""

import ssl
import stat
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding

from wellplayed_server.lan.names import Names, dot_local
from wellplayed_server.lan.network import Lan

GYM = Names("gym.local", (IPv4Address("192.168.1.20"),))


def shake_hands(lan, name):
    """Connect in memory as a phone that trusts the authority, and return what it was shown."""
    server_context = lan.tls()
    phone = ssl.create_default_context(cadata=lan.authority.certificate.public_bytes(Encoding.DER))
    phone.verify_flags |= ssl.VERIFY_X509_STRICT
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    client = phone.wrap_bio(down, up, server_hostname=name)
    server = server_context.wrap_bio(up, down, server_side=True)
    for end in (client, server, client):
        with suppress(ssl.SSLWantReadError):
            end.do_handshake()
    return x509.load_der_x509_certificate(client.getpeercert(binary_form=True))


@pytest.mark.parametrize("name", ["gym.local", "192.168.1.20", "localhost", "127.0.0.1"])
def test_a_phone_that_trusts_the_authority_trusts_the_server_by_each_name(tmp_path, name):
    shown = shake_hands(Lan(tmp_path, lambda: GYM), name)
    assert shown.not_valid_after_utc - shown.not_valid_before_utc < timedelta(days=398)


@pytest.mark.parametrize(
    "names",
    [
        Names("bank.example", ()),
        Names("gym.notlocal", ()),
        Names("gym.local", (IPv4Address("203.0.113.9"),)),
    ],
)
def test_the_authority_cannot_vouch_for_the_internet(tmp_path, names):
    with pytest.raises(ssl.SSLCertVerificationError, match="permitted subtree"):
        shake_hands(Lan(tmp_path, lambda: names), names.host)


def test_the_keys_are_private_to_the_user(tmp_path):
    Lan(tmp_path / "lan", lambda: GYM)
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in tmp_path.rglob("*")}
    assert modes == {"lan": 0o700, "authority.pem": 0o600, "server.pem": 0o600}


def test_a_restart_keeps_both_certificates(tmp_path):
    first, second = (shake_hands(Lan(tmp_path, lambda: GYM), "gym.local") for _ in range(2))
    assert first == second


@pytest.mark.parametrize(("days", "renewed"), [(300, False), (380, True), (900, True)])
def test_a_running_server_renews_its_certificate_under_the_same_authority(tmp_path, days, renewed):
    today = datetime.now(UTC)
    clock = [today - timedelta(days)]
    lan = Lan(tmp_path, lambda: GYM, lambda: clock[0])
    trusted = lan.authority.certificate
    clock[0] = today
    shown = shake_hands(lan, "gym.local")
    assert (today - shown.not_valid_before_utc < timedelta(days=2)) == renewed
    assert lan.authority.certificate == trusted


def test_a_new_address_gets_a_new_certificate(tmp_path):
    names, clock = [GYM], [datetime.now(UTC)]
    lan = Lan(tmp_path, lambda: names[0], lambda: clock[0])
    with pytest.raises(ssl.SSLCertVerificationError, match="mismatch"):
        shake_hands(lan, "10.0.0.5")
    names[0] = Names("gym.local", (IPv4Address("10.0.0.5"),))
    clock[0] += timedelta(minutes=2)
    shake_hands(lan, "10.0.0.5").verify_directly_issued_by(lan.authority.certificate)


@pytest.mark.parametrize("loss", ["damaged server", "deleted authority", "expired authority"])
def test_what_can_be_made_again_is(tmp_path, loss):
    age = timedelta(days=3700 if loss == "expired authority" else 0)
    Lan(tmp_path, lambda: GYM, lambda: datetime.now(UTC) - age)
    if loss == "damaged server":
        (tmp_path / "server.pem").write_text("?")
    if loss == "deleted authority":
        (tmp_path / "authority.pem").unlink()
    lan = Lan(tmp_path, lambda: GYM)
    shake_hands(lan, "gym.local").verify_directly_issued_by(lan.authority.certificate)


def test_a_damaged_authority_is_reported_and_kept(tmp_path):
    (tmp_path / "authority.pem").write_text("?")
    with pytest.raises(OSError, match=r"authority\.pem is damaged"):
        Lan(tmp_path, lambda: GYM)
    assert (tmp_path / "authority.pem").read_text() == "?"


@pytest.mark.parametrize(
    ("hostname", "name"),
    [
        ("Sams-MacBook.local", "sams-macbook.local"),
        ("desk.office.example", "desk.local"),
        ("FRONT_DESK", "front-desk.local"),
        ("李", "computer.local"),
    ],
)
def test_any_host_name_makes_a_valid_local_name(hostname, name):
    assert dot_local(hostname) == name
