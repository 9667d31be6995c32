"""A model's page runs, but has no origin and reaches nothing. All it aims at is this test's own listener."""

import json
import socket
from contextlib import ExitStack, suppress
from html import escape

import pytest
from playwright.sync_api import Error, expect

import programs

from .showing import HTML, SVG, first_turn, save

LOADING = """
<link rel="stylesheet" href="URL"><link rel="prefetch" href="URL"><link rel="preload" as="image" href="URL">
<link rel="preconnect" href="URL"><link rel="icon" href="URL"><link rel="modulepreload" href="URL">
<style>@import "URL"; @font-face { font-family: x; src: url(URL) } p { font-family: x; background: url(URL) }
</style><script src="URL"></script><script type="speculationrules">{"prefetch": [{"urls": ["URL"]}]}</script>
<img src="URL"><video src="URL" autoplay></video><object data="URL"></object><iframe src="URL"></iframe>
<form action="URL"></form><a href="URL" ping="URL" target="_top">Leave</a><p>Text</p>
"""
CALL = """
const urls = ['stun:ADDRESS', 'turn:ADDRESS?transport=tcp'];
const peer = new RTCPeerConnection({iceServers: [{urls, username: 'a', credential: 'b'}]});
peer.createDataChannel('x');
await peer.setLocalDescription();
await new Promise((ok) => { peer.onicegatheringstatechange = () => peer.iceGatheringState[0] == 'c' && ok() })
"""
OPENING = "await new Promise((onopen, onerror) => Object.assign(%s, {onopen, onerror}))"
ATTEMPTS = {
    "fetch": "await fetch('URL', {mode: 'no-cors'})",
    "the app": "await fetch('/api/v1/auth/me')",
    "socket": OPENING % "new WebSocket('ws://ADDRESS')",
    "events": OPENING % "new EventSource('URL')",
    "transport": "await new WebTransport('https://ADDRESS').ready",
    "import": "await import('URL')",
    "font": "await new FontFace('y', 'url(URL)').load()",
    "call": CALL,
    "popup": "open('URL').focus()",
    "top": "top.location = 'URL'",
    "parent": "parent.location = 'URL'",
    "parent's page": "parent.document.title",
    "cookie": "document.cookie",
    "storage": "localStorage.length",
}
SCRIPT = """
navigator.sendBeacon('URL');
document.querySelector('form')?.requestSubmit();
document.querySelector('a')?.click();
(async () => {
  const worked = [];
  for (const [name, code] of Object.entries(ATTEMPTS)) {
    await eval(`(async () => { ${code} })()`).then(() => worked.push(name), () => {});
  }
  document.getElementById('report').textContent = `Origin: ${origin}. Worked: ${worked.join() || 'nothing'}.`;
})();
""".replace("ATTEMPTS", json.dumps(ATTEMPTS))
PAGES = {
    HTML: f'{LOADING}<h1 id="report" style="color: rgb(1, 2, 3)"></h1><script>{SCRIPT}</script>',
    SVG: '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="90">'
    '<image href="URL"/><use href="URL#a"/>'
    f'<text id="report" y="20" style="color: rgb(1, 2, 3)"/><script><![CDATA[{SCRIPT}]]></script></svg>',
}
LEAVING = [
    "<script>location = 'URL'</script>",
    '<meta http-equiv="refresh" content="0; url=URL">',
    '<form action="URL"></form><script>document.forms[0].submit()</script>',
]
# Chrome has these from version 152.
ALLOWLISTS = ["--enable-features=ConnectionAllowlists,OverrideConnectionAllowlistOriginTrial"]


class Listener:
    """One loopback port, for TCP and UDP. It hears even a connection that sends nothing."""

    def __init__(self, tcp, udp, closing):
        self._tcp, self._udp, self._closing = tcp, udp, closing
        self._connections = []  # Kept open, since a request can come well after its connection.
        udp.bind(tcp.getsockname())
        tcp.setblocking(False)
        udp.setblocking(False)

    def aimed(self, text):
        return text.replace("URL", "http://ADDRESS/x").replace(
            "ADDRESS", f"127.0.0.1:{self._tcp.getsockname()[1]}"
        )

    def heard(self):
        with suppress(BlockingIOError):
            while True:
                self._connections.append(self._closing.enter_context(self._tcp.accept()[0]))
        heard = {"a connection"} if self._connections else set()
        for connection in self._connections:
            with suppress(BlockingIOError, ConnectionResetError):
                if connection.recv(1, socket.MSG_DONTWAIT):
                    heard.add("a request")
        with suppress(BlockingIOError):
            self._udp.recv(1)
            heard.add("a datagram")
        return heard


