"""Who may ask, and what a browser may do with the answer."""

import re
import secrets
from collections.abc import Awaitable, Callable, Container
from typing import Annotated

from fastapi import Depends, HTTPException
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
BROWSER_RULES = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
Credentials = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


class Guard:
    """Refuses other hosts' names, which a web page can point at loopback, and adds the browser's rules."""

    def __init__(self, app: ASGIApp, hosts: Container[str] | None) -> None:
        self.app = app
        self.hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_rules(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(BROWSER_RULES)
            await send(message)

        answer = self.app
        if scope["type"] == "http" and self.hosts is not None and _host(scope) not in self.hosts:
            detail = "this server answers only as localhost; to use another name, start it with a token"
            answer = JSONResponse({"detail": detail}, status_code=400)
        await answer(scope, receive, send_with_rules)


def _host(scope: Scope) -> str:
    return re.sub(r":\d+$", "", Headers(scope=scope).get("host", "")).strip("[]").lower()


def token_check(token: str) -> Callable[[Credentials], Awaitable[None]]:
    async def check(given: Credentials) -> None:
        if given is None or not secrets.compare_digest(given.credentials.encode(), token.encode()):
            detail = "send the server's token as Authorization: Bearer TOKEN"
            raise HTTPException(401, detail, headers={"WWW-Authenticate": "Bearer"})

    return check
