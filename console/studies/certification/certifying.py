"""`calibrate`: certifies a threshold on a corpus that has served nothing else."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np

from console.configuration import Setup
from console.faults import report_fault
from console.gate.policy import Policy
from console.gate.rules import Decision, Rule
from console.outputs import writing
from console.review.progress import Progress
from console.studies.certification import tries
from console.studies.certification.counts import passing
from console.studies.certification.result import Result
from console.studies.certification.screening import SEEN, Screened, screen
from console.studies.conversations.labels import Conversation, Verdict
from console.studies.conversations.talk import play_conversation
from console.studies.metrics import share_interval
from console.studies.score import Score
from console.studies.trials import Trial, case_of, try_case
from parser.calibration import learn_then_test
from parser.calibration.certificate import Certificate, InConversation, Method, Try
from parser.corpus.rows import Row
from parser.seen import has_record, sentence_hash
from robot_sim.files import InputError

# With these settings a plan is held by no rule but those that the threshold doesn't move.
OPEN_GATE = Policy(threshold=0.0, floor=0.0)
_HAND_PICKED = (
    "Some of these sentences were hand-picked, so they say nothing about commands in general. "
    "Judge every command, or a random sample."
)
_UNCHECKED = "The check of words was off, and the console never runs without it."


@dataclass(frozen=True)
class Request:
    risk: float = 0.02
    confidence: float = 0.95
    threshold: float | None = None  # None searches for the lowest
    check: bool = True
    report: Path | None = None  # None is a new file in the user's data folder
    covers: str = ""
    conversations: Sequence[Conversation] = ()  # whose counts are to stand beside the bound

    def __post_init__(self) -> None:
        if not (0 < self.risk < 1 and 0 < self.confidence < 1):
            raise InputError("--risk and --confidence lie between 0 and 1, such as 0.02 and 0.95")
        if self.threshold is not None and not 0 <= self.threshold < 1:
            raise InputError(
                "a threshold to certify is at least 0 and below 1, since 1 asks always"
            )


def certify(
    rows: Sequence[Row], setup: Setup, request: Request, progress: Progress | None = None
) -> Result:
    """A corpus may be good for one run alone, so the scores are on disk before anything else is done."""
    screened = screen(rows, setup.was_seen)
    if not screened.rows:
        seen = screened.left_out[SEEN]
        why = f"the model was trained or tuned on {seen} of them" if seen else "none is typed"
        raise InputError(f"no sentence here can certify a threshold: {why}")
    method: Method = "search" if request.threshold is None else "fixed"
    entry = _entry(screened, setup, method, request)
    report = request.report or _new_report(entry.attempt)
    _save(report, {"try": entry.attempt.model_dump()})
    earlier = tries.record_try(entry)
    scores = _scores(screened.rows, setup, progress, check=request.check)
    judged = {"try": entry.attempt.model_dump(), "scores": [asdict(score) for score in scores]}
    with suppress(InputError):  # a disk that has just filled up must not cost the result as well
        _save(report, judged)
    void = _UNCHECKED if not request.check else tries.why_void(entry, earlier)
    void = _HAND_PICKED if screened.chosen == "hand-picked" else void
    result = _result(scores, screened, entry.attempt, request)
    knows_training = setup.own_parser is None and has_record(setup.model)
    result = replace(result.after(earlier, void), knows_training=knows_training)
    if request.conversations and result.certificate.threshold is not None:
        talk = _in_conversation(request.conversations, replace(setup, threshold=result.tested))
        certificate = result.certificate.model_copy(update={"in_conversation": talk})
        result = replace(result, certificate=certificate)
    with suppress(InputError):
        _save(report, result.as_json() | judged)
        result = replace(result, report=report)
    return result


def score_for_table(
    rows: Sequence[Row], setup: Setup, progress: Progress | None = None, *, check: bool = True
) -> tuple[list[Score], int]:
    """With how many the model has seen. A look at the results by threshold counts as a try."""
    screened = screen(rows, lambda _: False)
    tries.record_try(_entry(screened, setup, "table", Request(check=check)))
    scores = _scores(screened.rows, setup, progress, check=check)
    return scores, sum(setup.was_seen(row.text) for row in screened.rows)


def _scores(
    rows: Sequence[Row], setup: Setup, progress: Progress | None = None, *, check: bool = True
) -> list[Score]:
    scores = []
    for done, row in enumerate(rows, 1):
        case = case_of(row, setup.stage.world, check=check)
        scores.append(_score(try_case(case, setup.parser, OPEN_GATE)))
        if progress:
            progress("Parsing", done, len(rows))
    return scores


def _score(trial: Trial) -> Score:
    try:
        return trial.score
    except Exception as error:  # noqa: BLE001 - one odd label must not end a run that can't be repeated
        case, plan = trial.case, trial.judgement.plan
        found, irreversible = (
            f"a fault in judging it ({report_fault(error)})",
            bool(plan and plan.irreversible),
        )
        facts = trial.confidence, False, irreversible, trial.judgement.rule
        return Score(case.text, found, str(case.meant), *facts, case.group, case.writer)


def _in_conversation(conversations: Sequence[Conversation], setup: Setup) -> InConversation:
    played = [
        line
        for number, conversation in enumerate(conversations, 1)
        for line in play_conversation(number, conversation, setup)
        if line.verdict is not Verdict.BAD_LABEL
    ]
    ran = [line.event for line in played if line.event.decision is Decision.EXECUTE]
    return InConversation(
        lines=len(played),
        losses_unasked=sum(event.irreversible and event.rule is Rule.CLEAR for event in ran),
        wrong_losses=sum(line.wrong_loss for line in played),
    )


def _entry(screened: Screened, setup: Setup, method: Method, request: Request) -> tries.Entry:
    attempt = Try(
        time=tries.now(),
        method=method,
        model=setup.digest,
        corpus=screened.digest,
        risk=request.risk,
        confidence=request.confidence,
        threshold=request.threshold,
    )
    return tries.Entry(
        attempt=attempt,
        source=setup.parser_source,
        files=setup.parser_digest,
        check=request.check,
        sentences=tuple(sentence_hash(row.text).hex() for row in screened.rows),
    )


def _result(scores: list[Score], screened: Screened, attempt: Try, request: Request) -> Result:
    tested, lacking, bound = _test(scores, request)
    passed = passing(scores, tested)
    unasked = [score for score in passed if score.unheld and not lacking]
    certificate = Certificate(
        model=attempt.model,
        corpus=attempt.corpus,
        risk=request.risk,
        confidence=request.confidence,
        threshold=None if lacking else tested,
        irreversible=sum(score.irreversible for score in scores),
        unasked=len(unasked),
        wrong=sum(not score.right for score in unasked),
        method=attempt.method,
        bound=bound,
        sentences=len(scores),
        cleared=len(passed),
        wrong_cleared=sum(not score.right for score in passed),
        chosen=screened.chosen,
        covers=request.covers,
        writers=len({score.writer for score in passed if score.writer}) or None,
        over_writers=share_interval([s.writer for s in passed], [not s.right for s in passed]),
    )
    return Result(
        certificate, tuple(scores), tested, request.confidence, lacking, screened.left_out
    )


def _test(scores: Sequence[Score], request: Request) -> tuple[float, int, float | None]:
    """The threshold, how many cases it lacks, and its exact bound if it was fixed beforehand."""
    level = request.confidence
    if request.threshold is not None:
        passed = passing(scores, request.threshold)
        wrong, cases = sum(not score.right for score in passed), len(passed)
        bound = learn_then_test.upper_bound(wrong, cases, level)
        lacking = learn_then_test.more_cases_needed(wrong, cases, request.risk, level)
        return request.threshold, 0 if bound <= request.risk else max(lacking, 1), bound
    # The bound must also hold for what would run unasked, where other rules hold many right ones.
    samples = [_sample([s for s in scores if s.checked]), _sample([s for s in scores if s.unheld])]
    found = learn_then_test.lowest_threshold(samples, request.risk, level)
    if found is not None:
        return found, 0, None
    misses = (learn_then_test.nearest_miss(sample, request.risk, level) for sample in samples)
    return *max(misses, key=lambda miss: miss[1]), None


def _sample(scores: Sequence[Score]) -> learn_then_test.Sample:
    confidences = np.array([score.confidence for score in scores], float)
    return confidences, np.array([not score.right for score in scores], bool)


def _new_report(attempt: Try) -> Path:
    stamp = "".join(filter(str.isdigit, attempt.time))[:14]
    return tries.calibration_folder() / f"{stamp}-{attempt.corpus[:8]}.json"


def _save(path: Path, content: Mapping[str, object]) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    with writing(path, private=True) as draft:  # its sentences may come from a log
        draft.write_text(json.dumps(content, indent=1) + "\n", "utf-8")
