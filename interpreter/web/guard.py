"""Turns away requests that come from elsewhere or are too large, and reads those that pass."""

import json
from collections.abc import Collection
from typing import Any, TypeVar

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

T = TypeVar("T")
REQUEST_BYTES = 200_000
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    # A seat's secret is in its address, so that must not travel with a link.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    """Checking Host stops DNS rebinding, and checking Origin stops other sites' pages."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self.app, self.hosts = app, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    sent.setdefault(name, value)
            await send(message)

        app = self.app
        if refusal := self._refusal(Headers(scope=scope)):
            is_socket = scope["type"] == "websocket"
            app = WebSocketClose() if is_socket else JSONResponse({"error": refusal}, 403)
        await app(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers) -> str:
        host = headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        if (name if port.isdigit() else host) not in self.hosts:
            return "This server does not go by that name."
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return "Requests from other sites are refused."
        return ""


class Fields:
    """A request's JSON object, whose fields are checked as they are read."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data

    @classmethod
    async def read(cls, request: Request) -> "Fields":
        body = b""
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > REQUEST_BYTES:
                    raise HTTPException(413, f"A request may be at most {REQUEST_BYTES:,} bytes.")
            data = json.loads(body)
            json.dumps(data, ensure_ascii=False).encode()  # refuses half a surrogate pair
        except (ValueError, RecursionError, ClientDisconnect):
            data = None
        if not isinstance(data, dict):
            raise HTTPException(400, "The request must be a JSON object.")
        return cls(data)

    def get(self, name: str, default: T) -> T:
        value = self._data.get(name, default)
        if not isinstance(value, type(default)):
            raise HTTPException(400, f"'{name}' is not the right kind of value.")
        return value

    def items(self, name: str, kind: type[T]) -> list[T]:
        values: list[Any] = self.get(name, [])
        if len(values) > 200 or any(type(value) is not kind for value in values):
            raise HTTPException(400, f"'{name}' is not the right kind of list.")
        return values
