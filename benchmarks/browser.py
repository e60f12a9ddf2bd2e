"""The explorer in a browser against the installed setalg: the download to the first answer, and the time to answer.

Usage: python -m benchmarks.browser [--runtime DIR]. It needs Chromium, Node.js and Linux's /proc.
"""

import argparse
import gzip
import os
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

from benchmarks.timing import timed
from setalg.teaching import examples
from setalg.teaching.explorer.on_demand import ARCHIVES
from setalg.teaching.explorer.runtime import fetch_runtime
from setalg.teaching.explorer.site import write_site
from tests.support.explorer import browser_engine, hosting, natively, results
from tests.support.programs import chromium

ON_DEMAND = tuple(dict.fromkeys(ARCHIVES.values()))
WARM_UP = "X = R\nH = { [a, oo) : a in R }\nc = [0, 1]\nVC(H)"


def megabytes(folder: Path, paths: list[str]) -> float:
    """What a host that uses gzip sends for these paths."""
    files = {folder / (path.lstrip("/") or "index.html") for path in paths}
    return sum(min(len(data := file.read_bytes()), len(gzip.compress(data))) for file in files) / 1e6


def first_download(browser: Any, address: str, asked: list[str]) -> list[str]:
    """The paths fetched until the opening example has all its answers. The pictures ask for theirs only then."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        page.locator(".beside.value").wait_for(timeout=300_000)
        return list(takewhile(lambda path: not path.endswith("numpy.zip"), asked))


def worker_seconds(browser: Any) -> float:
    """The CPU time of the browser's worker threads."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    threads = (
        stat.read_text() for one in processes for stat in Path(f"/proc/{one['id']}/task").glob("*/stat")
    )
    fields = [stat.rpartition(")")[2].split() for stat in threads if "(DedicatedWorker" in stat]
    return sum(int(row[11]) + int(row[12]) for row in fields) / os.sysconf("SC_CLK_TCK")


def compare(browser: Any, in_browser: Callable[[dict[str, Any]], Any]) -> bool:
    """Print the times of the worked examples, and tell whether all their results are the same."""
    for ask in (in_browser, natively):
        results(ask, WARM_UP)
    print(f"start and first answers in the browser: {worker_seconds(browser):.1f} s")
    lines, differing, browser_total, native_total = 0, 0, 0.0, 0.0
    for name in examples.names():
        # These give evidence by hand because the search for the case only runs into the time limit.
        settle = partial(results, text=examples.text(name), classify=not name.startswith("evidence"))
        there, browser_seconds = timed(partial(settle, in_browser), partial(worker_seconds, browser))
        here, native_seconds = timed(partial(settle, natively))
        print(f"{name:24} browser {browser_seconds:5.1f} s, native {native_seconds:5.1f} s", flush=True)
        for first, second in zip(there, here, strict=True):
            if first != second:
                differing += 1
                print(f"  in the browser: {first}\n  natively:       {second}")
        lines += len(here)
        browser_total += browser_seconds
        native_total += native_seconds
    print(f"{len(examples.names())} worked examples: {lines - differing} of {lines} results are the same")
    print(
        f"browser {browser_total:.1f} s, native {native_total:.1f} s, ratio {browser_total / native_total:.2f}"
    )
    return not differing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runtime", type=Path, default=Path("build/runtime"))
    runtime = fetch_runtime(parser.parse_args().runtime, print)
    with tempfile.TemporaryDirectory() as scratch:
        write_site(folder := Path(scratch), {}, runtime, print)
        with hosting(folder) as (address, asked), chromium() as browser:
            print(f"to the first answer: {megabytes(folder, first_download(browser, address, asked)):.1f} MB")
            print(
                *(
                    f"{name} on demand: {megabytes(folder, [f'python/{name}.zip']):.1f} MB"
                    for name in ON_DEMAND
                ),
                sep="\n",
            )
            with browser_engine(browser, address) as in_browser:
                sys.exit(not compare(browser, in_browser))


if __name__ == "__main__":
    main()
