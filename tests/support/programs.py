"""Browsers and pdflatex for the tests that need them, and a file whose texts try to be markup."""

import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection

import pytest

NAMES = ("<img src=x onerror=alert(1)>", "$x^2$ & 100% #_~", "}\\input{absent}\\(", "</math></svg>--")
TITLE = "<script>alert(1)</script> \\end{document} $a$"
PROSE = "<b>bold</b> &amp; {braces} é ⅓ 日 <<x>>"
_QUOTED = ['"' + name.replace("\\", "\\\\") + '"' for name in NAMES]
HOSTILE = f"""# {TITLE}
#
# {PROSE}
#
#   \\verb|kept|   apart
X = {{{", ".join(_QUOTED)}}}
H = {{ {{{_QUOTED[0]}, {_QUOTED[1]}}}, {{{_QUOTED[1]}, {_QUOTED[2]}}} }}
c = {{{_QUOTED[1]}}}  # </div><i>beside</i>
claim c in Alg(H)
claim {_QUOTED[3]} in c
"""

_QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


def program(name):
    """The path of a program. Without it a test is skipped, except in CI, where it fails."""
    if (path := shutil.which(name)) is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


@contextmanager
def chromium():
    """A headless browser."""
    from playwright.sync_api import sync_playwright

    path = program("chromium")
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=path, args=_QUIET.split())
        yield browser
        browser.close()


@contextmanager
def firefox():
    """A function that sends a WebDriver command to a headless Firefox, and gives the result."""
    binary = shutil.which("firefox") or program("firefox-esr")
    command = [program("geckodriver"), "--host", "127.0.0.1", "--port", "0", "--websocket-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as driver:

        def send(path, method="POST", **body):
            connection = HTTPConnection(address, timeout=180)
            connection.request(method, path, json.dumps(body) if method == "POST" else None)
            with connection.getresponse() as response:
                value = json.load(response)["value"]
            connection.close()
            assert response.status == 200, value
            return value

        try:
            address = re.search(r"127\.0\.0\.1:\d+", driver.stdout.readline())[0]
            options = {"binary": binary, "args": ["-headless"], "prefs": _QUIET_FIREFOX}
            wanted = {"moz:firefoxOptions": options, "timeouts": {"implicit": 120_000}}
            session = "/session/" + send("/session", capabilities={"alwaysMatch": wanted})["sessionId"]
            try:
                yield lambda path, method="POST", **body: send(f"{session}/{path}", method, **body)
            finally:
                send(session, "DELETE")
        finally:
            driver.terminate()


def watch(page, own):
    """A list that gains each dialog, script error, and request for anything but `own`, which is refused."""
    trouble = []

    def refuse(route):
        trouble.append(route.request.url)
        route.abort()

    page.set_default_timeout(120_000)
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.on("pageerror", trouble.append)
    page.route(lambda url: not url.startswith(own), refuse)
    return trouble


def compiled(latex, folder):
    """The log of pdflatex on a document, which must compile."""
    (folder / "document.tex").write_text(latex, encoding="utf-8")
    command = [
        program("pdflatex"),
        "-interaction=nonstopmode",
        "-halt-on-error",
        "-no-shell-escape",
        "document",
    ]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=300)
    assert done.returncode == 0, done.stdout[-1500:]
    assert (folder / "document.pdf").read_bytes().startswith(b"%PDF")
    return done.stdout


def searches_among(modules):
    """The modules that search or decide. A subject's explanations and its empty package do neither."""
    search = re.compile(r"setalg\.solve|setalg\.subjects\.\w+\.(?!explain\b)")
    return [name for name in modules if search.match(name)]
