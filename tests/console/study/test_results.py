import shutil
import stat

import pytest

from console.outputs import check_output
from console.study.results import pseudonym_of
from console.study.study_file import read_study
from robot_sim.files import InputError
from robot_sim.world.scene import scene_path


def test_nothing_is_recorded_before_consent_and_all_is_private_after(lab):
    sitting = lab.sitting()
    assert not lab.results.folder.exists()
    sitting.consent()
    assert {stat.S_IMODE(path.stat().st_mode) for path in lab.results.folder.iterdir()} == {0o600}
    assert lab.results.participants()[0].consent.text == lab.material.study.consent


def test_a_line_cut_short_by_a_crash_is_asked_again_and_nothing_is_rewritten(lab):
    lab.simulate(1, steps=4)
    path = lab.results.file_of("p1")
    left_by_the_crash = path.read_bytes()[:-40]
    path.write_bytes(left_by_the_crash)
    sitting = lab.sitting()
    assert sitting.left == sitting.steps[3:]
    while sitting.left:
        sitting.answer(1, 1.0)
    (participant,) = lab.results.participants()
    assert [answer.step for answer in participant.answers] == sitting.steps
    assert [n for n, answer in enumerate(participant.answers) if answer.resumed] == [3]
    assert participant.damaged == (5,)
    assert path.read_bytes().startswith(left_by_the_crash)


def test_answers_are_never_replaced(lab):
    late = lab.sitting()
    lab.simulate(1)
    with pytest.raises(InputError, match="is taken"):
        late.consent()
    with pytest.raises(InputError, match="finished already"):
        lab.sitting()
    with pytest.raises(InputError, match="a participant's answers"):
        check_output(lab.results.file_of("p1"))


def test_one_participant_has_one_window(lab, cli):
    with lab.results.reserved_for("p1"):
        assert "open already" in cli("study", "run", lab.file, "--participant", "P1")[2]


def test_a_newcomer_takes_the_place_of_one_who_withdrew(lab):
    lab.simulate(3, steps=0)
    lab.results.file_of("p2").unlink()
    lab.sitting("new").consent()
    assert [each.pseudonym for each in lab.results.participants()] == ["p1", "new", "p3"]


def test_once_begun_a_study_may_change_its_consent_text_but_not_its_trials(lab, cli):
    lab.simulate(1, steps=0)
    lab.file.write_text(lab.file.read_text().replace("any time", "any moment"))
    assert "tomato" in lab.results.world_for(read_study(lab.file), lab.file).items
    lab.file.write_text(lab.file.read_text().replace("Cut the tomato", "Chop the tomato"))
    assert "differs in its trials" in cli("study", "run", lab.file)[2]


def test_a_changed_scene_file_is_noticed(lab, cli, tmp_path):
    scene = shutil.copy(scene_path("kitchen"), tmp_path / "mine.toml")
    lab.file.write_text('scene = "mine.toml"\n' + lab.file.read_text())
    type(lab)(lab.file, lab.results.folder, lab.material.world).simulate(1, steps=0)
    assert "tomato" in lab.results.world_for(read_study(lab.file), lab.file).items
    scene.write_text(scene.read_text().replace('"green"', '"yellow"'))
    assert "differs in its scene" in cli("study", "run", lab.file)[2]


def test_a_copied_file_is_not_counted_twice(lab):
    lab.simulate(1)
    shutil.copy(lab.results.file_of("p1"), lab.results.file_of("p1 (copy)"))
    with pytest.raises(InputError, match="holds the answers of p1"):
        lab.results.participants()


@pytest.mark.parametrize("name", ["", "../p1", "a b", "x" * 33])
def test_a_pseudonym_is_a_plain_file_name(name):
    with pytest.raises(InputError, match="can't be a pseudonym"):
        pseudonym_of(name)
