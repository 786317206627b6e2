"""Where a student is on the Learn page, and what they have predicted."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, NamedTuple

from cdt_core.clock.opinion import NETWORK, SHORTCUT
from cdt_core.explain.catalogue import METHODS, SCORE_METHODS, SKETCH_NETWORKS


class Exercise(NamedTuple):
    """It can be done with any of its `methods` and `samples`, and opens on the first of each."""

    title: str
    network: str
    methods: tuple[str, ...] = ()
    samples: tuple[str, ...] = ()
    rounds: int = 99


def _starting_with(first: str, methods: dict[str, Any]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([first, *methods]))


# The samples of the first exercise, by round.
CLOCKS_TO_SCORE = (("3", "1", "4"), ("5", "2", "6"))
EXERCISES = {
    "score": Exercise("Score", NETWORK, rounds=len(CLOCKS_TO_SCORE)),
    "point": Exercise("Point", NETWORK),
    "scramble": Exercise("Scramble", SKETCH_NETWORKS, _starting_with("guided_backprop", METHODS), tuple("312456")),
    "erase": Exercise("Erase", NETWORK, _starting_with("integrated_gradients", SCORE_METHODS)),
    "cheat": Exercise("Cheat", SHORTCUT, _starting_with("integrated_gradients", SCORE_METHODS)),
}


@dataclass(frozen=True)
class Task:
    """One exercise as it is set. Each `round`, counted from 0, has other clocks."""

    exercise: str = "score"
    sample: str | None = None
    method: str | None = None
    round: int = 0


@dataclass(eq=False)
class Lesson:
    """A prediction belongs to the task for which it was made, so that it is never marked against another."""

    task: Task = field(default_factory=Task)
    predictions: dict[Task, Hashable] = field(default_factory=dict)

    @property
    def prediction(self) -> Any:
        """None until there is one for the task on the screen."""
        return self.predictions.get(self.task)

    @property
    def following(self) -> str | None:
        """The exercise after the one on the screen."""
        return dict(pairwise(EXERCISES)).get(self.task.exercise)

    @property
    def another(self) -> Task | None:
        """The next round of the exercise that has not been done, if there is one. Each takes the next sample."""
        task, exercise = self.task, EXERCISES[self.task.exercise]
        next_sample = dict(pairwise([*exercise.samples, *exercise.samples[:1]]))
        for number in range(task.round + 1, exercise.rounds):
            task = replace(task, round=number, sample=task.sample and next_sample[task.sample])
            if task not in self.predictions:
                return task
        return None

    def turn_to(self, name: str, sample: str | None = None, method: str | None = None, round: int = 0) -> None:
        exercise = EXERCISES[name]
        sample, method = sample or next(iter(exercise.samples), None), method or next(iter(exercise.methods), None)
        self.task = Task(name, sample, method, round)

    def choose_method(self, method: str) -> None:
        """A late choice, for an exercise that has been left, is dropped if it does not suit this one."""
        if method in EXERCISES[self.task.exercise].methods:
            self.task = replace(self.task, method=method)

    def choose_sample(self, sample: str) -> None:
        if sample in EXERCISES[self.task.exercise].samples:
            self.task = replace(self.task, sample=sample)

    def predict(self, task: Task, prediction: Hashable) -> None:
        """The first stands, since the answer has been seen by the time of a second."""
        self.predictions.setdefault(task, prediction)

    def take_up(self, task: Task) -> None:
        self.task = task
