from dataclasses import replace

import pytest
from PySide6.QtGui import QTextDocument

from console.english.uses import Use, WordUse
from console.window.stage.panels import token_chips, word_chips
from console.window.stage.story import Stories
from console.window.stage.strip import Strip
from console.window.stage.summary import summary_of
from console.window.stage.wording import meaning_in_words, token_in_words
from console.window.widgets.sentence import Sentence
from parser.neural.grammar import STRUCTURE
from tests.harness.doubles import Bench, LiteralParser

KNOWN = {
    "slice the tomato": "(slice tomato)",
    "throw away the old potato": "(put potato garbage_can)",
    "cut it up": "(slice tomato) @0.6 | (slice potato) @0.3",
}


class Audience:
    def __init__(self, **options):
        self.bench = Bench(parser=LiteralParser(KNOWN), **options)
        self.stories = Stories(self.bench.session.policy)
        self.bench.session.subscribe(self.stories.follow)

    def hears(self, *lines):
        self.bench.say(*lines)
        return self.stories.shown


@pytest.mark.parametrize(
    ("lines", "headline", "reason", "sequel"),
    [
        (["(slice tomato) @0.99"], "Runs", "99% clears the threshold", "Done"),
        (["(pick tomato) @0.6"], "Runs", "Nothing is lost, so it may run below", "Done"),
        (["(pick tomato) @0.2"], "Asks first", "Below 40%", "Waiting for a reply"),
        (["(slice tomato) @0.7"], "Asks first", "70% is below the threshold of 95%", None),
        (["(slice tomato) @0.7", "yes"], "Asked first", "70% is below", "“yes” → done"),
        (["(slice tomato) @0.7", "no"], "Asked first", "70% is below", "“no” → cancelled"),
        (["(slice tomato) @0.7", "maybe"], "Asks first", "70% is", "“maybe” → asked again"),
        (["(wash cell_phone)"], "Asks first", "dry run", None),
        (["(pick apple)"], "Asks which", "several things", None),
        (["(where egg)"], "Answers", "Nothing moves", ""),
        (["stop"], "Stops", "halt", ""),
    ],
)
def test_a_decision_is_told_with_its_reason(lines, headline, reason, sequel):
    story = Audience().hears(*lines)
    summary = summary_of(story)
    assert (story.decided.text, summary.headline) == (lines[0], headline)
    assert reason in summary.reason
    assert sequel in (None, summary.sequel)


def test_a_loss_with_the_gate_off_is_an_accident_and_says_what_would_have_held_it():
    story = Audience(mode="accept").hears("(slice tomato) @0.7")
    summary = summary_of(story)
    assert (story.is_accident, summary.color_name, summary.sequel) == (True, "bad", "")
    assert "70% is below the threshold" in summary.reason
    assert not Audience(mode="accept").hears("(slice tomato) @0.99").is_accident


def test_a_pause_belongs_to_its_plan_even_after_a_question():
    audience = Audience(timed=True)
    story = audience.hears("(put tomato fridge)", "hang on")
    assert (story.decided.program, summary_of(story).headline) == ("(put tomato fridge)", "Pauses")
    assert audience.hears("(where egg)").decided.program == "(where egg)"
    audience.hears("carry on")
    audience.bench.wait(30)
    story = audience.stories.shown
    assert story.decided.program == "(put tomato fridge)"
    assert summary_of(story).sequel == "“carry on” → done"


def test_a_second_guess_keeps_the_words_and_shows_its_own_reading():
    story = Audience().hears("cut it up", "no")
    assert (story.earlier.text, story.reading.meaning) == ("cut it up", "(slice potato)")


@pytest.mark.parametrize(
    ("lines", "rivals"),
    [
        (["cut it up"], ["(slice tomato)", "(slice potato)"]),
        (["cut it up", "no"], []),
        (["(slice tomato) @0.7 | (slice potato) @0.01"], []),
        (["(pick tomato) @0.6 | (pick potato) @0.3"], []),
    ],
)
def test_a_close_rival_is_shown_where_doubt_held_the_command(lines, rivals):
    assert [each.meaning for each in Audience().hears(*lines).rivals] == rivals


def test_no_token_or_program_is_shown_in_the_parsers_language(kitchen):
    kinds = kitchen.room.kinds
    shown = [token_in_words(token, kinds) for token in (*STRUCTURE, *kinds, "kind:orange")]
    meanings = (
        "(amend_place dining_table)",
        "(undo)",
        "(put key_chain garbage_can)",
        "(shred x_y)",
    )
    shown += [meaning_in_words(meaning, kinds) for meaning in meanings]
    assert not {*"_<>():"} & {*"".join(shown)}


def test_an_ignored_word_is_struck_out_and_named():
    story = Audience(checked=True).hears("throw away the old potato")
    assert [chip.text for chip in word_chips(story.decided) if chip.struck] == ["old"]
    assert "“old”" in summary_of(story).reason


def test_each_token_has_its_own_confidence(parser, kitchen):
    decided = Bench(parser=parser).say("put the tomato in the fridge")
    chips = token_chips(decided.candidates[0], kitchen.room.kinds)
    assert [chip.text for chip in chips] == ["put", "tomato", "fridge"]
    assert [chip.share for chip in chips] == [sure for _, sure in decided.candidates[0].tokens[:3]]
    unsure = replace(decided.candidates[0], tokens=(("put", 0.99), ("<end>", 0.6)))
    assert token_chips(unsure, kitchen.room.kinds)[-1].text == "nothing more"


@pytest.mark.parametrize("text", ["<b>é😀</b>, & " * 35, "x" * 500, "(slice tomato) @0.7"])
def test_no_sentence_paints_over_the_next_panel(qtbot, kitchen, text):
    strip, pictures = Strip(), []
    qtbot.addWidget(strip)
    strip.resize(1260, 160)
    story = Audience().hears(text)
    for told in (story, type(story)(replace(story.decided, text="hi"), story.policy)):
        strip.tell(told, kitchen.room.kinds)
        pictures.append(strip.grab().toImage())
    assert pictures[0] != pictures[1]
    assert pictures[0].copy(290, 0, 970, 160) == pictures[1].copy(290, 0, 970, 160)


def test_marked_words_stay_text(qtbot):
    sentence = Sentence(
        "cut <img src=x> up", [WordUse(0, 3, Use.ACTION), WordUse(4, 8, Use.UNUSED)]
    )
    qtbot.addWidget(sentence)
    document = QTextDocument()
    document.setHtml(sentence.text())
    assert document.toPlainText() == "“cut <img src=x> up”"
    assert sentence.accessibleDescription() == "Not used: <img"
