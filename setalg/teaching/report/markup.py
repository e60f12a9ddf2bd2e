"""The parts of a page, as HTML. The report and the explorer share them."""

from __future__ import annotations

import base64
import html
from collections.abc import Iterable, Sequence
from dataclasses import replace
from importlib import resources

from setalg.api.answers import grounds, seal, style_of
from setalg.api.saving import to_json
from setalg.errors import InputError
from setalg.kernel.facts import Fact
from setalg.kernel.values.tree import Leaf, Tree
from setalg.render.mathml import typeset
from setalg.render.symbols import harmless
from setalg.render.text import Block, Style, Text, say
from setalg.teaching.report import proofs
from setalg.teaching.report.writeup import Classified, Given, Item, Judged, Paragraph

_SIGNS = {"proved": "✓", "refuted": "✗", "undecided": "?"}
_EMBEDDED = 2_000_000
"""The most characters of a certificate that a page holds."""


def style_sheet() -> str:
    """The look of everything within an element of the class `setalg`."""
    return resources.files("setalg.teaching.report").joinpath("page.css").read_text("utf-8")


def escaped(text: str) -> str:
    """Any text as HTML."""
    return html.escape(harmless(text)).replace("\n", "&#10;")


def _address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def sentence(text: Text, style: Style) -> str:
    """A sentence, with its mathematics typeset."""
    return typeset(replace(style, latex=True).render(text))


def blocks(parts: Iterable[Block], style: Style) -> str:
    """One paragraph, with each sentence or tree on a line of its own."""
    written = []
    for block in parts:
        if not isinstance(block, Text):
            written.append(f'<div class="tree">{_tree(block.tree, style)}</div>')
        elif block.template.startswith(" "):
            written.append(f'<div class="display">{sentence(block, style).strip()}</div>')
        else:
            written.append(f"<div>{sentence(block, style)}</div>")
    return f'<div class="paragraph">{"".join(written)}</div>' if written else ""


def _tree(tree: Tree[tuple[Text, Text | None]], style: Style) -> str:
    if isinstance(tree, Leaf):
        return f"<b>{int(tree.label)}</b>"
    test, note = tree.test
    remark = f' <span class="aside">{sentence(note, style)}</span>' if note else ""
    branches = f"<li>yes → {_tree(tree.yes, style)}</li><li>no → {_tree(tree.no, style)}</li>"
    return f"{sentence(test, style)} ?{remark}<ul>{branches}</ul>"


def download(facts: Sequence[Fact], name: str) -> str:
    """A link that saves a certificate from the page itself."""
    if not facts:
        return ""
    if len(certificate := to_json(tuple(dict.fromkeys(facts)))) > _EMBEDDED:
        return "The certificate is too large for this page; <code>--certificate</code> saves it."
    address = _address("application/json", certificate.encode())
    return f'<a download="{name}.json" href="{address}">Download the certificate</a>'


def prose(paragraph: Paragraph) -> str:
    """A paragraph of the file's comments."""
    if paragraph.verbatim:
        return f"<pre>{escaped(paragraph.text)}</pre>"
    spans = (f"<code>{escaped(part)}</code>" if code else escaped(part) for part, code in paragraph.spans)
    start = f'<p class="item"><span>{escaped(paragraph.bullet)}</span>' if paragraph.bullet else "<p>"
    return f"{start}{''.join(spans)}</p>"


def _remark(words: str) -> str:
    return f'<span class="aside">{escaped(words)}</span>' if words else ""


def _given(given: Given) -> str:
    read = f"<span>{sentence(given.read, Style())}</span>" if given.read else ""
    return f'<div class="given">{read}{_remark(given.remark)}<code>{escaped(given.typed)}</code></div>'


def _claim(judged: Judged, number: int) -> str:
    result, outcome = judged.result, judged.outcome
    claim = f"{sentence(judged.read, Style())} " if judged.read else ""
    claim += f"<code>{escaped(judged.typed)}</code>"
    why = [say("No answer: {reason}.", reason=result.reason)] if result.answer is None else []
    argued = proofs.as_html(result.proof) if result.proof else ""
    return (
        f'<details class="claim {outcome}"{"" if outcome == "proved" and not argued else " open"}>'
        f'<summary><span class="outcome">{_SIGNS[outcome]} {outcome}</span> {claim}'
        f"{_remark(judged.remark)}</summary>{argued}{blocks([*why, *grounds(result)], style_of(result))}"
        f'<p class="seal">{escaped(seal(result))} {download(result.facts, f"claim-{number}")}</p></details>'
    )


def entries(items: Iterable[Item]) -> str:
    """Prose, definitions and claims, in order. The grounds of a proved claim are folded away."""
    written, claims = [], 0
    for item in items:
        if isinstance(item, Judged):
            written.append(_claim(item, claims := claims + 1))
        else:
            written.append(prose(item) if isinstance(item, Paragraph) else _given(item))
    return "\n".join(written)


def classification(found: Classified, *, link: bool = True) -> str:
    """The case, the three memberships and the grounds, with a `link` to the certificate."""
    summary = "".join(f"<span>{sentence(text, found.style)}</span>" for text in found.memberships)
    sealed = "" if found.case is None else "Certificate checked."
    return (
        f'<section class="verdict"><div class="headline">{blocks(found.headline, found.style)}</div>'
        f'<div class="memberships">{summary}</div>{"".join(blocks(part, found.style) for part in found.grounds)}'
        f'<p class="seal">{sealed} {download(found.facts, "classification") if link else ""}</p></section>'
    )


def mistake(error: InputError) -> str:
    """What is wrong with some input, with its line, the place marked, and the likely fix."""
    line = ""
    if place := error.place:
        start, end = place.column - 1, place.column - 1 + place.width
        before, marked, after = place.text[:start][-60:], place.text[start:end] or " ", place.text[end:][:60]
        line = f"<pre>{escaped(before)}<mark>{escaped(marked)}</mark>{escaped(after)}</pre>"
    where = f"Line {place.line}, column {place.column}: " if place else ""
    return f'<div class="mistake" role="alert">{where}{escaped(error.message)}{line}<p>{escaped(error.hint)}</p></div>'
