"""The explorer on either engine, served on the loopback address, and the means to use its page."""

import json
import re
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from setalg.teaching.explorer.engine import handle
from tests.support.programs import watch


@contextmanager
def exploring(*arguments, folder=None, port=0):
    """The address of a running `setalg explore`, which Ctrl-C must end cleanly."""
    command = [sys.executable, "-m", "setalg", "explore", "--no-browser", "--port", str(port), *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            yield address
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == 0
        finally:
            server.kill()


@contextmanager
def hosting(folder):
    """The address of a static host that knows only the commonest types, and the paths that it is asked for."""
    asked = []

    class Quiet(SimpleHTTPRequestHandler):
        def guess_type(self, path):
            known = {
                "html": "text/html",
                "css": "text/css",
                "js": "text/javascript",
                "json": "application/json",
            }
            return known.get(str(path).rpartition(".")[2], "application/octet-stream")

        def log_request(self, *_):
            asked.append(self.path)

        def log_error(self, *_):
            """A browser asks for an icon."""

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", asked
        finally:
            server.shutdown()


@contextmanager
def browser_engine(browser, address):
    """A function that puts a request to the engine of a site, with no page that asks its own."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{address}catalogue.json")
        engine = page.evaluate_handle("import('./engines.js').then(all => new all.BrowserEngine())")
        yield lambda request: engine.evaluate("(one, request) => one.ask(request)", request)


def natively(request):
    """The reply of the installed engine."""
    return json.loads(handle(json.dumps(request)))


def results(ask, text, *, classify=True):
    """The status and the words beside each statement, and the status of each of its steps."""
    rows = enumerate(ask({"task": "outline", "text": text})["value"]["rows"])
    wanted = [at for at, row in rows if classify or not row["main"]]
    found = [ask({"task": "answer", "text": text, "row": at})["value"] for at in wanted]
    return [(one["status"], one["brief"], [step["status"] for step in one["steps"]]) for one in found]


class Student:
    """A visitor with a browser profile of their own."""

    def __init__(self, browser, address, width=1280, height=800):
        self.context = browser.new_context(viewport={"width": width, "height": height})
        self.page = self.context.new_page()
        self.trouble = watch(self.page, address.partition("#")[0])
        self.page.goto(address)
        self.editor = self.page.get_by_role("textbox", name="The text of the file")

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        self.context.close()
        assert failure or self.trouble == []

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def write(self, text):
        """Replace all of the text, as by pasting."""
        self.editor.press("Control+a")
        self.page.keyboard.insert_text(text)

    def go_to_line(self, number):
        self.editor.press("Control+Home")
        self.page.locator(".cm-line").nth(number - 1).click(position={"x": 3, "y": 8})

    def wait_for_answers(self):
        self.page.locator("body:not(.stale) .cm-content:not(:has(.beside.working))").wait_for()

    def wait_for_pictures(self):
        self.page.locator("#status", has_text="Done").wait_for()

    def results(self):
        """What stands beside each line, by its number, once everything is settled."""
        self.wait_for_answers()
        beside = "all => all.map(line => [...line.querySelectorAll('.beside')].map(one => one.ariaLabel))"
        lines = self.page.locator(".cm-line").evaluate_all(beside)
        return {number: " | ".join(found) for number, found in enumerate(lines, 1) if found}

    def download(self, action, folder):
        """The file that an action saves."""
        with self.page.expect_download() as download:
            action()
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path

    def text(self, folder):
        """The text of the file, as Save gives it."""
        return self.download(lambda: self.click("Save"), folder).read_text(encoding="utf-8")
