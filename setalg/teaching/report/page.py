"""A write-up as one HTML file that needs nothing else."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Iterator, Sequence
from importlib import resources

from setalg.api.wrapping import limited, untimed
from setalg.errors import InputError, Undecided
from setalg.kernel.logic import budget
from setalg.render.text import Style
from setalg.teaching.drawing import HEADINGS, SCENES, fitting_scenes
from setalg.teaching.problem import NoPicture, Problem
from setalg.teaching.report import markup
from setalg.teaching.report.illustrations import illustration
from setalg.teaching.report.writeup import WriteUp
from setalg.teaching.scenes.scene import Scene

_SCRIPT = resources.files("setalg.teaching.report").joinpath("sliders.js").read_text("utf-8")
_DIGEST = base64.b64encode(hashlib.sha256(_SCRIPT.encode()).digest()).decode()
_POLICY = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{_DIGEST}'"
"""The browser then runs that script alone, and fetches nothing."""


def _section(name: str, scene: Scene, style: Style) -> str:
    link = f'<p class="seal">{markup.download(scene.facts, name)}</p>' if scene.facts else ""
    return f'<section id="{name}"><h2>{HEADINGS[name]}</h2>{illustration(scene, style)}{link}</section>'


def _pictures(problem: Problem, names: Sequence[str]) -> Iterator[str]:
    """Without `names`, every picture that the problem has. One that cannot be finished says so."""
    claims = " ".join(claim.text for claim in problem.evaluator.scope.document.claims)
    wanted = names or fitting_scenes(problem, claims)
    for at, name in enumerate(wanted):
        budget.progress("pictures", at, len(wanted))
        try:
            with limited():
                budget.spend()
                section = _section(name, SCENES[name](problem), problem.style)
        except NoPicture:
            if names:
                raise
            continue
        except (InputError, Undecided) as error:
            why = error.message if isinstance(error, InputError) else error
            words = markup.escaped(f"{HEADINGS[name]}: not drawn, as {why}.")
            section = f'<p class="aside">{words}</p>'
        yield section


@untimed
def _answers(written: WriteUp) -> str:
    verdict = (
        f"<h2>The trichotomy</h2>\n{markup.classification(written.classified)}" if written.classified else ""
    )
    return f"{markup.entries(written.items)}\n{verdict}"


def page(written: WriteUp, problem: Problem, pictures: Sequence[str] = ()) -> str:
    """The problem, its verdicts, its pictures with their sliders, and its certificates."""
    title, answers, drawn = (
        markup.escaped(written.title),
        _answers(written),
        "\n".join(_pictures(problem, pictures)),
    )
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ max-width: 48em; margin: 0 auto; padding: 0 1em; background: white; }}
{markup.style_sheet()}</style>
</head>
<body class="setalg">
<main>
<h1>{title}</h1>
{answers}
{drawn}
</main>
<footer>Written by setalg. Each answer is about the whole domain, while a picture shows a part of it.
To check a certificate yourself, download it and run <code>setalg check</code> on it.</footer>
<script>{_SCRIPT}</script>
</body>
</html>
"""
