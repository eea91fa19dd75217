"""Where the server listens, the names that it answers to, and the address for phones."""

import errno
import socket
from dataclasses import dataclass
from functools import cached_property
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

import ifaddr

from support.errors import UpcardError

# Wi-Fi routers hand out the first kind; containers and VPNs mostly take the others.
_LIKELIEST_FIRST = ("192.168.", "10.")


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    public_url: str | None = None  # as `checked_public_url` gives it

    @property
    def this_machine_only(self) -> bool:
        return self.public_url is None and _is_loopback(self.host)

    @property
    def own_url(self) -> str:
        """For a browser on this machine."""
        return self.public_url or self._url("127.0.0.1" if self._everywhere else self.host)

    def room_urls(self) -> list[str]:
        """For other devices, the likeliest first."""
        if self.public_url or not self._everywhere:
            return [self.own_url]
        return [self._url(one) for one in network_addresses()] or [self.own_url]

    def room_url(self, asked_as: str) -> str:
        """`asked_as` is the Host of the instructor's request, which is known to work."""
        if self.public_url is None and not _is_loopback(_host_name(asked_as)):
            return f"http://{asked_as}"
        return self.room_urls()[0]

    def answers_to(self, host_header: str) -> bool:
        """A stranger's site can point a name of its own at this server, but not a bare address."""
        name = _host_name(host_header)
        return name in self._names or _ip(name) is not None

    @cached_property
    def _names(self) -> set[str]:
        machine = socket.gethostname().lower()
        public = urlsplit(self.public_url or "").hostname or "localhost"
        return {"localhost", self.host.lower(), machine, f"{machine.split('.')[0]}.local", public}

    @property
    def _everywhere(self) -> bool:
        address = _ip(self.host)
        return address is not None and address.is_unspecified

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


def checked_public_url(text: str) -> str:
    """As a browser would write it in an Origin header."""
    try:
        url = urlsplit(text.strip().lower())
        whole_site = url.path in ("", "/") and not (url.query or url.fragment or url.username)
        if url.scheme in ("http", "https") and url.hostname and whole_site:
            usual_port = ":443" if url.scheme == "https" else ":80"
            host = url.netloc.removesuffix(usual_port) if url.port else url.netloc
            return f"{url.scheme}://{host.encode('idna').decode()}"
    except ValueError:
        pass
    raise UpcardError(
        f"--public-url: expected an address with no path, such as https://school.example,"
        f" found {text!r}"
    )


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise UpcardError(
                f"port {port} is in use; stop what uses it, or choose another with --port"
            ) from None
        cause = "no such address on this machine"
        if isinstance(error, OSError) and error.strerror and number and number > 0:
            # On Windows, `os.strerror` does not know the numbers of sockets' errors.
            cause = error.strerror.partition(" (while attempting")[0]
        raise UpcardError(f"cannot listen on {host}, port {port}: {cause}") from None
    # Connections inherit this. Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def network_addresses() -> list[str]:
    """This machine's own, read from its network adapters."""
    found = (one.ip for adapter in ifaddr.get_adapters() for one in adapter.ips)
    addresses = (IPv4Address(one) for one in found if isinstance(one, str))
    usable = [str(one) for one in addresses if not (one.is_loopback or one.is_link_local)]
    return sorted(usable, key=lambda one: [not one.startswith(kind) for kind in _LIKELIEST_FIRST])


def _host_name(host_header: str) -> str:
    try:
        url = urlsplit(f"//{host_header}")
        plain = url.netloc == host_header and "@" not in host_header and url.port != 0
    except ValueError:
        return ""
    return (url.hostname or "") if plain else ""


def _ip(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    address = _ip(name)
    return address.is_loopback if address else name.lower() == "localhost"
