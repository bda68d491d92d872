"""A certificate that can't mislead, tried as a reviewer would."""

import json
from itertools import product

import pytest

from console.configuration import Setup
from console.english.utterance import Source, Utterance
from console.studies.certification import certifying
from console.studies.certification.certifying import Request, certify, score_for_table
from console.studies.certification.screening import screen
from console.studies.conversations.labels import Conversation
from parser.calibration.certificate import CERTIFICATE_FILE, guarantee
from parser.corpus.rows import Row
from robot_sim.files import InputError
from robot_sim.planning.referents import Focus
from tests.harness.doubles import MemoryLog

FOODS = ("tomato", "potato", "bread", "lettuce")


class Slicer:
    """Slices the first food that is named, or else "it"."""

    version = "1"

    def parse(self, text, world):
        food = next((word for word in text.split() if word in FOODS), "it")
        return [(f"(slice {food})", 0.6 if "chop" in text else 0.97)]


def corpus(**fields):
    wordings = product(("", "please "), ("slice", "cut", "cut up", "chop"), FOODS)
    return [
        Row(text=f"{opening}{verb} the {food}", program=f"(slice {food})", **fields)
        for opening, verb, food in wordings
    ]


def certified(rows, parser=None, **request):
    return certify(rows, Setup(own_parser=parser or Slicer()), Request(**{"risk": 0.2, **request}))


def stated(result):
    certificate = result.certificate
    return guarantee(certificate, certificate.model, certificate.threshold or 1)


def test_a_fixed_threshold_gets_its_exact_bound():
    result = certified(corpus(chosen="random"), threshold=0.9)
    certificate = result.certificate
    assert (certificate.threshold, certificate.irreversible, certificate.cleared) == (0.9, 32, 24)
    assert certificate.bound == pytest.approx(1 - 0.05 ** (1 / 24))
    assert stated(result).startswith("Certified: with 95% confidence, at most 11.8% of")
    assert (certificate.chosen, result.rules()["corpus"]["threshold"]) == ("random", 8)


def test_an_error_that_the_check_catches_is_not_among_those_that_pass():
    both = Row(text="slice the tomato and the bread", program="(do (slice tomato) (slice bread))")
    checked, unchecked = (
        certified([*corpus(), both], threshold=0.9, check=c) for c in (True, False)
    )
    assert (checked.certificate.wrong_cleared, checked.rules()["corpus"]["mismatch"]) == (0, 1)
    assert (unchecked.certificate.wrong_cleared, unchecked.certificate.threshold) == (1, None)


def test_copies_of_a_sentence_count_once():
    copies = [Row(text="Slice the tomato" + "!" * n, program="(slice tomato)") for n in range(200)]
    result = certified(copies, risk=0.02)
    assert (result.certificate.threshold, result.certificate.sentences) == (None, 1)
    assert (result.left_out["repeated"], result.lacking) == (199, 148)


def test_rows_that_were_trained_on_or_spoken_are_left_out():
    rows = [*corpus(), Row(text="dice the tomato", program="(slice tomato)", spoken=True)]
    screened = screen(rows, lambda text: "please" in text)
    assert screened.left_out == {"repeated": 0, "trained_or_tuned_on": 16, "spoken": 1}
    assert len(screened.rows) == 16


def test_a_corpus_that_was_all_trained_on_is_refused(monkeypatch):
    monkeypatch.setattr(Setup, "was_seen", lambda *_: True)
    with pytest.raises(InputError, match="trained or tuned on 32"):
        certified(corpus())


def test_one_hand_picked_row_voids_the_guarantee(tmp_path):
    result = certified([*corpus(chosen="all")[1:], corpus(chosen="hand-picked")[0]])
    assert (result.certificate.threshold, result.certificate.chosen) == (None, "hand-picked")
    assert "Certified" not in " ".join(result.summary())
    with pytest.raises(InputError, match="hand-picked"):
        result.save_certificate(tmp_path / CERTIFICATE_FILE)


def test_each_try_spends_confidence_and_the_certificate_says_so():
    rows = corpus()
    results = [certified(rows[n:], risk=risk) for n, risk in enumerate((0.02, 0.05, 0.2))]
    assert [result.certificate.threshold for result in results] == [None, None, 0.6]
    assert [attempt.risk for attempt in results[2].certificate.earlier_tries] == [0.02, 0.05]
    assert stated(results[2]).startswith("Certified at try 3 on one corpus: with 85% confidence")


def test_the_same_test_made_again_is_no_new_try():
    first, again = (certified(rows, threshold=0.9) for rows in (corpus(), corpus()[::-1]))
    assert again.certificate == first.certificate


def test_a_threshold_that_is_fixed_after_a_look_at_the_results_is_void():
    score_for_table(corpus(), Setup(own_parser=Slicer()))
    result = certified(corpus(), threshold=0.9)
    assert (result.certificate.threshold, "have been seen" in result.void) == (None, True)


