from collections import Counter
from dataclasses import replace

import pytest

from console.study.schedule import schedule
from console.study.study_file import Condition, read_study


def counted_steps(material, number):
    return [step for step in schedule(material, number) if not step.practice]


def is_right(material, trial):
    return material.trials[trial - 1][Condition.GLOSS].choices[0].right


def test_the_shipped_study_has_right_and_wrong_readbacks_in_every_bin(shipped):
    material = shipped.material
    kinds = Counter(
        (int(trial.confidence * 10), is_right(material, n))
        for n, trial in enumerate(material.study.trials, 1)
    )
    assert all(kinds[n, True] == kinds[n, False] > 0 for n in range(10))


def test_the_first_choice_is_the_first_reading_in_every_condition(shipped):
    for prompts in shipped.material.trials:
        assert len({prompt.choices[0].right for prompt in prompts.values()}) == 1
        question = prompts[Condition.QUESTION]
        assert [c.text for c in question.choices if c.text] == list(question.decided.options)
        assert question.text == question.decided.readback != prompts[Condition.GLOSS].text


def test_neither_form_of_the_gates_question_gives_the_answer_away(shipped):
    questions = [prompts[Condition.QUESTION] for prompts in shipped.material.trials]
    forms = Counter((len(each.choices), each.choices[0].right) for each in questions)
    assert min(forms[choices, right] for choices in (1, 2) for right in (True, False)) >= 6
    assert any(each.act for each in questions)


@pytest.mark.parametrize(("size", "orders"), [(1, 1), (2, 2), (3, 6)])
def test_orders_and_trials_are_counterbalanced(shipped, size, orders):
    study = shipped.material.study.model_copy(update={"conditions": tuple(Condition)[:size]})
    material = replace(shipped.material, study=study)
    plans = [counted_steps(material, number) for number in range(1, 7)]
    assert all(sorted(step.trial for step in plan) == list(range(1, 37)) for plan in plans)
    taken = Counter(tuple(dict.fromkeys(step.condition for step in plan)) for plan in plans)
    assert list(taken.values()) == [6 // orders] * orders
    for start in range(0, 6, size):
        assert len({step for plan in plans[start : start + size] for step in plan}) == 36 * size
    for plan in plans:
        wrong = Counter(step.condition for step in plan if not is_right(material, step.trial))
        assert list(wrong.values()) == [18 // size] * size


def test_the_seed_fixes_the_schedule(shipped):
    material = shipped.material
    other = replace(material, study=material.study.model_copy(update={"seed": 2}))
    assert schedule(material, 4) == schedule(material, 4) != schedule(other, 4)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("seed = 3", "format = 2\nseed = 3", "can't read format 2"),
        ("seed = 3", "sead = 3", "unknown field"),
        ("seed = 3", 'seed = 3\nconditions = ["list", "List"]', "list is named twice"),
        ("seed = 3", 'seed = 3\nscene = "attic.toml"', "no scene"),
        ('meant = "(give egg)"', 'meant = "(give egg"', "trials[3]"),
        ('meant = "(give egg)"', 'meant = "(give laptop)"', "(give laptop) has no single plan"),
        ('meant = "(give egg)"', 'meant = "(where egg)"', "a trial needs a command"),
        ("(give bread)", "(give apple)", "practice[1]"),
        ("(put egg garbage_can)", "(give egg)", "read alike"),
        ("0.01", "0.9", "highest confidence first"),
    ],
)
def test_a_mistake_in_a_study_file_is_named(lab, cli, old, new, message):
    lab.file.write_text(lab.file.read_text().replace(old, new))
    status, _, error = cli("study", "check", lab.file)
    assert status == 2
    assert message in error


def test_a_file_saved_on_windows_is_the_same_study(lab, tmp_path):
    text = lab.file.read_text().replace("Check what the robot says.", '""Check\nit.""')
    lab.file.write_text(text)
    (tmp_path / "w.toml").write_text(text, "utf-8-sig", newline="\r\n")
    assert read_study(tmp_path / "w.toml") == read_study(lab.file)


def test_new_never_replaces_a_file(cli, tmp_path):
    assert cli("study", "new", "mine.toml")[0] == 0
    assert len(read_study(tmp_path / "mine.toml").trials) == 36
    (tmp_path / "mine.toml").write_text("# edited")
    assert cli("study", "new", "mine.toml")[0] == 2
    assert (tmp_path / "mine.toml").read_text() == "# edited"


class CutsTheBread:
    def parse(self, text, world):
        return [("(slice bread)", 0.35), ("(slice laptop)", 0.3), ("(give bread)", 0.2)]


def test_trials_are_drawn_from_a_parsers_own_errors(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("console.cli.options.load_parser", lambda _: CutsTheBread())
    lines = [
        f'{{"text": "{verb} the {kind}", "program": "(slice {kind})"}}'
        for verb in ("cut", "chop")
        for kind in ("bread", "tomato", "potato", "lettuce", "laptop")
    ]
    (tmp_path / "c.jsonl").write_text("\n".join(lines))
    drawing = "study", "new", "drawn.toml", "--from", "c.jsonl", "--parser", "own:parser"
    assert "only 8 of its commands" in cli(*drawing)[2]
    assert cli(*drawing, "--trials", 4)[0] == 0
    trials = read_study(tmp_path / "drawn.toml").trials
    assert sum(trial.meant == "(slice bread)" for trial in trials) == 2
    assert [reading.confidence for reading in trials[0].readings] == [0.35, 0.2]
    assert "4 trials, with 2 wrong readbacks" in cli("study", "check", "drawn.toml")[1]
