"""Links to a view: what the query keys of an address mean, in both directions.

web/transport.js sends the address that was opened, and web/address.js makes the address follow the page. A value is
only ever one of a fixed list, so nothing of a user's drawing, file or patient can be in an address.
"""

from collections.abc import Callable, Collection, Mapping

import streamlit as st

from cdt_core.clock.opinion import NETWORK, SHORTCUT
from cdt_core.drawing.stages import STAGE_PERCENTS
from cdt_core.errors import InputError
from cdt_core.explain.catalogue import METHODS, SCORE_METHODS, SKETCH_NETWORKS
from cdt_core.review.lesson import EXERCISES
from cdt_core.review.samples import SAMPLE_TITLES, sample_named
from cdt_core.review.sketchbook import WHY_A_CLOCK, WHY_THIS_SCORE
from cdt_core.review.workspace import Workspace
from cdt_core.ui import classroom, engine
from cdt_core.ui.frame import current_sketch, invitation
from cdt_core.ui.frame.components import component
from cdt_core.ui.frame.transport import Message
from cdt_core.wording.phrases import listed

_KEYS = ("exercise", "sample", "network", "method", "stage", "round")
_STAGES = tuple(map(str, STAGE_PERCENTS))


class _Link:
    """The keys of one address. Other keys than ours, such as a mail program adds, mean nothing."""

    def __init__(self, query: Mapping[str, str]) -> None:
        self._query = {key: value.strip() for key, value in query.items() if key in _KEYS}
        self._followed: set[str] = set()

    def take(self, key: str, options: Collection[str]) -> str | None:
        """None if it is absent, or is none of the options."""
        wanted = self._query.get(key, "").lower()
        value = next((option for option in options if option.lower() == wanted), None)
        if value:
            self._followed.add(key)
        return value

    @property
    def is_empty(self) -> bool:
        return not self._query

    @property
    def not_followed(self) -> list[str]:
        return [key for key in self._query if key not in self._followed]


def follow(work: Workspace, message: Message) -> None:
    """The note on a value that is unknown does not repeat it, since anyone can write a link."""
    link = _Link(message["query"])
    if link.is_empty or message["page"] not in _OPENERS:
        return
    _OPENERS[message["page"]](work, link)
    if link.not_followed:
        keys = listed(link.not_followed)
        raise InputError(f"This view does not have the {keys} that the link asks for, so you see its default instead.")


def show_in_the_address(page: str, **view: object) -> None:
    """Each of `view` is a query key, and is left out if it is None."""
    if view.get("network") not in networks_here():
        view["network"] = None  # its name is from a file of results
    query = {key: str(value) for key, value in view.items() if value}
    with st.container(key="address"):
        component("address")(key=f"address_{page}", data={"page": page, "query": query})
    if classroom.is_on():
        with st.sidebar:
            invitation.offer_to_invite(page, query)


def networks_here() -> list[str]:
    return list(dict.fromkeys([NETWORK, SKETCH_NETWORKS, SHORTCUT, *engine.guests().names]))


def _open_sample(work: Workspace, link: _Link) -> str | None:
    """One that is shown already is left as it is, since a reload follows the page's own address."""
    name = link.take("sample", SAMPLE_TITLES)
    if name and name != current_sketch.sample_shown(work):
        work.sketchbook.choose(sample_named(name))
    return name


def _open_process(work: Workspace, link: _Link) -> None:
    choices, sample = work.sketchbook.choices, _open_sample(work, link)
    if sample is None and work.sketchbook.chosen and work.sketchbook.chosen.sample:
        work.sketchbook.choose(None)  # as when Back leads from a sample to the user's own clock
    network = link.take("network", networks_here())
    if network == SKETCH_NETWORKS or (network is None and sample and not sample.isdecimal()):
        choices["question"] = WHY_A_CLOCK
        _choose(choices, "method", link.take("method", METHODS))
    else:
        choices |= {"question": WHY_THIS_SCORE, "scorer": network or NETWORK}
        with engine.turn() as networks:
            methods = networks.explainer(network or NETWORK).methods
        _choose(choices, "score_method", link.take("method", methods))
    stage = link.take("stage", _STAGES)
    _choose(choices, "enlarged", stage and int(stage))


def _open_sanity(work: Workspace, link: _Link) -> None:
    choices = work.sketchbook.choices
    if _open_sample(work, link):
        choices["check_on_own"] = True
    network = link.take("network", networks_here())
    has_stages = network == SKETCH_NETWORKS
    stage = link.take("stage", _STAGES if has_stages else _STAGES[-1:])
    _choose(choices, "checked", network)
    _choose(choices, "highlight", link.take("method", METHODS if has_stages else SCORE_METHODS))
    _choose(choices, "stage", stage and int(stage))


def _open_learn(work: Workspace, link: _Link) -> None:
    """With no exercise named, it is the first to which the other keys apply."""
    lesson, name = work.sketchbook.lesson, link.take("exercise", EXERCISES)
    candidates = [name] if name else list(EXERCISES)
    if network := link.take("network", [EXERCISES[one].network for one in candidates]):
        candidates = [one for one in candidates if EXERCISES[one].network == network]
    if sample := link.take("sample", [sample for one in candidates for sample in EXERCISES[one].samples]):
        candidates = [one for one in candidates if sample in EXERCISES[one].samples]
    if method := link.take("method", [method for one in candidates for method in EXERCISES[one].methods]):
        candidates = [one for one in candidates if method in EXERCISES[one].methods]
    link.take("stage", _STAGES[-1:])
    number = link.take("round", [str(one + 1) for one in range(EXERCISES[candidates[0]].rounds)])
    lesson.turn_to(candidates[0], sample, method, int(number or 1) - 1)


def _choose(choices: dict[str, object], name: str, value: object) -> None:
    """What a link leaves out is as it would be at first, so that it opens the same view for everyone."""
    if value is None:
        choices.pop(name, None)
    else:
        choices[name] = value


_OPENERS: dict[str, Callable[[Workspace, _Link], None]] = {
    "process": _open_process,
    "sanity": _open_sanity,
    "learn": _open_learn,
}
