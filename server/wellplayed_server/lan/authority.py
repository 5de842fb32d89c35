"""A certificate authority of the user's own, which can vouch only for local names."""

import os
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from wellplayed_server.lan.names import LOCAL_DOMAINS, LOOPBACK, PRIVATE_NETWORKS, Names

AUTHORITY_LIFE = timedelta(days=3650)
SERVER_LIFE = timedelta(days=397)
RENEWAL_MARGIN = timedelta(days=30)
CLOCK_SLACK = timedelta(days=1)  # A phone's clock may be behind.

Key = ec.EllipticCurvePrivateKey


class Authority:
    def __init__(self, folder: Path, host: str, now: datetime) -> None:
        """Open the authority kept in `folder`, making one if none is there or it is expiring."""
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._server_file, file = folder / "server.pem", folder / "authority.pem"
        try:
            found = _read(file) if file.exists() else None
        except ValueError:
            # Not replaced unasked: every phone would have to be taught to trust the new one.
            raise OSError(
                f"{file} is damaged. Restore it, or delete it and trust the new one on each phone."
            ) from None
        if found is None or _expiring(found[1], now):
            found = _new_authority(host, now)
            _write_privately(file, *found)
        self._key, self.certificate = found

    @property
    def fingerprint(self) -> str:
        return self.certificate.fingerprint(hashes.SHA256()).hex(" ").upper()

    def server_file(self, names: Names, now: datetime) -> Path:
        """The server's key and certificate, renewed if they are expiring or the names changed."""
        subjects = x509.SubjectAlternativeName(
            [x509.DNSName(name) for name in (names.host, "localhost")]
            + [x509.IPAddress(address) for address in (*names.addresses, LOOPBACK[1])]
        )
        if not self._server_is_current(subjects, now):
            key = ec.generate_private_key(ec.SECP256R1())
            issuer = x509.AuthorityKeyIdentifier.from_issuer_public_key(self._key.public_key())
            certificate = (
                _draft(_name("Well Played server"), key, now, SERVER_LIFE, signs_others=False)
                .issuer_name(self.certificate.subject)
                .add_extension(issuer, critical=False)
                .add_extension(subjects, critical=False)
                .sign(self._key, hashes.SHA256())
            )
            _write_privately(self._server_file, key, certificate)
        return self._server_file

    def _server_is_current(self, subjects: x509.SubjectAlternativeName, now: datetime) -> bool:
        try:
            _, certificate = _read(self._server_file)
        except (FileNotFoundError, ValueError):
            return False
        extensions = [extension.value for extension in certificate.extensions]
        return (
            x509.AuthorityKeyIdentifier.from_issuer_public_key(self._key.public_key()) in extensions
            and subjects in extensions
            and certificate.not_valid_before_utc <= now
            and not _expiring(certificate, now)
        )


def _expiring(certificate: x509.Certificate, now: datetime) -> bool:
    return now > certificate.not_valid_after_utc - RENEWAL_MARGIN


def _new_authority(host: str, now: datetime) -> tuple[Key, x509.Certificate]:
    key, name = ec.generate_private_key(ec.SECP256R1()), _name(f"Well Played on {host}"[:64])
    permitted: list[x509.GeneralName] = [x509.DNSName(domain) for domain in LOCAL_DOMAINS]
    permitted += [x509.IPAddress(network) for network in (*PRIVATE_NETWORKS, LOOPBACK)]
    certificate = (
        _draft(name, key, now, AUTHORITY_LIFE, signs_others=True)
        .issuer_name(name)
        .add_extension(x509.NameConstraints(permitted, None), critical=True)
        .sign(key, hashes.SHA256())
    )
    return key, certificate


def _name(common_name: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, common_name)])


def _draft(
    subject: x509.Name, key: Key, now: datetime, life: timedelta, *, signs_others: bool
) -> x509.CertificateBuilder:
    usage = x509.KeyUsage(
        digital_signature=not signs_others,
        key_cert_sign=signs_others,
        crl_sign=signs_others,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        encipher_only=False,
        decipher_only=False,
    )
    return (
        x509.CertificateBuilder()
        .subject_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - CLOCK_SLACK)
        .not_valid_after(now - CLOCK_SLACK + life)
        .add_extension(x509.BasicConstraints(signs_others, 0 if signs_others else None), True)
        .add_extension(usage, critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
    )


def _read(file: Path) -> tuple[Key, x509.Certificate]:
    text = file.read_bytes()
    key = serialization.load_pem_private_key(text, password=None)
    if not isinstance(key, Key):
        raise ValueError("not an elliptic-curve key")
    return key, x509.load_pem_x509_certificate(text)


def _write_privately(file: Path, key: Key, certificate: x509.Certificate) -> None:
    """A key and its certificate share one file, so that a crash cannot leave a mismatched pair."""
    pem, layout = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    descriptor, draft = tempfile.mkstemp(dir=file.parent)  # Readable by this user alone.
    with os.fdopen(descriptor, "wb") as output:
        output.write(key.private_bytes(pem, layout, serialization.NoEncryption()))
        output.write(certificate.public_bytes(pem))
    Path(draft).replace(file)
