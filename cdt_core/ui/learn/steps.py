"""What the exercises share: asking for a prediction, marking it, and showing a figure."""

import random
from collections.abc import Mapping
from dataclasses import dataclass

import streamlit as st

from cdt_core.drawing.drawing import Pixels
from cdt_core.explain.checks_file import file_name
from cdt_core.figures.canvas import to_jpeg, to_png
from cdt_core.figures.saliency_figures import ColourKey, tiles_figure
from cdt_core.review.lesson import Task
from cdt_core.review.workspace import Workspace
from cdt_core.ui.frame import text
from cdt_core.ui.frame.widgets import download_button

_MAX_ACROSS = 5


@dataclass(frozen=True)
class Figure:
    """Tiles by title, with a `note` by which it stands alone on a slide. `name` is for its file."""

    name: str
    tiles: Mapping[str, Pixels]
    note: str
    key: ColourKey | None = None


def show(work: Workspace, figure: Figure) -> None:
    with st.container(horizontal=True, gap="xsmall", key=f"tiles_{figure.name}"):
        for title, tile in figure.tiles.items():
            st.image(to_jpeg(tile), f"**{title}**", width="stretch", alt=title)
    offer(work, figure)


def offer(work: Workspace, figure: Figure) -> None:
    """Its note, and the button that downloads it."""

    def make() -> bytes:
        return to_png(tiles_figure(figure.tiles, min(len(figure.tiles), _MAX_ACROSS), figure.note, figure.key))

    task = work.sketchbook.lesson.task
    parts = "learn", figure.name, task.sample, task.method, f"round_{task.round + 1}"
    with st.container(horizontal=True, vertical_alignment="center"):
        name = file_name("_".join(filter(None, parts)), ".png")
        download_button(work, "Download this picture", name, "image/png", make, key=f"picture_{figure.name}")
        st.caption(figure.note)


def ask(work: Workspace, question: str, answers: list[str]) -> str | None:
    """The prediction, or None while there is none."""
    lesson = work.sketchbook.lesson
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{question}**", width="content")
        row = st.container(horizontal=True, width="content")
        for answer in answers:
            row.button(
                answer,
                key=f"{answer}_{lesson.task}",
                type="primary" if answer == lesson.prediction else "secondary",
                disabled=lesson.prediction not in (None, answer),
                on_click=work.later(lesson.predict, lesson.task, answer),
            )
    return lesson.prediction


def coin(task: Task) -> int:
    """0 or 1, and the same for the whole class: on which side the right answer stands."""
    return random.Random(repr(task)).randrange(2)


def mark(is_right: bool, what_happened: str) -> None:
    text.large(f"{'Right' if is_right else 'Not this time'}. {what_happened}")


def why(*paragraphs: str) -> None:
    st.subheader("Why", anchor=False)
    for paragraph in paragraphs:
        st.write(paragraph)
