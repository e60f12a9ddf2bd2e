"""A scene as HTML: its picture, its caption and its slider."""

from __future__ import annotations

from collections.abc import Sequence

from setalg.render.pictures.shapes import NARROW, WIDE, Layout
from setalg.render.pictures.svg import PIXELS, svg_of
from setalg.render.text import Style
from setalg.teaching.report import markup
from setalg.teaching.scenes.scene import Frame, Scene

_LEAST_SCALE = 0.88
"""A picture that is too wide shrinks by no more than this, and then scrolls, so that its text stays readable."""


def illustration(scene: Scene, style: Style, room: float | None = None) -> str:
    """The scene for a width in inches. Without one, the style sheet chooses between a wide and a narrow form."""
    picture = _picture(scene.picture, style.render(scene.caption), room)
    caption = markup.blocks([scene.caption], style)
    return f"<figure>{picture}<figcaption>{caption}</figcaption></figure>{_slider(scene.frames, room)}"


def _picture(layout: Layout, description: str, room: float | None) -> str:
    forms = []
    for name, width in ({"": room} if room else {" wide": WIDE, " narrow": NARROW}).items():
        picture = layout(width)
        least = round(picture.width * PIXELS * _LEAST_SCALE)
        forms.append(
            f'<div class="picture{name}"><div style="min-width:{least}px">{svg_of(picture, description)}</div></div>'
        )
    return "".join(forms)


def _slider(frames: Sequence[Frame], room: float | None) -> str:
    if not frames:
        return ""
    shown = (
        f'<div class="frame" data-value="{markup.escaped(frame.value)}"{" hidden" * bool(at)}>'
        f"{_picture(frame.picture, Style().render(frame.remark), room)}"
        f"{markup.blocks([frame.remark], Style())}</div>"
        for at, frame in enumerate(frames)
    )
    first = markup.escaped(frames[0].value)
    return (
        f'<div class="slider"><label>Move the slider: <input type="range" min="0" max="{len(frames) - 1}" '
        f'value="0" autocomplete="off" aria-valuetext="{first}"> <output>{first}</output></label>'
        f"{''.join(shown)}</div>"
    )
