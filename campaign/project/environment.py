"""What the settings read from the machine."""

import contextlib
import hashlib
import os
import secrets
import socket
import tempfile
from importlib import metadata
from ipaddress import IPv4Address, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import django
import django_htmx
import ifaddr
import platformdirs
from django.core.exceptions import ImproperlyConfigured

WORKERS = 8  # threads that serve pages


def shipped_folder(name: str) -> Path:
    """A wheel carries `templates` and `static` beside this file; a checkout has them at its top."""
    here = Path(__file__).resolve().parent
    return here / name if (here / name).is_dir() else here.parent.parent / name


def version() -> str:
    """Blank in a checkout that has not been installed."""
    try:
        return metadata.version("naus")
    except metadata.PackageNotFoundError:
        return ""


def data_dir() -> Path:
    folder = Path(os.environ.get("NAUS_DATA_DIR") or platformdirs.user_data_dir("naus", appauthor=False))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"Can't make the folder {folder}: {error.strerror}. Set NAUS_DATA_DIR.") from None
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # Written whole and then moved, so that no other process can read half a key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        with contextlib.suppress(FileExistsError):
            Path(draft.name).rename(path)
    return path.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL", "").strip()
    if url and not url.startswith(("postgres://", "postgresql://", "sqlite://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://. Leave it unset to use SQLite.")
    try:
        given: dict[str, Any] = dict(dj_database_url.parse(url)) if url else {}
    except ValueError:
        raise ImproperlyConfigured("DATABASE_URL must read postgres://USER:PASSWORD@HOST:PORT/NAME.") from None
    if url.startswith("postgres"):
        if not (given.get("NAME") or given.get("OPTIONS", {}).get("service")):
            raise ImproperlyConfigured("DATABASE_URL names no database. Add its name at the end, as in …:5432/naus.")
        pool = {"min_size": 1, "max_size": WORKERS + 4, "timeout": 10}  # the live threads take theirs too
        return {**given, "CONN_HEALTH_CHECKS": True, "OPTIONS": {"pool": pool, **given.get("OPTIONS", {})}}
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "naus.sqlite3" if given.get("NAME", ":memory:") == ":memory:" else given["NAME"],
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Without IMMEDIATE, two writers that have both read fail at once instead of queueing.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def public_url() -> str:
    url = os.environ.get("NAUS_PUBLIC_URL", "").strip().rstrip("/")
    parts = urlsplit(url)
    if url and not (parts.scheme in ("http", "https") and parts.hostname and not parts.path):
        raise ImproperlyConfigured(f"NAUS_PUBLIC_URL must look like https://naus.example.org, not {url}.")
    return url


def trusted_proxies() -> list[str]:
    named = os.environ.get("NAUS_TRUSTED_PROXIES", "").replace(",", " ").split() or ["127.0.0.1", "::1"]
    try:
        return [each for each in named if ip_network(each)]
    except ValueError as error:
        raise ImproperlyConfigured(f"NAUS_TRUSTED_PROXIES takes addresses or networks: {error}.") from None


def lan_addresses() -> list[str]:
    """This machine's addresses, with the likeliest home network first."""
    found = {IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), address.startswith("172."), address))


def lan_hosts() -> list[str]:
    name = socket.gethostname().lower()
    return [*lan_addresses(), name, f"{name.removesuffix('.local')}.local"]


def static_version(folder: Path) -> str:
    """Changes whenever a static file does, so that browsers may keep them for good."""
    digest = hashlib.sha256(f"{django.__version__} {Path(django_htmx.__file__).stat().st_mtime}".encode())
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]