def test_a_parser_that_was_changed_after_a_try_needs_new_sentences():
    certified(corpus())
    mended = Slicer()
    mended.version = "2"
    assert "earlier version" in certified(corpus(), mended).void


def test_a_failure_names_the_confident_errors_and_the_cases_that_it_lacks():
    rows = [*corpus(), Row(text="now slice the tomato", program="(pick tomato)")]
    result = certified(rows, threshold=0.9, risk=0.1)
    assert [(e.text, e.found) for e in result.errors] == [
        ("now slice the tomato", "(slice tomato)")
    ]
    # One error in 46 is the least that bounds the risk at 10%.
    assert (result.certificate.threshold, result.certificate.cleared, result.lacking) == (
        None,
        25,
        21,
    )


def test_a_row_from_a_log_is_judged_in_its_logged_world(kitchen):
    row = Row(text="slice it", program="(slice tomato)", room=("tomato", "potato", "knife"))
    logged = row.model_copy(update={"world": kitchen, "focus": Focus(("tomato",))})
    scores = [certified([each]).scores[0] for each in (row, logged)]
    assert [(s.irreversible, s.right) for s in scores] == [(False, False), (True, True)]


def test_another_fair_reading_is_right():
    row = Row(
        text="slice the tomato",
        program="(pick (sliced tomato))",
        room=("tomato", "knife", "counter"),
    )
    other = Row(**row.model_dump() | {"also": ["(do (pick knife) (slice tomato))"]})
    assert [certified([each]).scores[0].right for each in (row, other)] == [False, True]


def test_every_score_is_on_disk_before_the_statistics(tmp_path, monkeypatch):
    monkeypatch.setattr(certifying, "_test", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        certified(corpus(), threshold=0.9, report=tmp_path / "report.json")
    assert len(json.loads((tmp_path / "report.json").read_text())["scores"]) == 32


def test_a_fault_in_judging_one_row_counts_as_an_error_and_ends_nothing(monkeypatch):
    monkeypatch.setattr("console.studies.trials.same_outcome", lambda *_, **__: 1 / 0)
    result = certified(corpus()[:3], threshold=0.9)
    assert [(s.right, s.irreversible, "fault" in s.found) for s in result.scores] == [
        (False, True, True)
    ] * 3


def test_a_certificate_for_ones_own_parser_sets_its_threshold_and_no_others():
    setup, changed = Setup(own_parser=Slicer()), Slicer()
    certified(corpus(), threshold=0.9).save_certificate(setup.certificate_folder / CERTIFICATE_FILE)
    changed.version = "2"
    assert [Setup(own_parser=p).policy.threshold for p in (Slicer(), changed)] == [0.9, 1]


def test_the_bound_says_what_it_covers_and_has_the_count_for_conversations_beside_it():
    lines = [
        {"text": "slice the tomato", "program": "(slice tomato)"},
        {"text": "slice the potato", "program": "(slice bread)"},
        {"text": "chop the lettuce", "program": "(slice lettuce)"},
    ]
    talk = [Conversation.model_validate({"scene": "kitchen", "lines": lines})]
    plain = stated(certified(corpus(), threshold=0.9))
    assert plain.endswith("commands like those tested. It says nothing about conversations.")
    said = stated(certified(corpus(), threshold=0.9, covers="cuts", conversations=talk))
    assert "That covers cuts." in said
    assert "in 3 test lines, 1 of the 2 losses that ran unasked" in said


def test_errors_that_come_from_one_writer_widen_the_interval_over_writers():
    def interval(wrong):
        rows = [
            Row(
                text=row.text,
                program="(wash mug)" if n in wrong else str(row.program),
                writer=f"w{n // 4}",
            )
            for n, row in enumerate(corpus())
        ]
        return certified(rows, threshold=0.9, risk=0.5).certificate

    spread, together = interval({0, 4, 8, 16}), interval({0, 1, 2, 3})
    assert (spread.writers, spread.bound) == (6, together.bound)
    assert together.over_writers[1] > spread.over_writers[1]


def test_rules_and_lessons_leave_the_certified_threshold_in_force(tmp_path):
    policy, household = tmp_path / "policy.toml", tmp_path / "household.toml"
    plain = Setup(own_parser=Slicer())
    plain.certificate_folder.mkdir(parents=True)
    certified(corpus(), threshold=0.9).save_certificate(plain.certificate_folder / CERTIFICATE_FILE)
    policy.write_text('protect = ["bread"]\n')
    strict = Setup(own_parser=Slicer(), policy_file=policy, household=household)
    session = strict.start_session(MemoryLog())
    session.submit(Utterance("never slice the potato", Source.SCRIPT))
    assert strict.guarantee(session.policy).startswith("Certified")
    asked = [
        session.submit(Utterance(f"slice the {f}", Source.SCRIPT)) for f in ("bread", "potato")
    ]
    assert [each.decision for each in asked] == ["refuse", "confirm"]
