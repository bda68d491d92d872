from console.dialogue.hearing import understand_hearing
from console.english.utterance import Hearing
from parser.context import context_of
from parser.meaning import Amendment, Candidate, Mention, Parse
from robot_sim.language.program import Thing
from robot_sim.language.reader import read_program
from robot_sim.language.verbs import Role
from tests.harness.doubles import spoken

MEANINGS = {
    "sliced egg": Amendment(Role.THING, Thing("egg")),
    "slice the egg": read_program("(slice egg)"),
    "slice the bread": read_program("(slice bread)"),
}


class LastWordParser:
    def parse(self, text, context):
        word = text.split()[-1]
        mention = Mention(len(text) - len(word), len(text), frozenset({word}), frozenset())
        return Parse((Candidate(MEANINGS[text], 0.99),), (mention,))


def test_mentions_are_spans_of_their_own_transcript(kitchen):
    hearing = Hearing("test", tuple(zip(MEANINGS, (0.5, 0.3, 0.2), strict=True)))
    heard = understand_hearing(LastWordParser(), spoken(hearing), context_of(kitchen))
    assert (heard.reading.text, str(heard.parse.best.meaning)) == ("slice the egg", "(slice egg)")
    assert [(r.reading.text, r.share) for r in heard.rivals] == [
        ("sliced egg", 0.5),
        ("slice the bread", 0.2),
    ]
    spans = [
        t.reading.text[m.start : m.end] for t in (heard, *heard.rivals) for m in t.parse.mentions
    ]
    assert spans == ["egg", "egg", "bread"]


def test_a_choice_is_clear_only_if_nearly_every_transcript_makes_it():
    def number(reading):
        return {"one": 0, "the first": 0, "two": 1}.get(reading.text)

    assert spoken(Hearing("test", (("one", 0.6), ("the first", 0.35)))).surely(number) == 0
    assert spoken(Hearing("test", (("one", 0.8), ("two", 0.2)))).surely(number) is None
    assert spoken(Hearing("test", (("one", 0.8), ("none", 0.2)))).surely(number) is None
