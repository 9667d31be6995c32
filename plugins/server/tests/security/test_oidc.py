"""Signing in through a real OpenID provider."""

import base64
import json
import socket
import time
from contextlib import closing
from urllib.parse import parse_qsl, urlsplit

import flask
import httpx
import oidc_provider_mock
import pytest
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from joserfc import jwt
from joserfc.jwk import OctKey, OKPKey, RSAKey

from forge_registry import Registry, User
from forge_server._security import issuer

pytestmark = pytest.mark.filterwarnings("ignore:get_jwt_config")  # The mock's use of Authlib.

ME, TOKENS, AUTH = "/api/v1/auth/me", "/api/forge/v1/tokens", "/api/v1/auth"
RIGHTS = {
    "admin_roles": ["ops"],
    "departments_claim": "org.unit",
    "projects_claim": "https://x.example/projects",
}


class Provider:
    """`oidc-provider-mock`, watched. Its key lets a test sign what the provider itself never would."""

    def __init__(self, server):
        self.url, self.requests, self.down = f"http://localhost:{server.server_port}", [], False
        self.keys = []
        server.app.before_request(self._watch)
        self.http = httpx.Client(base_url=self.url, trust_env=False)
        self.http.get("/jwks")

    def _watch(self):
        self.storage = flask.g.oidc_provider_mock_storage
        self.requests.append((flask.request.path, flask.request.form.to_dict()))
        if given := flask.request.authorization:
            self.credentials = given.username, given.password
        if self.keys and flask.request.path == "/jwks":
            return {"keys": self.keys}
        return ("Down.", 503) if self.down else None

    def consent(self, url, user, **claims):
        """The query that the browser comes back with."""
        self.http.put(f"/users/{user}", json=claims).raise_for_status()
        return urlsplit(self.http.post(url, data={"sub": user}).headers["location"]).query

    def id_token(self, user, **claims):
        client = {"client_id": "forge", "redirect_uri": self.url}
        url = httpx.URL(
            "/oauth2/authorize", params=client | {"response_type": "code", "scope": "openid profile"}
        )
        grant = dict(parse_qsl(self.consent(url, user, **claims)), grant_type="authorization_code", **client)
        return self.http.post("/oauth2/token", data=grant | {"client_secret": "any"}).json()["id_token"]

    def signed(self, key=None, alg="RS256", **claims):
        now = int(time.time())
        claims = {"iss": self.url, "aud": "forge", "sub": "ada", "iat": now, "exp": now + 600} | claims
        key = key or RSAKey.import_key(self.storage.jwk.as_dict(is_private=True))
        return jwt.encode(
            {"alg": alg},
            {name: value for name, value in claims.items() if value is not None},
            key,
            algorithms=[alg],
        )


@pytest.fixture(scope="module")
def running():
    with oidc_provider_mock.run_server_in_thread() as server:
        provider = Provider(server)
        with closing(provider.http):
            yield provider


@pytest.fixture
def provider(running):
    running.down, running.keys = False, []
    running.requests.clear()
    return running


@pytest.fixture
def start_with(start, provider):
    def start_with(server=(), **oidc):
        oidc = {"issuer": provider.url, "client_id": "forge", "client_secret": "client-secret-1"} | oidc
        return start(resources={"server": {"oidc": oidc, **dict(server)}})

    return start_with


def known(served, user):
    return served.run(Registry(served.runtime, user).me())


def status(served, token):
    return served.http_as(token).get(ME).status_code


def begin(browser, **params):
    return browser.get(f"{AUTH}/login", params=params).headers["location"]


def test_an_id_token_makes_a_user_with_the_rights_of_its_claims(start_with, provider):
    served = start_with(**RIGHTS)
    claims = {"groups": ["ops"], "org": {"unit": "support"}, "https://x.example/projects": ["zeus", "apollo"]}
    me = served.sdk_as(provider.id_token("ada", name="Ada L.", **claims)).auth.me().data
    assert (me.type, me.subject.id, me.subject.display_name) == ("oidc-connected", "ada", "Ada L.")
    assert known(served, "ada") == User(
        id="ada", tenant="default", role="admin", departments=("support",), projects=("apollo", "zeus")
    )

    older = provider.signed(iat=int(time.time()) - 100, **claims)
    for token in (provider.id_token("ada"), older, provider.id_token("ada")):
        assert served.sdk_as(token).auth.me().data.roles == ["member"]
    assert known(served, "ada") == User(id="ada", tenant="default", role="member")
    trail = served.run(Registry(served.runtime).audit.list(action="admit"))
    assert [entry.details["role"] for entry in trail] == ["member", "admin"]
    assert [path for path, _ in provider.requests].count("/jwks") == 1


