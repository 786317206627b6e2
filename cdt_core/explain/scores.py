"""Saliency and its three checks for a network that scores clocks. What is explained is the log-odds of a fail."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import torch

from cdt_core.clock.opinion import SHORTCUT
from cdt_core.clock.time import ClockTime
from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.errors import InputError
from cdt_core.explain.anatomy import Anatomy, examine
from cdt_core.explain.catalogue import SCORE_METHODS, SaliencySettings, check_methods, title_of
from cdt_core.explain.checks_file import Checks
from cdt_core.explain.curves import FINISHED, DeletionResult, LocalisationResult, SanityResult
from cdt_core.explain.deletion import passes_to_erase, run_deletion
from cdt_core.explain.localisation import run_localisation
from cdt_core.explain.methods import saliency_maps
from cdt_core.explain.plan import CheckPlan
from cdt_core.explain.progress import Progress, counting, passes_for, unwatched
from cdt_core.explain.sanity import passes_to_randomise, run_sanity
from cdt_core.explain.subject import Subject
from cdt_core.scorers import one_fault
from cdt_core.scorers.clock_scorer import ClockScorer, VerdictLogits
from cdt_core.scorers.one_fault import KnownClock
from cdt_core.scorers.own import OwnScorer

# In order of preference. The first does best in all the checks on our own network, and takes one pass.
_DEFAULT_METHODS = ("gradient_activation", "integrated_gradients")
_OWN_LAYERS = {
    "encoder": ("detector.down2", "detector.down4"),
    "context": ("detector.down8", "detector.down16", "detector.context"),
    "decoder": ("detector.narrow16", "detector.up8", "detector.narrow8", "detector.up4"),
    "maps": ("detector.heads",),
    "rings": ("head.near", "head.across"),
    "dial": ("head.around",),
    "scores": ("head.scores",),
}
# The head's own layers are laid out by ring and angle, so the last that lies as the picture does is the detector's.
_OWN_ANATOMY = Anatomy(
    cam_layers=("network.detector.up4",),
    layers={label: tuple(f"network.{name}" for name in names) for label, names in _OWN_LAYERS.items()},
    maps_layer="network.maps",
    prefix="network.",
)


@dataclass(frozen=True, eq=False)
class ScoreExplainer:
    """One scorer, made ready. Get it from `explainer_of`."""

    scorer: ClockScorer
    anatomy: Anatomy

    @property
    def methods(self) -> tuple[str, ...]:
        """Those that apply to it."""
        return tuple(method for method in SCORE_METHODS if not self.anatomy.why_not(method))

    @property
    def default_method(self) -> str:
        return next(method for method in _DEFAULT_METHODS if method in self.methods)

    @property
    def no_checks(self) -> Checks:
        return Checks(self.scorer.name, self.scorer.weights)

    @property
    def left_out(self) -> dict[str, str]:
        """A sentence for each method that does not apply."""
        lacking = (method for method in SCORE_METHODS if method not in self.methods)
        return {
            one: f"{title_of(one)} does not apply to {self.scorer.name}: {self.anatomy.why_not(one)}."
            for one in lacking
        }

    def maps(
        self,
        picture: Pixels,
        time: ClockTime,
        methods: Sequence[str],
        settings: SaliencySettings = SaliencySettings(),
        progress: Progress = unwatched,
    ) -> dict[str, Floats]:
        """Each has the shape of the scorer's `ink`, and is positive towards a fail."""
        check_methods(methods, SCORE_METHODS)
        subject = replace(self.subject(picture, time), on_passes=counting(passes_for(methods, settings), progress))
        return {method: found[0] for method, found in saliency_maps(subject, methods, settings).items()}

    def subject(self, picture: Pixels, time: ClockTime, of_a_pass: bool = False) -> Subject:
        scorer = self.scorer
        return Subject(
            VerdictLogits(scorer, of_a_pass), scorer.ink(picture)[None], 1, self.anatomy, scorer.time_inputs(time)
        )

    def sanity(self, clocks: Sequence[KnownClock], plan: CheckPlan, described: str, progress: Progress) -> SanityResult:
        """In each check, `described` says what the clocks are, and is kept with the result."""
        result = run_sanity([{FINISHED: self.subject(clock.picture, clock.time)} for clock in clocks], plan, progress)
        return replace(result, settings=result.settings | self._about(described))

    def deletion(
        self, clocks: Sequence[KnownClock], plan: CheckPlan, described: str, progress: Progress
    ) -> DeletionResult:
        """Of the pass, since a clock that fails goes on failing whatever is erased. Give it clocks that it `passes`."""
        inputs = [{FINISHED: self.subject(clock.picture, clock.time, of_a_pass=True)} for clock in clocks]
        result = run_deletion(inputs, plan, progress)
        return replace(result, settings=result.settings | self._about(described))

    def localisation(
        self, clocks: Sequence[KnownClock], plan: CheckPlan, described: str, progress: Progress
    ) -> LocalisationResult:
        result = run_localisation([(one, self.subject(one.picture, one.time)) for one in clocks], plan, progress)
        return replace(result, settings=result.settings | self._about(described))

    def costs(self, plan: CheckPlan, randomised: int, erased: int, localised: int) -> tuple[float, float, float]:
        """Of the three checks on so many clocks, in passes of the network."""
        return (
            max(randomised, plan.seeds) * passes_to_randomise(plan, len(self.anatomy.layers)),
            erased * passes_to_erase(plan),
            localised * passes_for(plan.methods, plan.saliency),
        )

    def passes(self, clock: KnownClock) -> bool:
        opinion = self.scorer.consult(clock.picture)(clock.time)
        if opinion.error:
            raise InputError(opinion.error)
        return bool(opinion.passed)

    def good_clocks(self, count: int, seed: int) -> list[KnownClock]:
        return one_fault.good_clocks(count, seed, self._fixed_time)

    def faulty_clocks(self, count: int, seed: int) -> list[KnownClock]:
        """Generated, each with one fault. For the twin that cheats, that is the examiner's mark on a good clock."""
        if self.scorer.name == SHORTCUT:
            return list(map(one_fault.with_the_mark, self.good_clocks(count, seed)))
        return one_fault.faulty_clocks(count, seed, self._fixed_time)

    @property
    def _fixed_time(self) -> ClockTime | None:
        """A network that is not told the time asked for is taken to expect the usual one."""
        return None if self.scorer.time_inputs(ClockTime()) else ClockTime()

    def _about(self, described: str) -> dict[str, str | None]:
        scorer, layer = self.scorer, self.anatomy.layer_of("gradcam")
        return {"scorer": scorer.name, "weights": scorer.weights, "cam_layer": layer, "input": described}


def explainer_of(scorer: ClockScorer) -> ScoreExplainer:
    return ScoreExplainer(scorer, _OWN_ANATOMY if isinstance(scorer, OwnScorer) else _anatomy_of_a_guest(scorer))


@lru_cache(maxsize=4)
def _anatomy_of_a_guest(scorer: ClockScorer) -> Anatomy:
    [clock] = one_fault.good_clocks(1, 0, ClockTime())
    return examine(VerdictLogits(scorer), torch.tensor(scorer.ink(clock.picture))[None, None], "network.borrowed.model")
