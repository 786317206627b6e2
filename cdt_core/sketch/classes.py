"""The names that the temporal models use. Free of torch, so that the command's help stays quick."""

from dataclasses import dataclass

from cdt_core.errors import InputError

CLASSES = (
    "bucket", "butterfly", "candle", "clock", "cloud", "envelope", "eye", "fence", "house",
    "ice cream", "ladder", "mushroom", "paper clip", "pizza", "rainbow", "snowflake", "star", "wine bottle",
)  # fmt: skip

FUSIONS = {
    "weighted": "Fixed weights 1 to 5",
    "dense": "Dense layer",
    "lstm": "LSTM",
    "early": "Early fusion",
    "none": "No temporal information",
}


@dataclass(frozen=True)
class Classification:
    """`fusion` is "scan" for an image, which has one stage and nothing to fuse. The dicts are by class."""

    fusion: str
    probabilities: dict[str, float]
    by_stage: tuple[dict[str, float], ...]
    logits: dict[str, float]

    @property
    def label(self) -> str:
        return top_classes(self.probabilities, 1)[0][0]

    def summary(self) -> str:
        return ", ".join(f"{name} {probability:.1%}" for name, probability in top_classes(self.probabilities, 3))

    def __repr__(self) -> str:
        return f"<Classification: {self.summary()}>"


def top_classes(probabilities: dict[str, float], count: int) -> list[tuple[str, float]]:
    return sorted(probabilities.items(), key=lambda item: -item[1])[:count]


def check_fusion(name: str) -> None:
    if name not in FUSIONS:
        raise InputError(f'There is no fusion "{name}". Choose from {", ".join(FUSIONS)}.')


def class_index(name: str) -> int:
    if name not in CLASSES:
        raise InputError(f'There is no class "{name}". Choose from {", ".join(CLASSES)}.')
    return CLASSES.index(name)