def test_rights_that_no_claim_gives_are_the_admins_and_a_removed_user_stays_out(start_with, provider):
    served = start_with(departments_claim="unit")
    api_token = served.token_for("ada", "admin", projects=["apollo"])
    assert status(served, provider.id_token("ada", unit="sales")) == status(served, api_token) == 200
    assert known(served, "ada") == User(
        id="ada", tenant="default", role="admin", departments=("sales",), projects=("apollo",)
    )
    served.run(Registry(served.runtime).users.remove("ada"))
    for token in (provider.id_token("ada", unit="sales"), provider.id_token("ada"), provider.signed(iat=5)):
        assert status(served, token) == 403
    assert known(served, "ada").role == "removed"


def test_claims_that_do_not_let_in(start_with, provider):
    served = start_with(user_claim="email", member_roles=["staff"], **RIGHTS)
    fine = {"email": "ada@x.example", "email_verified": True, "groups": "staff"}
    for claims, words in [
        ({"email": "local"}, "the operator's"),
        ({"email": "local "}, "ends with a space"),
        ({"email": "a\0"}, "printable"),
        ({"email": 7}, "no text in 'email'"),
        ({"email_verified": False}, "not verified"),
        ({"groups": ["guests"]}, "no role that lets one in"),
        ({"groups": [{"name": "ops"}]}, "neither text nor a list"),
        ({"org": {"unit": "a\nb"}}, "printable"),
    ]:
        reply = served.http_as(provider.signed(**fine | claims)).get(ME)
        assert (reply.status_code, words in reply.text) == (403, True), reply.text
    assert served.run(Registry(served.runtime).users.list()) == []
    assert status(served, provider.signed(**fine)) == 200


def test_losing_every_role_stops_all_of_a_users_tokens_until_they_have_one(start_with, provider):
    served, now = start_with(member_roles=["staff"], admin_roles=["ops"]), int(time.time())
    first = provider.signed(groups=["ops"], iat=now - 20)
    api_token = served.http_as(first).post(TOKENS).json()["data"]["secret"]
    assert [status(served, each) for each in (provider.signed(iat=now - 10), first, api_token)] == [403] * 3
    assert known(served, "ada").role == "member"
    assert [status(served, each) for each in (provider.signed(groups="staff"), api_token)] == [200] * 2


@pytest.mark.filterwarnings("ignore:EdDSA is deprecated")
def test_an_ed25519_signature_passes_under_either_name(start_with, provider):
    key, served = OKPKey.generate_key("Ed25519"), start_with()
    provider.keys = [key.as_dict(private=False)]
    assert [status(served, provider.signed(key, alg)) for alg in ("Ed25519", "EdDSA")] == [200, 200]


def test_a_server_can_take_only_the_users_whom_an_admin_added(start_with, provider):
    served = start_with(add_users=False)
    assert status(served, provider.id_token("ada")) == 403
    served.run(Registry(served.runtime).users.add("ada"))
    assert status(served, provider.id_token("ada")) == 200


def test_an_id_token_cannot_take_over_another_tenants_user(start_with, start, provider):
    start(resources={"tenant": "other"}).token_for("ada", "admin")
    assert status(start_with(), provider.signed()) == 403


def test_id_tokens_that_prove_nothing(start_with, provider):
    def encoded(value):
        return base64.urlsafe_b64encode(json.dumps(value).encode()).decode().rstrip("=")

    served = start_with()
    head, body, signature = provider.signed().split(".")
    wrong = [{"exp": 1}, {"exp": None}, {"exp": "never"}, {"iat": "x"}, {"iat": 2**40}, {"nbf": 2**40}]
    wrong += [
        {"aud": "other"},
        {"aud": []},
        {"aud": "other", "azp": "forge"},
        {"aud": "forge-2"},
        {"aud": ["forge", "other"], "azp": "other"},
    ]
    wrong += [{"iss": "https://other.example"}, {"iss": None}, {"sub": None}]
    heads = [
        {"alg": "none"},
        {"alg": ["RS256"]},
        {"alg": "ES256"},
        {"alg": "RS256", "kid": {}},
        ["alg"],
        7,
        {},
    ]
    for token in [
        *(provider.signed(**claims) for claims in wrong),
        *(f"{encoded(other)}.{body}.{signature}" for other in heads),
        provider.signed(RSAKey.generate_key(2048)),
        provider.signed(
            OctKey.import_key(provider.storage.jwk.get_public_key().public_numbers().n.to_bytes(256)), "HS256"
        ),
        f"{encoded({'alg': 'none'})}.{body}.",
        f"{head}.{encoded({'sub': 'root'})}.{signature}",
        *("a", "a.b.c", "a.b.c.d.e", "." * 9000),
    ]:
        assert status(served, token) == 401, token
    assert status(served, provider.signed()) == 200
    assert [path for path, _ in provider.requests].count("/jwks") < 3


