"""One participant's way through a study. Each answer is on disk before the next step is shown."""

from pathlib import Path

from console.study.prompts import Material, Prompt
from console.study.records import Answer, line_of
from console.study.results import Results, now
from console.study.schedule import Step, schedule
from robot_sim.files import InputError, append_line


class Sitting:
    def __init__(self, material: Material, source: Path, results: Results, pseudonym: str) -> None:
        """Takes up where that participant left off, if they have begun. Raises InputError."""
        self.material, self.pseudonym = material, pseudonym
        self._source, self._results = source, results
        known = next((p for p in results.participants() if p.pseudonym == pseudonym), None)
        if known and known.finished:
            raise InputError(f"{pseudonym} has finished already; choose another pseudonym")
        self.steps = schedule(material, known.consent.number) if known else []
        self._answered = {answer.step for answer in known.answers} if known else set()
        if not self._answered <= {*self.steps}:
            raise InputError(f"{results.file_of(pseudonym)}: its answers don't fit this study")
        self.resumed = known is not None  # until the next answer

    @property
    def has_consented(self) -> bool:
        return bool(self.steps)

    @property
    def left(self) -> list[Step]:
        return [step for step in self.steps if step not in self._answered]

    @property
    def prompt(self) -> Prompt:
        step = self.left[0]
        prompts = self.material.practice if step.practice else self.material.trials
        return prompts[step.trial - 1][step.condition]

    def consent(self) -> None:
        """Nothing about a participant is recorded before this. Raises InputError or OSError."""
        consent = self._results.enrol(self.pseudonym, self.material, self._source)
        self.steps = schedule(self.material, consent.number)

    def answer(self, picked: int | None, seconds: float, rewritten: str | None = None) -> Answer:
        """Raises OSError, and then stays at the same step."""
        step, prompt = self.left[0], self.prompt
        answer = Answer(
            condition=step.condition,
            trial=step.trial,
            practice=step.practice,
            text=prompt.text,
            act=prompt.act,
            choices=prompt.choices,
            picked=picked,
            rewritten=rewritten and rewritten.encode(errors="replace").decode(),
            seconds=round(seconds, 3),
            resumed=self.resumed,
            time=now(),
        )
        path = self._results.file_of(self.pseudonym)
        path.stat()  # a file that was moved away must not start again without its consent
        append_line(path, line_of(answer))
        self._answered.add(step)
        self.resumed = False
        return answer
