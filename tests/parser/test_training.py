import tarfile

import pytest
import torch
from safetensors.torch import load_file

from console.configuration import Setup
from parser.calibration.digest import SHIPPED_MODEL, files_digest
from parser.context import context_of
from parser.corpus.alfred import import_alfred
from parser.corpus.rows import Row
from parser.neural.decoding import Hypothesis
from parser.training import recipe
from robot_sim.files import InputError

ROWS = [
    Row(text=f"yeet the {kind}", program=f"(put {kind} garbage_can)")
    for kind in ("egg", "mug", "fork", "bread")
]


@pytest.fixture(autouse=True)
def _short_chunks(monkeypatch):
    for module in ("stream", "loop"):
        monkeypatch.setattr(f"parser.training.{module}.BATCHES_PER_CHUNK", 2)


def test_an_interrupted_run_resumes_to_the_same_weights_and_moves_towards_the_corpus(
    tmp_path, kitchen
):

    adapting = recipe.Recipe(ROWS, [], SHIPPED_MODEL, chunks=8)
    recipe.train(adapting, tmp_path / "whole", lambda *_: None)

    def interrupt(_, done, total):
        if done == 6:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        recipe.train(adapting, tmp_path / "resumed", interrupt)
    with pytest.raises(InputError, match="other data"):
        recipe.train(
            recipe.Recipe(ROWS[1:], [], SHIPPED_MODEL, chunks=8), tmp_path / "resumed", interrupt
        )
    done = []
    recipe.train(adapting, tmp_path / "resumed", lambda _, chunk, total: done.append(chunk))
    assert done == [6, 7, 8]
    assert (
        files_digest(tmp_path / "resumed")
        == files_digest(tmp_path / "whole")
        != files_digest(SHIPPED_MODEL)
    )
    adapted = Setup(model=tmp_path / "whole")
    before, after = (
        dict(each.decoder("yeet the spoon", context_of(kitchen)).options(Hypothesis()))["put"]
        for each in (Setup().parser, adapted.parser)
    )
    assert after > 3 * before
    assert adapted.policy.threshold == 1


def test_training_gives_the_same_weights_every_time_on_many_threads(tmp_path):
    """Compares the checkpoints, since rounding to 8 bits hides most differences in a saved model."""
    threads = torch.get_num_threads()
    torch.set_num_threads(4)
    try:
        for name in "ab":
            recipe.train(
                recipe.Recipe(ROWS, [], SHIPPED_MODEL, chunks=5), tmp_path / name, lambda *_: None
            )
    finally:
        torch.set_num_threads(threads)
    first, second = (load_file(tmp_path / name / recipe.CHECKPOINT_FILE) for name in "ab")
    assert [name for name in first if not torch.equal(first[name], second[name])] == []


def test_alfred_is_imported_from_its_upstream_layout(public_data, parser, tmp_path):
    with tarfile.open(public_data / "alfred" / "alfred.tar.xz") as archive:
        archive.extractall(
            tmp_path,
            [m for m in archive if "layouts" in m.name or "valid_seen" in m.name],
            filter="data",
        )
    rows = list(import_alfred(tmp_path / "alfred", parser.lexicon))
    assert {row.group for row in rows} == {"goal", "step", "walk"}
    assert sum(row.program.kinds() <= set(row.room) for row in rows) / len(rows) > 0.95
    assert all(row.writer for row in rows)
