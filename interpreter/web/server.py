"""Listens on an address, and runs the app until Ctrl-C."""

import mimetypes
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import ifaddr
import uvicorn

from ..saves.disk import data_folder
from .app import build_app
from .lobby import Lobby
from .shelf import Shelf

_CONNECTIONS = 1_000


def _own_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the one that a home network most likely uses first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    addresses = [ip for ip in found if isinstance(ip, str)]
    return sorted(
        addresses,
        key=lambda ip: (ip.startswith(("127.", "169.254.")), not ip.startswith("192.168.")),
    )


class _Server(uvicorn.Server):
    lobby: Lobby

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Browsers that are waiting for news would otherwise hold the server open."""
        for table in self.lobby.tables.values():
            table.closed = True
            table.wake()
        await super().shutdown(sockets)
        self.lobby.thinkers.stop()


class Listener:
    def __init__(self, host: str, port: int) -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.socket = socket.create_server((host, port), family=family)
        # Without this, each answer waits some 40 ms for the peer's delayed acknowledgement.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        bound, self.port = self.socket.getsockname()[:2]
        self.local_only = ip_address(bound).is_loopback
        names = [f"[{host}]" if ":" in host else host.lower()]
        if ip_address(bound).is_unspecified:
            own_name = socket.gethostname().lower()
            names = [*_own_addresses(), own_name, f"{own_name}.local"]
        self.hosts = {*names, "localhost", "127.0.0.1", "[::1]"}
        self.address = f"http://{names[0]}:{self.port}"

    def serve(
        self, shelf: Shelf, folder: Path | None, pause: float, say: Callable[[str], None]
    ) -> None:
        mimetypes.add_type("text/javascript", ".js")  # some Windows registries say text/plain
        lobby = Lobby(folder or data_folder() / "tables" / str(self.port), pause)
        app = build_app(lobby, shelf, self.address, self.hosts, self.local_only)
        # No access log: the addresses in it would be the seats' secrets.
        config = uvicorn.Config(
            app,
            log_level="error",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            limit_concurrency=_CONNECTIONS,
            timeout_graceful_shutdown=2,
        )
        say(f"Open this link, and keep it to yourself: {self.address}/host/{lobby.host_key}/")
        if self.local_only:
            say("Only this computer can join. For friends on your network, add --host 0.0.0.0.")
        say(f"Tables are kept in {lobby.folder}. Ctrl-C stops the server.")
        server = _Server(config)
        server.lobby = lobby
        with suppress(KeyboardInterrupt):
            server.run([self.socket])
