"""Learn: short exercises, whose answers come from the running networks."""

import streamlit as st

from cdt_core.explain.catalogue import title_of
from cdt_core.review.lesson import EXERCISES
from cdt_core.review.samples import SAMPLE_TITLES
from cdt_core.ui import shell
from cdt_core.ui.frame import links
from cdt_core.ui.frame.components import start_at_the_top
from cdt_core.ui.frame.widgets import bound, one_of, segments
from cdt_core.ui.learn import cheating, erasing, pointing, scoring, scrambling

_SHOWN_BY = {"score": scoring, "point": pointing, "scramble": scrambling, "erase": erasing, "cheat": cheating}
_TITLES = {name: f"{number}. {one.title}" for number, (name, one) in enumerate(EXERCISES.items(), 1)}

with shell.page("learn") as work:
    lesson = work.sketchbook.lesson
    task, exercise = lesson.task, EXERCISES[lesson.task.exercise]
    start_at_the_top(f"{task.exercise} {task.round}")
    with st.container(horizontal=True, vertical_alignment="bottom", key="controls"):
        chosen = segments(EXERCISES, bound(work, "exercise", task.exercise, lesson.turn_to))
        st.segmented_control("Exercise", format_func=_TITLES.__getitem__, **chosen)
        if exercise.methods:
            chosen = one_of(exercise.methods, bound(work, "lesson_method", task.method, lesson.choose_method))
            st.selectbox("Saliency method", format_func=title_of, **chosen)
        if exercise.samples:
            chosen = one_of(exercise.samples, bound(work, "lesson_sample", task.sample, lesson.choose_sample))
            st.selectbox("Drawing", format_func=lambda name: SAMPLE_TITLES[name].capitalize(), **chosen)
    with st.container(gap="xsmall", key=f"exercise_{task.exercise}"):
        _SHOWN_BY[task.exercise].show(work)
    with st.container(horizontal=True):
        if lesson.prediction is not None:
            if following := lesson.following:
                st.button(f"Next: {_TITLES[following]}", type="primary", on_click=work.later(lesson.turn_to, following))
            if another := lesson.another:
                st.button("Try another", on_click=work.later(lesson.take_up, another))
    links.show_in_the_address(
        "learn", exercise=task.exercise, sample=task.sample, method=task.method, round=task.round and task.round + 1
    )
