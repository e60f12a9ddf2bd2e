"""Chromium and pdflatex for the tests that need them, and a file whose texts try to be markup."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager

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
