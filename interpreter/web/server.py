"""Listens on an address, and runs the app until Ctrl-C."""

import gc
import mimetypes
import signal
import socket
from collections.abc import Callable
from contextlib import ExitStack, suppress
from ipaddress import ip_address
from pathlib import Path

import ifaddr
import uvicorn

from ..session.lobby import Lobby
from ..session.saves.atomic import locked
from ..session.saves.disk import data_folder
from ..session.table import Pace
from .app import build_app
from .guard import REQUEST_BYTES
from .host.game_list import GameList
from .workshop.state import Workshop

_CONNECTIONS = 1_000
# RFC 5737 keeps this address for examples, so no network has a route of its own to it.
_NOWHERE = "203.0.113.1", 9
_UNREACHABLE = ("127.", "169.254.", "[")
# A full garbage collection stops every table for up to half a second, so it is made 30 times rarer.
_GC_THRESHOLDS = 700, 10, 300


class FolderInUse(Exception):
    """The message says what to do."""


def _default_routes_address() -> str:
    """Unlike those of virtual adapters, it is on the real network. Empty if there is no route."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_NOWHERE)  # for UDP this only picks a route, and sends nothing
        return str(probe.getsockname()[0])
    return ""


def _own_addresses(ipv4: bool, ipv6: bool) -> list[str]:
    """As a link writes them, with the one that a phone is most likely to reach first."""
    routed = _default_routes_address()
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    addresses = [ip for ip in found if ipv4 and isinstance(ip, str)]
    addresses += [f"[{ip[0]}]" for ip in found if ipv6 and not isinstance(ip, str)]

    def order(address: str) -> tuple[bool, ...]:
        link_local = address.startswith(("169.254.", "[fe80:"))
        loopback = address.startswith(("127.", "[::1]"))
        is_of_a_home = address.startswith("192.168.")
        return address != routed, link_local, loopback, address.startswith("["), not is_of_a_home

    return sorted(addresses, key=order)


class _Server(uvicorn.Server):
    lobby: Lobby
    workshop: Workshop

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Browsers that are waiting for news would otherwise hold the server open."""
        for table in self.lobby.tables.values():
            table.closed = True
            table.wake()
        await super().shutdown(sockets)
        await self.lobby.save_all()
        self.lobby.workers.stop()
        self.workshop.stop()


class Listener:
    def __init__(self, host: str, port: int) -> None:
        host = host.removeprefix("[").removesuffix("]")
        ipv6 = ":" in host
        # '::' means every address, and would otherwise leave out those of IPv4.
        both = ipv6 and not host.strip("0:") and socket.has_dualstack_ipv6()
        family = socket.AF_INET6 if ipv6 else socket.AF_INET
        self.socket = socket.create_server((host, port), family=family, dualstack_ipv6=both)
        # Without this, each answer waits some 40 ms for the peer's delayed acknowledgement.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        bound, self.port = self.socket.getsockname()[:2]
        self.local_only = ip_address(bound).is_loopback
        names = [f"[{bound}]" if ipv6 else host.lower()]
        others = []
        if ip_address(bound).is_unspecified:
            own_name, own = socket.gethostname().lower(), _own_addresses(both or not ipv6, ipv6)
            names = [*own, own_name, f"{own_name}.local"]
            others = [name for name in own[1:] if not name.startswith(_UNREACHABLE)]
        self.other_addresses = [f"http://{name}:{self.port}" for name in others]
        self.hosts = {*names, "localhost", "127.0.0.1", "[::1]"}
        self.address = f"http://{names[0]}:{self.port}"

    def serve(
        self, games: GameList, folder: Path | None, pace: Pace, say: Callable[[str], None]
    ) -> None:
        folder = folder or data_folder() / "tables" / str(self.port)
        folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as held:
            held.enter_context(self.socket)
            try:
                held.enter_context(locked(folder / ".server.lock"))
            except BlockingIOError:
                raise FolderInUse(
                    f"another cardrules server keeps its tables in {folder}. "
                    "Use that server, stop it, or give this one another --folder."
                ) from None
            self._run(Lobby(folder, pace), games, say)

    def server(self, lobby: Lobby, workshop: Workshop, games: GameList) -> uvicorn.Server:
        """One that is ready to run on `socket`."""
        mimetypes.add_type("text/javascript", ".js")  # some Windows registries say text/plain
        app = build_app(lobby, games, workshop, self.address, self.hosts, self.local_only)
        # No access log: the addresses in it would be the seats' secrets.
        config = uvicorn.Config(
            app,
            log_level="error",
            access_log=False,
            lifespan="off",
            ws="websockets-sansio",
            ws_max_size=REQUEST_BYTES,
            proxy_headers=False,
            limit_concurrency=_CONNECTIONS,
            timeout_graceful_shutdown=2,
        )
        server = _Server(config)
        server.lobby, server.workshop = lobby, workshop
        return server

    def _run(self, lobby: Lobby, games: GameList, say: Callable[[str], None]) -> None:
        gc.set_threshold(*_GC_THRESHOLDS)
        server = self.server(lobby, Workshop(lobby.folder), games)
        say(f"Open this link, and keep it to yourself: {self.address}/host/{lobby.host_key}/")
        for address in self.other_addresses:
            say(f"If phones cannot reach that, open this instead: {address}/host/{lobby.host_key}/")
        if self.local_only:
            say("Only this computer can join. For friends on your network, add --host 0.0.0.0.")
        say(f"Tables are kept in {lobby.folder}. Ctrl-C stops the server.")
        # Closing the window stops it in good order too, unless it was started to outlive that.
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
            signal.signal(signal.SIGHUP, server.handle_exit)
        with suppress(KeyboardInterrupt):
            server.run([self.socket])
