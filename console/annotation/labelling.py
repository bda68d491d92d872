"""Labels one command after another. Confident tokens fill themselves in; doubtful ones are asked."""

from pathlib import Path

from console.studies.trials import case_of
from gloss.grammar import say
from parser.corpus.rows import Row, line_of, read_corpus
from parser.meaning import Amendment, Meaning
from parser.neural.decoding import Hypothesis
from parser.neural.grammar import LIKEWISE, MAX_TOKENS, from_tokens
from parser.neural.neural_parser import NeuralParser
from robot_sim.files import append_line
from robot_sim.language.canonical import canonical
from robot_sim.language.program import Program
from robot_sim.world.naming import capitalised
from robot_sim.world.state import World


class Annotation:
    """Each label is on disk once it is saved, and commands that are already in `out` are passed over."""

    def __init__(
        self, rows: list[Row], out: Path, parser: NeuralParser, scene: World, threshold: float
    ) -> None:
        self.out, self._parser, self._scene, self._threshold = out, parser, scene, threshold
        done = {_key(row) for row in read_corpus(out)} if out.exists() else set()
        distinct = {_key(row): row for row in rows}
        self.total = len(distinct)
        self.left = [row for key, row in distinct.items() if key not in done]
        self._begin()

    @property
    def tokens(self) -> tuple[str, ...]:
        return self._path[-1].tokens

    @property
    def whole(self) -> bool:
        return not self._path[-1].stack

    def options(self) -> list[tuple[str, float]]:
        """Every token that may come next, the likeliest first."""
        return [] if self.whole else self._options(self._path[-1])

    def choose(self, token: str) -> None:
        """Raises KeyError for a token that can't come next."""
        self._path.append(self._path[-1].extended(token, dict(self.options())[token]))
        self._fill()

    def back(self) -> None:
        """Takes the last token back, also one that filled itself in."""
        del self._path[max(len(self._path) - 1, 1) :]

    def readback(self) -> str:
        """Of the tokens so far, with the likeliest ending."""
        hypothesis = self._path[-1]
        while hypothesis.stack and (options := self._options(hypothesis)):
            hypothesis = hypothesis.extended(*options[0])
        if hypothesis.stack:
            return "That is too long for one program. Take some tokens back."
        meaning = from_tokens(hypothesis.tokens)
        if isinstance(meaning, Program):
            return f"{capitalised(say(meaning, self._context.kinds))}."
        return f"The robot must not act ({meaning})."

    def save(self) -> None:
        """Raises OSError, and then stays at this command."""
        meaning: Meaning = from_tokens(self.tokens)
        assert not isinstance(meaning, Amendment)
        row = self.left[0].model_copy(
            update={"program": canonical(meaning) if isinstance(meaning, Program) else None}
        )
        append_line(self.out, line_of(row))
        self.skip()

    def skip(self) -> None:
        del self.left[0]
        self._begin()

    def _begin(self) -> None:
        self._path = [Hypothesis()]
        if self.left:
            self._context = case_of(self.left[0], self._scene).context
            self._decoder = self._parser.decoder(self.left[0].text, self._context)
            self._fill()

    def _fill(self) -> None:
        while (options := self.options()) and options[0][1] >= self._threshold:
            self._path.append(self._path[-1].extended(*options[0]))

    def _options(self, hypothesis: Hypothesis) -> list[tuple[str, float]]:
        options = self._decoder.options(hypothesis) if len(hypothesis.tokens) < MAX_TOKENS else []
        # A corpus has whole programs.
        return [option for option in options if not option[0].startswith(("amend_", LIKEWISE))]


def _key(row: Row) -> tuple[object, ...]:
    return row.text, row.room, row.holding
