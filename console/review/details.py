"""One decision in full, as labelled lines of plain text for the window and the terminal."""

from console.english.uses import Use
from console.english.utterance import Hearing
from console.gate.rules import WHY
from console.review.lessons import lesson_sections
from console.session.events import Decided, Finished, LoggedCandidate
from gloss.losses import loss_phrases
from gloss.steps import say_steps
from robot_sim.world.hazards import hazards_in, sentences
from robot_sim.world.state import World


def details(
    decided: Decided, world: World | None, finished: Finished | None = None
) -> dict[str, list[str]]:
    kinds = world.room.kinds if world else {}
    sections = {
        "Heard": [f"“{decided.text}” ({decided.source})"] if decided.text else [],
        "Recogniser": _heard(decided.hearing) if decided.hearing else [],
        "Said": [decided.readback],
        "Decision": [f"{decided.decision}, by the rule “{decided.rule}”. {WHY[decided.rule]}"],
        **lesson_sections(decided, world),
        "Objections": [f"{each.kind}: {each.message}" for each in decided.objections],
        "Words": _words(decided),
        "Program": [
            decided.program,
            f"confidence {decided.confidence:.3f}, threshold {decided.threshold:g}",
        ]
        if decided.program
        else [],
        "Candidates": [
            f"{candidate.confidence:.3f} {candidate.meaning}  [{_tokens(candidate)}]"
            for candidate in decided.candidates
        ],
        "Losses": loss_phrases(decided.losses, kinds),
        "Hazards": sentences(each for each in decided.hazards if not each.avoided),
        "Hazards avoided": sentences(each for each in decided.hazards if each.avoided),
        "Hazards already there": sentences(hazards_in(world)) if world else [],
        "Plan": [f"{n}. {line}" for n, line in enumerate(_steps(decided, world), 1)],
        "Outcome": [_outcome(finished, world)] if finished else [],
        "Exception": (decided.exception or (finished and finished.exception) or "").splitlines(),
        "Time": [
            f"decided in {decided.took * 1000:.0f} ms"
            + ("" if decided.waited is None else f", {decided.waited:.1f} s after the question")
        ],
    }
    return {title: lines for title, lines in sections.items() if lines}


def _words(decided: Decided) -> list[str]:
    words = [(decided.text[word.start : word.end], word.use) for word in decided.words]
    used = ", ".join(f"{text} ({use})" for text, use in words if use is not Use.UNUSED)
    unused = ", ".join(text for text, use in words if use is Use.UNUSED)
    return [f"{title}: {text}" for title, text in (("Not used", unused), ("Used", used)) if text]


def _tokens(candidate: LoggedCandidate) -> str:
    return ", ".join(f"{token} {confidence:.2f}" for token, confidence in candidate.tokens)


def _steps(decided: Decided, world: World | None) -> list[str]:
    try:
        return say_steps(decided.steps, world) if world else [step.step for step in decided.steps]
    except KeyError:  # today's rules no longer follow this old plan
        return [step.step for step in decided.steps]


def _outcome(finished: Finished, world: World | None) -> str:
    lost = "; ".join(loss_phrases(finished.losses, world.room.kinds if world else {}))
    losses = f"Lost: {lost}." if lost else "Nothing was lost."
    return " ".join(filter(None, (f"{finished.outcome}.", finished.problem, losses)))


def _heard(hearing: Hearing) -> list[str]:
    lines = [f"{share:.2f} “{text}” ({hearing.engine})" for text, share in hearing.alternatives]
    if hearing.first is not None:
        lines.append(
            f"The first hearing was “{hearing.first}”."
            if hearing.first
            else "The first hearing had no words."
        )
    if hearing.over_noise is not None:
        lines.append(f"The voice was {hearing.over_noise:.0f} dB over the noise.")
    return lines
