import csv
import stat

import pytest

from console.study.analysis import analyse
from console.study.figures import published_table
from console.study.scoring import score
from console.study.study_file import Condition
from parser.protocol import ExternalParser
from robot_sim.files import InputError
from tests.harness.participants import Habits

HABITS = {
    Condition.GLOSS: Habits(wrong_accepted=0.6, right_accepted=0.7, seconds=2),
    Condition.LIST: Habits(wrong_accepted=0.35, right_accepted=0.8, seconds=6),
    Condition.QUESTION: Habits(wrong_accepted=0.1, right_accepted=0.9, seconds=3),
}


class Listed:
    """A parser that knows a few sentences."""

    def parse(self, text, world):
        known = {
            "slice the tomato": "(slice tomato)",
            "slice the spud": "(slice potato)",
            "cut the potato": "(slice potato)",
            "throw away the egg": "(put egg garbage_can)",
        }
        return [(known.get(text.lower()), 0.9)]


def tables_of(lab, **options):
    found = analyse(lab.results, ExternalParser(Listed()), **options)
    return {
        (line.condition, line.system, line.judges): line.measures
        for lines in found.tables.values()
        for line in lines
    }, found.cautions


def scored_in(lab):
    study, world = lab.material.study, lab.material.world
    return score(lab.results.participants(), study, world, ExternalParser(Listed()))


def values(measures):
    return pytest.approx([estimate.value for estimate in measures.values()])


def is_near(estimate, truth):
    """Within about three standard errors, of an interval that isn't empty."""
    low, high = estimate.interval
    return low < estimate.value < high and abs(estimate.value - truth) < 0.8 * (high - low)


def test_the_known_rates_of_simulated_participants_are_found(shipped):
    shipped.simulate(18, HABITS)
    tables, cautions = tables_of(shipped)
    assert cautions == []
    for condition, habits in HABITS.items():
        found, chosen = tables[condition, "", "singly"], tables[condition, "chosen", "singly"]
        assert is_near(found["wrong accepted"], habits.wrong_accepted)
        assert is_near(found["right accepted"], habits.right_accepted)
        assert is_near(found["seconds"], habits.seconds)
        low, high = found["wrong accepted"].interval
        assert high - low < 0.25
        assert chosen["risk"].interval[0] < chosen["risk"].value < chosen["risk"].interval[1]
    gloss = tables["gloss", "chosen", "singly"]
    assert is_near(gloss["coverage"], (0.6 + 0.7) / 2)
    assert is_near(gloss["risk"], 0.6 / (0.6 + 0.7))
    assert is_near(tables["question minus gloss", "", "singly"]["wrong accepted"], 0.1 - 0.6)
    singly, majority = (tables["question", "chosen", by]["risk"] for by in ("singly", "majority"))
    assert majority.value < singly.value


def test_the_papers_table_for_judges_who_accept_everything(lab):
    lab.simulate(3, dict.fromkeys(Condition, Habits(wrong_accepted=1)))
    tables, _ = tables_of(lab)
    everything = [1, 2 / 3, 1 / 2, 5 / 13]  # coverage, risk, F1 and F0.5
    assert values(tables["", "accept", ""]) == everything
    assert values(tables["gloss", "chosen", "singly"]) == everything
    assert values(tables["", "tuned", ""]) == [2 / 3, 1 / 2, 2 / 3, 5 / 9]
    # The parse of the gloss "slice the spud" mends a wrong program.
    assert values(tables["gloss", "re-parsed", "singly"]) == [1, 1 / 3, 4 / 5, 5 / 7]


def test_a_list_is_mended_by_picking_and_by_rewriting(lab):
    lab.simulate(3)
    tables, _ = tables_of(lab)
    assert values(tables["list", "chosen", "singly"]) == [1, 0, 1, 1]
    assert tables["list", "", "singly"]["rewritten"].value == pytest.approx(1 / 3)
    assert values(tables["gloss", "chosen", "singly"]) == [1 / 3, 0, 1, 1]


@pytest.mark.parametrize(("careful", "careless", "coverage"), [(2, 1, 1 / 3), (2, 2, 2 / 3)])
def test_the_majority_decides_and_a_tie_is_split(lab, careful, careless, coverage):
    lab.simulate(3 * careful)
    lab.simulate(3 * careless, {Condition.GLOSS: Habits(wrong_accepted=1)})
    scored = [each for each in scored_in(lab) if each.answer.condition is Condition.GLOSS]
    *_, chosen, _ = published_table(scored, lab.material.study)
    assert (chosen.system, chosen.judges) == ("chosen", "majority")
    assert chosen.measures["coverage"].value == pytest.approx(coverage)


def test_those_who_broke_off_count_only_on_request(lab):
    lab.simulate(1, steps=2)
    with pytest.raises(InputError, match="--unfinished"):
        tables_of(lab)
    tables, _ = tables_of(lab, unfinished=True)
    assert tables["gloss", "", "singly"]["seconds"].interval is None
    lab.simulate(1)
    assert "Left out, as unfinished: p1." in tables_of(lab)[1]


def test_a_change_of_wording_during_a_study_is_pointed_out(lab):
    lab.simulate(4)
    path = lab.results.file_of("p4")
    path.write_text(path.read_text().replace("Which did you mean?", "Pick one."))
    assert any("different wordings in 1 trial" in caution for caution in tables_of(lab)[1])


def test_the_files_are_private_and_text_stays_text(lab, cli, monkeypatch):
    monkeypatch.setattr("console.cli.options.load_parser", lambda _: Listed())
    sitting = lab.sitting()
    sitting.consent()
    while sitting.left:
        sitting.answer(*((None, 4.0, "=1+1") if sitting.prompt.can_rewrite else (1, 2.0)))
    assert cli("study", "analyse", lab.results.folder, "--parser", "own:parser")[0] == 0
    out = lab.results.folder / "analysis"
    assert [stat.S_IMODE(path.stat().st_mode) for path in out.iterdir()] == [0o600] * 3
    answers, figures = (
        list(csv.DictReader((out / name).read_text("utf-8-sig").splitlines()))
        for name in ("answers.csv", "figures.csv")
    )
    assert [row["rewritten"] for row in answers] == ["", "'=1+1", ""]
    times = [row for row in figures if (row["table"], row["measure"]) == ("answers", "seconds")]
    assert [float(row["value"]) for row in times] == [2, 4, 2]
    page = (out / "report.html").read_text("utf-8")
    assert "A &lt;b&gt;small&lt;/b&gt; study" in page
    assert page.count("data:image/svg+xml") == 2


def test_a_folder_without_results_is_named(cli, tmp_path):
    assert "no study has results here" in cli("study", "analyse", tmp_path)[2]
