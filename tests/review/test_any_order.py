"""Whatever a person does, and however late, often or out of order it arrives, four things hold.

1. Every record equals the screen.
2. Nothing of one patient is in another's.
3. Nothing unsaved goes without a question.
4. A signature covers exactly what was signed.
"""

from collections import defaultdict
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import count
from typing import NamedTuple

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from cdt_core.case import case_file
from cdt_core.clock.corrections import Remove
from cdt_core.clock.time import ClockTime
from cdt_core.drawing.adjust import Adjustment
from cdt_core.records.kinds import CASE_FILE
from cdt_core.review import commands, copy_task, filing, load, rereading
from cdt_core.review.encounter import Override
from cdt_core.scoring.listed_faults import in_own_words
from tests.review.making import on_case, signing, typing
from tests.review.tab import Tab, number_of

# Hypothesis seeds these. Its own strategies favour first choices, with which a sequence seldom gets far.
DICE = st.randoms(use_true_random=True)
ARRIVALS = ["now", "now", "now and again", "later"]
ACTS = ["type", "type", "override", "correct", "judge", "undo", "set_the_time", "sign", "sign", "download"]
has_a_clock = precondition(lambda self: self.tab.shown and not self.tab.question)
has_a_page = precondition(lambda self: self.tab.page and not self.tab.question)


class Shown(NamedTuple):
    """What a person sees of one clock. The `score` is the one in the box that they sign."""

    drawing: int
    reader: str
    corrections: tuple
    time: ClockTime
    reference: str
    notes: str
    task: str
    score: int


def as_filed(case):
    visit, used = case.visit, case.settings
    details = visit.patient_reference, visit.notes, visit.task
    return Shown(number_of(case), used.reader, case.corrections + case.judgements, used.time, *details, case.score)


def on_the_screen(held):
    score = held.override.score if held.override else held.case.assessment.score
    return as_filed(held.case)._replace(score=score)


def words_in(visit):
    return set(f"{visit.patient_reference} {visit.notes}".split())


def work_in(case):
    """Each piece that a person would have to do again. The signature is its signer, whose name is used only once."""
    pieces = words_in(case.visit)
    if case.corrections:
        pieces.add((number_of(case), case.corrections))
    pieces.update(judgement.words for judgement in case.judgements)
    if case.sign_off:
        pieces.add(case.sign_off.signed_by)
    return pieces