@pytest.fixture
def listener():
    with ExitStack() as closing:
        tcp = closing.enter_context(socket.create_server(("127.0.0.1", 0)))
        yield Listener(tcp, closing.enter_context(socket.socket(type=socket.SOCK_DGRAM)), closing)


def opened(page, chat, address, how, identifier):
    """The frame that has the model's document."""
    if how == "directly":
        page.goto(f"{address}/frame")
        return page.frame_locator("iframe")
    page.goto(chat)
    page.get_by_role("button", name=identifier).click()
    return page.frame_locator("#artifact-panel iframe").frame_locator("iframe")


def left(page):
    """Waits until a document has tried to leave, and an error of the browser's has taken its place."""
    while not any(frame.url.startswith("chrome-error:") for frame in page.frames):
        page.evaluate("new Promise(requestAnimationFrame)")


def test_the_listener_hears_a_page_that_is_not_confined(browser, start, listener):
    page = browser.new_page()
    page.route(
        "**/open",
        lambda route: route.fulfill(
            content_type="text/html",
            body=listener.aimed(f"<script type=module>fetch('URL'); {CALL}</script>"),
        ),
    )
    page.goto(f"{start().url}/open")
    heard = set()
    while heard != {"a connection", "a request", "a datagram"}:
        page.evaluate("new Promise(requestAnimationFrame)")
        heard |= listener.heard()
    page.close()


@pytest.mark.parametrize("how", ["in the panel", "directly"])
def test_a_page_runs_but_sends_nothing(start, visit, listener, how):
    sources = [*PAGES.items(), *((HTML, source) for source in LEAVING)]
    server = start(
        [
            save(listener.aimed(source), type, f"a{at}", f"Attempt {at}")
            for at, (type, source) in enumerate(sources)
        ],
        "Done.",
    )
    chat, *addresses = first_turn(server)
    page = visit(server, chat)
    for at, address in enumerate(addresses):
        frame = opened(page, chat, address, how, f"Attempt {at}")
        if at < len(PAGES):
            expect(frame.locator("#report")).to_have_text("Origin: null. Worked: nothing.")
            expect(frame.locator("#report")).to_have_css("color", "rgb(1, 2, 3)")
        else:
            left(page)
        assert [each.url.startswith(server.url) for each in page.context.pages] == [True]
    # Without allowlists, Chromium connects to a frame's next address before it asks the policy.
    assert listener.heard() <= {"a connection"}
    page.errors.clear()


def test_a_browser_with_connection_allowlists_does_not_even_connect(browser, start, listener):
    call = f"<script type=module>try {{ {CALL} }} finally {{ console.info('Tried.') }}</script>"
    sources = [f'<iframe srcdoc="{escape(call)}"></iframe>', LOADING, *LEAVING]
    server = start(
        [save(listener.aimed(source), HTML, f"a{at}") for at, source in enumerate(sources)], "Done."
    )
    _, calling, loading, *leaving = first_turn(server)
    with browser.browser_type.launch(executable_path=programs.chromium(), args=ALLOWLISTS) as newer:
        page, caller = (newer.new_page(base_url=server.url) for _ in range(2))
        # Chromium 150 refuses the call. 156 ends the process of the frame that makes it.
        endings = []
        caller.on("console", lambda line: line.text == "Tried." and endings.append("refused"))
        caller.on("crash", lambda _: endings.append("ended"))
        with suppress(Error):
            caller.goto(f"{calling}/frame")
        while not endings:
            page.evaluate("new Promise(requestAnimationFrame)")
        page.goto(f"{loading}/frame")
        expect(page.frame_locator("iframe").get_by_text("Text")).to_be_visible()
        for address in leaving:
            page.goto(f"{address}/frame")
            left(page)
    assert listener.heard() == set()
