"""Where a student is on the Learn page."""

from cdt_core.review.lesson import Lesson, Task


def rounds_of(exercise, at_most):
    lesson, done = Lesson(), []
    lesson.turn_to(exercise)
    while len(done) < at_most:
        lesson.predict(lesson.task, "a guess")
        done.append(lesson.task)
        if lesson.another is None:
            break
        lesson.take_up(lesson.another)
    return lesson, done


def test_no_round_is_offered_once_every_sample_has_been_scored():
    assert [task.round for task in rounds_of("score", 5)[1]] == [0, 1]


def test_each_round_of_scrambling_has_the_next_drawing():
    assert "".join(task.sample for task in rounds_of("scramble", 7)[1]) == "3124563"


def test_rounds_that_were_done_are_passed_over():
    lesson, _ = rounds_of("point", 3)
    lesson.turn_to("point")
    assert lesson.another == Task("point", round=3)