class Clinic(RuleBasedStateMachine):
    """Every drawing is another patient's unless it is paired, and every typed word is used only once."""

    def __init__(self):
        super().__init__()
        self.tab, self.numbers, self.words = Tab(), count(1), count(1)
        self.on_their_way = []
        self.typed_for = defaultdict(set)
        self.signed_as = {}
        self.in_files = set()

    def word(self, kind):
        return f"{kind}{next(self.words)}"

    def all_held(self):
        return [held for encounter in self.tab.encounters for held in encounter.cases]

    def all_work(self):
        pieces = set()
        for encounter in self.tab.encounters:
            pieces.update(f"{encounter.details.reference} {encounter.details.notes}".split())
            pieces.update(one["strokes"][0]["points"][0][1] for one in encounter.recordings.values())
        for held in self.all_held():
            pieces.update(*map(work_in, (held.case, *held.set_aside)))
            if held.standing_override:
                pieces.add(held.override.reason)
        return pieces

    @contextmanager
    def losing_nothing(self, may_lose=lambda piece: False):
        """The third rule. A question leaves everything in place until it is answered."""
        before = self.all_work()
        yield
        # An override rests while the rules give its score, and comes back if they no longer do.
        resting = {held.override.reason for held in self.all_held() if held.override}
        gone = before - self.all_work() - self.in_files - resting
        assert [piece for piece in gone if not may_lose(piece)] == []

    def changing_what_was_signed(self):
        return self.losing_nothing(may_lose=lambda piece: piece in self.signed_as)

    # Moving about.

    @initialize(dice=DICE)
    def start(self, dice):
        self.open_a_file()
        self.work(dice)
        self.turn_the_page(dice)

    @precondition(lambda self: not self.tab.question)
    @rule()
    def open_a_file(self):
        with self.losing_nothing():
            self.tab.open([next(self.numbers)], [next(self.numbers)], [next(self.numbers), next(self.numbers)])

    @precondition(lambda self: not self.tab.question)
    @rule()
    def draw_on_the_pad(self):
        if self.tab.page:
            with self.losing_nothing():
                self.tab.use(Tab.new_clock)
        if not self.tab.page:
            # Back at the pad, this is another drawing. The last one's details go, and the page says so.
            self.tab.draw(next(self.numbers), done=True)

    @has_a_page
    @rule(dice=DICE)
    def turn_the_page(self, dice):
        self._go_to_a_page(
            dice, load.turn_to, self.changing_what_was_signed if self.tab.wants_copy else self.losing_nothing
        )

    @has_a_clock
    @rule(dice=DICE)
    def pair_or_part(self, dice):
        if not self.tab.encounter.is_paired:
            self._go_to_a_page(dice, copy_task.take_from, self.changing_what_was_signed)
        if dice.random() < 0.5:
            with self.changing_what_was_signed():
                self.tab.use(copy_task.take_back)

    def _go_to_a_page(self, dice, go, watching):
        tab, source = self.tab, self.tab.page.source
        with watching():
            tab.use(go, source, dice.randint(1, source.pages))
            if len(tab.page.found) > 1:
                tab.use(load.choose_clock, tab.page, dice.randint(1, 2))
        if tab.shown and dice.random() < 0.7:
            self.work(dice)

    @has_a_page
    @rule()
    def read_again(self):
        with self.losing_nothing():
            if self.tab.page.source.kind == "pad":
                self.tab.use(rereading.back_to_the_pad)
            else:
                self.tab.use(rereading.read_again, self.tab.page, Adjustment())

    @has_a_clock
    @rule(reader=st.sampled_from(["classical", "neural"]))
    def change_the_reader(self, reader):
        with self.changing_what_was_signed():
            self.tab.use(load.change_settings, replace(self.tab.page_settings, reader=reader))

    @precondition(lambda self: self.tab.question)
    @rule(discard=st.booleans())
    def answer(self, discard):
        with self.losing_nothing(may_lose=lambda piece: discard):
            self.tab.reply(discard)

    # Working on the clock that is on the screen.

    @has_a_clock
    @rule(dice=DICE)
    def work(self, dice):
        """Some of what is sent is overtaken by what follows, and some arrives twice."""
        for act in dice.choices(ACTS, k=dice.randint(1, 6)):
            index = dice.randrange(len(self.tab.encounter.cases))
            self.tab.show(self.tab.encounter, self.tab.encounter.cases[index])
            message, arrival = getattr(self, f"_{act}")(index, dice.randint(0, 5)), dice.choice(ARRIVALS)
            if arrival != "later":
                self._arrive(message)
            if self.on_their_way and dice.random() < 0.3:
                self._arrive(self.on_their_way.pop())
            if arrival != "now":
                self.on_their_way.append(message)

    @precondition(lambda self: self.on_their_way)
    @rule(dice=DICE)
    def arrive_late(self, dice):
        self._arrive(self.on_their_way.pop(dice.randrange(len(self.on_their_way))))

    def _arrive(self, message):
        self.tab.press(message)
        self.signatures_cover_what_was_signed()
        self.nothing_of_one_patient_is_in_anothers()
        self.unsaved_work_is_known_to_be()

    def _message(self, step):
        return partial(self.tab.do, step(self.tab.encounter))

    def _type(self, index, choice):
        encounter, field = self.tab.encounter, "notes" if choice % 3 == 0 else "reference"
        command = typing(index, **{field: self.word(field)})(encounter)
        for word in f"{command.details.reference} {command.details.notes}".split():
            self.typed_for[word].add(number_of(encounter.cases[0].case))
        return partial(self.tab.do, command)

    def _override(self, index, choice):
        override = Override(choice, self.word("why")) if choice else None
        if override:
            self.typed_for[override.reason].add(number_of(self.tab.case))
        return self._message(on_case(commands.ChooseOverride, override, index=index))

    def _correct(self, index, choice):
        return self._message(on_case(commands.Correct, Remove(choice), index=index))

    def _judge(self, index, choice):
        return self._message(on_case(commands.Judge, in_own_words(self.word("fault"), 2 + choice % 3), index=index))

    def _set_the_time(self, _, choice):
        changed = replace(self.tab.page_settings, time=ClockTime(8 if choice % 2 else 11, 10))
        return self._message(lambda now: commands.ChangeSettings(now.id, changed))

    def _undo(self, index, _):
        return self._message(on_case(commands.Undo, index=index))

    def _sign(self, index, _):
        self.tab.command(typing(index, date_unknown=True))
        name = self.word("by")
        self.signed_as[name] = on_the_screen(self.tab.shown)
        return self._message(signing(name, index))

    def _download(self, index, _):
        tab = self.tab
        tab.command(typing(index, date_unknown=True))
        request = tab.encounter.id, tab.case_id, tab.encounter.revision, CASE_FILE
        seen = list(map(on_the_screen, tab.encounter.cases))

        def download():
            filing.download(tab, *request)
            [(delivery_id, delivery)] = tab.deliveries.items()
            self.check_the_record(case_file.load(delivery.data), request[0], seen)
            self.on_their_way.append(partial(self.file_arrives, delivery_id, tab.deliveries.pop(delivery_id)))

        return download

    def file_arrives(self, delivery_id, delivery):
        for case in case_file.load(delivery.data):
            self.in_files |= {number_of(case), *work_in(case), case.sign_off and case.sign_off.reason}
        self.tab.deliveries[delivery_id] = delivery
        with self.losing_nothing():
            self.tab.hear_of_delivery(delivery_id, arrived=True)

    def check_the_record(self, cases, encounter_id, seen):
        """The first rule. What was typed since the press is in it, but no reading that was not seen."""
        [encounter] = [one for one in self.tab.encounters if one.id == encounter_id]
        assert list(map(as_filed, cases)) == list(map(on_the_screen, encounter.cases))
        assert [as_filed(case)[:3] for case in cases] == [shown[:3] for shown in seen]

    @invariant()
    def nothing_of_one_patient_is_in_anothers(self):
        for encounter in self.tab.encounters:
            drawings = {number_of(held.case) for held in encounter.cases}
            for held in encounter.cases:
                assert all(self.typed_for[word] & drawings for word in words_in(held.case.visit))
                assert not held.override or self.typed_for[held.override.reason] == {number_of(held.case)}
                assert encounter.is_paired or held.case.visit.task == "command"

    @invariant()
    def unsaved_work_is_known_to_be(self):
        if self.all_work() - self.in_files:
            assert self.tab.losses_in_clock()

    @invariant()
    def signatures_cover_what_was_signed(self):
        for held in self.all_held():
            if sign_off := held.case.sign_off:
                assert as_filed(held.case) == on_the_screen(held) == self.signed_as[sign_off.signed_by]
                assert held.case.visit.rater == sign_off.signed_by


TestClinic = Clinic.TestCase
# Shrinking a failure takes minutes, so it is left to whoever has one.
TestClinic.settings = settings(max_examples=120, stateful_step_count=15, phases=[Phase.generate])