def test_keys_are_rotated_and_outlast_an_outage(start_with, provider, monkeypatch):
    monkeypatch.setattr(issuer, "REFETCH_SECONDS", 0)
    served = start_with()

    def rotate():
        provider.storage.jwk = type(provider.storage.jwk).generate_key(is_private=True)

    first = provider.id_token("ada")
    assert status(served, first) == 200
    rotate()
    second = provider.id_token("ada")
    assert [status(served, second), status(served, first)] == [200, 401]
    monkeypatch.setattr(issuer, "KEYS_SECONDS", 0)
    rotate()
    provider.down = True
    assert [status(served, second), status(served, provider.signed())] == [200, 424]
    provider.down = False
    assert status(served, second) == 401


def test_an_issuer_that_cannot_be_used_is_named_and_api_tokens_still_work(start_with, provider):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for url, words in [
            (f"http://127.0.0.1:{deaf.getsockname()[1]}", "cannot be reached"),
            (f"{provider.url}/realm", "answered 404"),
            (f"{provider.url}/", "calls itself"),
        ]:
            served = start_with(issuer=url)
            for reply in (served.http_as(provider.signed()).get(ME), served.http.get(f"{AUTH}/login")):
                assert (reply.status_code, url in reply.text, words in reply.text) == (424, True, True)
    assert status(served, served.token_for("ada")) == 200


def test_a_browser_signs_in_writes_only_from_our_pages_and_signs_out(start_with, provider):
    served = start_with(**RIGHTS)
    browser, own = served.http_as(None), {"Origin": served.url}
    url = begin(browser, return_to="/chat?id=a.b%20c;d")
    arrival = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    back = browser.get(f"{AUTH}/callback?{provider.consent(url, 'ada', groups=['ops'])}", headers=arrival)
    assert (back.status_code, back.headers["location"]) == (302, "/chat?id=a.b%20c;d")
    assert all("HttpOnly" in line and "SameSite=lax" in line for line in back.headers.get_list("set-cookie"))
    asked, redeemed = dict(parse_qsl(urlsplit(url).query)), dict(provider.requests)["/oauth2/token"]
    assert asked["code_challenge"] == create_s256_code_challenge(redeemed["code_verifier"])
    assert [*browser.cookies] == ["forge_token"]
    assert browser.get(ME).json()["data"]["roles"] == ["admin"]

    for headers in ({}, {"Origin": "https://other.example"}, {"Sec-Fetch-Site": "same-site"}):
        for path in (TOKENS, f"{AUTH}/logout"):
            assert browser.post(path, headers=headers).status_code == 403
    assert browser.post(TOKENS, headers=own).json()["data"]["token"]["expires_at"] is None

    cookie = browser.cookies["forge_token"]
    assert status(served, cookie) == 401
    assert browser.post(f"{AUTH}/logout", headers=own).status_code == 204
    assert not browser.cookies
    assert served.http.get(ME, headers={"Cookie": f"forge_token={cookie}"}).status_code == 401


def test_a_client_secret_may_hold_what_a_form_would_escape(start_with, provider):
    served = start_with(client_secret="a+b%41/=é")
    url = begin(browser := served.http_as(None))
    assert browser.get(f"{AUTH}/callback?{provider.consent(url, 'ada')}").status_code == 302
    assert provider.credentials == ("forge", "a%2Bb%2541%2F%3D%C3%A9")


def test_a_callback_counts_only_once_and_in_the_browser_that_began_it(start_with, provider):
    served = start_with()
    browser, other = served.http_as(None), served.http_as(None)

    def refusal(client, query, **headers):
        reply = client.get(f"{AUTH}/callback?{query}", headers=headers)
        assert (reply.status_code, "set-cookie" in reply.headers) == (401, False)
        return reply.text

    url = begin(browser)
    query = provider.consent(url, "ada")
    assert "no such sign-in" in refusal(other, query)
    others = dict(parse_qsl(urlsplit(begin(other)).query))["state"]
    for wrong in (query, "state=%ff%00", ""):
        assert "no such sign-in" in refusal(other, wrong)
    assert "access_denied" in refusal(other, f"state={others}&error=access_denied")
    assert "nonce" in refusal(other, f"state={others}&code={dict(parse_qsl(query))['code']}")
    assert "invalid_grant" in refusal(browser, query)
    assert browser.get(f"{AUTH}/callback?{provider.consent(begin(browser), 'local')}").status_code == 403


def test_a_sign_in_never_ends_on_another_site(start_with, provider):
    browser = start_with().http
    for target in (
        "https://other.example",
        "//other.example",
        "/\\other.example",
        "/\t/other.example",
        "/a\n",
    ):
        query = provider.consent(begin(browser, return_to=target), "ada")
        assert browser.get(f"{AUTH}/callback?{query}").headers["location"] == "/"


def test_behind_https_cookies_are_secure_and_the_callback_is_public(start_with):
    reply = start_with({"public_url": "https://forge.example"}).http.get(f"{AUTH}/login")
    asked = dict(parse_qsl(urlsplit(reply.headers["location"]).query))
    assert asked["redirect_uri"] == f"https://forge.example{AUTH}/callback"
    assert reply.headers["set-cookie"].startswith("__Host-forge_login=")
    assert "Secure" in reply.headers["set-cookie"]
