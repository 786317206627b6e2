"""What the dashboard may ask of the networks and the other slow libraries. Reach it through `engine.turn()`."""

from collections.abc import Sequence
from pathlib import Path

from cdt_core.batch.workers import use_one_thread
from cdt_core.case.case import Case
from cdt_core.clock.elements import Numeral
from cdt_core.clock.opinion import NETWORK, SHORTCUT
from cdt_core.clock.scale import Scale
from cdt_core.drawing.drawing import Floats
from cdt_core.errors import InputError
from cdt_core.evaluation.agreement import measure_agreement
from cdt_core.evaluation.labelled import Files
from cdt_core.evaluation.table import Table
from cdt_core.evaluation.tables import agreement_tables
from cdt_core.explain import stages
from cdt_core.explain.catalogue import SaliencySettings
from cdt_core.explain.curves import DeletionResult, SanityResult
from cdt_core.explain.numeral import digit_saliency, numeral_saliency
from cdt_core.explain.plan import CheckPlan
from cdt_core.explain.progress import Progress
from cdt_core.explain.scores import ScoreExplainer, explainer_of
from cdt_core.load_models import load_reader, load_scorer, usable_scorers
from cdt_core.reading.classical.reader import ClassicalReader
from cdt_core.reading.evidence import ClassicalEvidence
from cdt_core.reading.neural.reader import NeuralReader
from cdt_core.reading.reader import Reader
from cdt_core.sketch.classify import SketchClassifier
from cdt_core.sketch.staged import StagedSketch


class Networks:
    """Weights are loaded on first use, so that a damaged file stops only the page that needs it."""

    def __init__(self, models: Path | None, scorers: Sequence[str]) -> None:
        self._models = models
        use_one_thread()
        usable, self.guest_problems = usable_scorers(scorers, models)
        self.guests = [scorer for scorer in usable.values() if scorer.name != NETWORK]

    def reader(self, name: str) -> Reader:
        return load_reader(name, self._models, self.guests)

    def explainer(self, name: str) -> ScoreExplainer:
        """Only of a scorer that is ours or was named at the start. A name from a page must never reach a file."""
        if name in (NETWORK, SHORTCUT):
            return explainer_of(load_scorer(name, self._models))
        for guest in self.guests:
            if guest.name == name:
                return explainer_of(guest)
        raise InputError(f"This server was not started with the network {name}. Name it with --scorer.")

    @property
    def classifier(self) -> SketchClassifier:
        return SketchClassifier.load(self._models)

    def numeral_saliency(self, case: Case, numeral: Numeral) -> tuple[Floats, Floats]:
        """A numeral that the classical reader did not read itself is explained by the neural one."""
        reader = self.reader(case.settings.reader)
        if (
            isinstance(reader, ClassicalReader)
            and isinstance(case.evidence, ClassicalEvidence)
            and numeral.alternatives
        ):
            return digit_saliency(reader, case.evidence, case.machine_reading.face, numeral)
        neural = self.reader(NeuralReader.name)
        assert isinstance(neural, NeuralReader)
        return numeral_saliency(neural, case.picture, numeral)

    def stage_maps(
        self, sketch: StagedSketch, methods: Sequence[str], target: str, settings: SaliencySettings, fusion: str
    ) -> dict[str, Floats]:
        return stages.stage_maps(self.classifier, sketch, methods, target, settings, fusion)

    def feature_attributions(
        self, sketch: StagedSketch, target: str, settings: SaliencySettings, fusion: str
    ) -> tuple[Floats, Floats]:
        return stages.feature_attributions(self.classifier, sketch, target, settings, fusion)

    def sanity(self, sketches: Sequence[StagedSketch], plan: CheckPlan, progress: Progress) -> SanityResult:
        return stages.check_sanity(self.classifier, sketches, plan, progress)

    def deletion(self, sketches: Sequence[StagedSketch], plan: CheckPlan, progress: Progress) -> DeletionResult:
        return stages.check_deletion(self.classifier, sketches, plan, progress)

    @staticmethod
    def agreement(files: Files, scale: Scale) -> tuple[list[str], list[Table]]:
        """Its warnings and its tables."""
        agreement = measure_agreement(files, scale)
        return agreement.warnings, agreement_tables(agreement, scale)
