"""Sign-in through OpenID Connect's authorisation code flow.

The page sends the whole window here, so the cookie that carries the flow's state is first-party.
It gets back a short-lived code, which only the token that began the sign-in can redeem.
"""

import logging
import re
import secrets
from urllib.parse import urldefrag, urlsplit

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.starlette_client import OAuth
from itsdangerous import BadData, URLSafeTimedSerializer
from starlette.middleware import Middleware
from starlette.middleware.sessions import SessionMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from crownhead.errors import CrownheadError
from crownhead.relay.gate import Gate
from crownhead.relay.settings import GOOGLE, Provider

FLOW_SECONDS = 900
CODE_SECONDS = 300
PROVIDER_FAULTS = (AuthlibBaseError, httpx2.HTTPError, ValueError)

log = logging.getLogger(__name__)


class SignInFlow:
    def __init__(self, provider: Provider, url: str | None, gate: Gate) -> None:
        self._issuer, self._url, self._gate = provider.issuer, url, gate
        self.provider_name = "Google" if self._issuer == GOOGLE else urlsplit(self._issuer).netloc
        self._codes = URLSafeTimedSerializer(secrets.token_bytes())
        self._client = OAuth().register(
            "provider",
            client_id=provider.client_id,
            client_secret=provider.client_secret,
            server_metadata_url=f"{provider.issuer.rstrip('/')}/.well-known/openid-configuration",
            # Google wants "profile" or "email" after "openid". Only the subject is ever read.
            client_kwargs={"scope": "openid profile", "code_challenge_method": "S256"},
        )

    def routes(self) -> list[Route]:
        cookie = Middleware(
            SessionMiddleware,
            secret_key=secrets.token_urlsafe(),
            session_cookie="crownhead_sign_in",
            max_age=FLOW_SECONDS,
            https_only=(self._url or "").startswith("https:"),
        )
        return [
            Route("/sign-in", self._begin, middleware=[cookie]),
            Route("/callback", self._finish, middleware=[cookie], name="callback"),
        ]

    def redeem(self, code: str, key: str) -> str:
        """Return the identity that a code vouches for."""
        try:
            return str(self._codes.loads(code, max_age=CODE_SECONDS, salt=key))
        except BadData:
            raise CrownheadError("sign_in_failed", "the sign-in failed: try again") from None

    async def _begin(self, request: Request) -> Response:
        self._gate.visitor(request).connects.spend()
        page, key = (request.query_params.get(name, "") for name in ("page", "key"))
        if not self._gate.allows(page, request):
            return PlainTextResponse("This relay does not serve that site.", 403)
        if not re.fullmatch("[0-9a-f]{64}", key):
            return PlainTextResponse("Start the sign-in from the Crownhead page.", 400)
        page = urldefrag(page).url
        request.session["began"] = [page, key]
        callback = f"{self._url}/callback" if self._url else request.url_for("callback")
        try:
            response: Response = await self._client.authorize_redirect(request, callback)
        except PROVIDER_FAULTS as fault:
            return _failure(page, fault)
        return response

    async def _finish(self, request: Request) -> Response:
        self._gate.visitor(request).connects.spend()
        if "began" not in request.session:
            return PlainTextResponse("This sign-in has expired. Go back and start again.", 400)
        page, key = request.session.pop("began")
        # Google documents both spellings of its issuer.
        issuers = [GOOGLE, "accounts.google.com"] if self._issuer == GOOGLE else None
        options = {"iss": {"essential": True, "values": issuers}} if issuers else None
        try:
            token = await self._client.authorize_access_token(request, claims_options=options)
            identity = f"{self._issuer} {token['userinfo']['sub']}"
        except (*PROVIDER_FAULTS, KeyError) as fault:
            return _failure(page, fault)
        return _back_to(page, self._codes.dumps(identity, salt=key))


def _failure(page: str, fault: Exception) -> Response:
    log.warning("a sign-in failed: %r", fault)
    return _back_to(page, "failed")


def _back_to(page: str, code: str) -> Response:
    # A fragment reaches no server and no log.
    return RedirectResponse(f"{page}#mode=account&code={code}", 303)
