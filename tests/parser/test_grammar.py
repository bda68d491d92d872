from dataclasses import replace

import pytest
from hypothesis import given

from parser.corpus.generator import FILE_WEIGHTS
from parser.corpus.phrasings import phrasings
from parser.corpus.rows import Row, read_corpus, write_corpus
from parser.corpus.splits import split_by_writer
from parser.neural.grammar import START, STRUCTURE, advance, from_tokens, stacks_before, to_tokens
from robot_sim.files import InputError
from robot_sim.language.program import NO_KIND, Program, Thing, single
from robot_sim.language.reader import read_program
from robot_sim.language.verbs import Verb
from tests.strategies import programs

TREATING = (Verb.SLICE, Verb.HEAT, Verb.CHILL, Verb.WASH, Verb.FILL)


@given(programs)
def test_every_program_is_a_whole_sequence_of_the_grammar(program):
    # The model writes `any` only for one of "them", and no means that can't serve.
    actions = (a if a.verb in TREATING else replace(a, means=None) for a in program.actions)
    program = Program(tuple(actions)).rewrite(lambda thing: replace(thing, whichever=False))
    stack = START
    for token in to_tokens(program):
        stack = advance(stack, token)
    assert (stack, from_tokens(to_tokens(program))) == ((), program)


@pytest.mark.parametrize(
    "text",
    [
        "(put (any it) floor)",
        "(put_away (except (all anything) mug (color red apple) (from pen desk)))",
        "(give (except (all fruit) (except (all apple) (color red it) (raw it)) orange))",
    ],
)
def test_one_of_them_the_floor_and_several_exceptions_are_written_as_tokens(text):
    tokens = to_tokens(read_program(text))
    assert advance(stacks_before(tokens)[-1], tokens[-1]) == ()
    assert str(from_tokens(tokens)) == text


def test_a_head_may_be_any_word_of_the_language():
    for word in set(STRUCTURE).difference(NO_KIND):
        thing = Thing(word, color="orange", excepting=(Thing(word),))
        program = single(Verb.PUT, thing, Thing(word))
        tokens = to_tokens(program)
        assert advance(stacks_before(tokens)[-1], tokens[-1]) == ()
        assert from_tokens(tokens) == program


def test_every_verb_is_taught():
    taught = {
        p.meaning.strip("()").split()[0] for name in FILE_WEIGHTS for p in phrasings(name, "train")
    }
    assert taught >= set(Verb)


def test_whole_phrasings_are_held_out():
    train, test = (
        {(name, p.pattern) for name in FILE_WEIGHTS for p in phrasings(name, split)}
        for split in ("train", "test")
    )
    assert len(test) > 150
    assert not train & test


def test_no_writer_serves_two_purposes():
    splits = split_by_writer([Row(text=f"{n}", writer=f"w{n % 200}") for n in range(4000)])
    assert sum(len({row.writer for row in rows}) for rows in splits.values()) == 200
    assert [round(len(rows) / 4000, 1) for rows in (splits["train"], splits["test"])] == [0.7, 0.1]


def test_a_corpus_reads_back_also_from_windows(tmp_path):
    rows = [
        Row(text="bin it", program="(put it garbage_can)", holding="(hot egg)", room=("Egg",)),
        Row(text="hi", program=None),
    ]
    write_corpus(tmp_path / "c.jsonl", rows)
    (tmp_path / "c.jsonl").write_bytes(
        b"\xef\xbb\xbf" + (tmp_path / "c.jsonl").read_bytes().replace(b"\n", b"\r\n\r\n")
    )
    assert read_corpus(tmp_path / "c.jsonl") == rows


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "x", "program": "(fly egg)"}', "program: expected a verb"),
        ('{"text": "x"}', "no 'program'"),
        ("[" * 9999, ""),
    ],
)
def test_a_bad_row_is_named_by_its_line(tmp_path, line, message):
    (tmp_path / "c.jsonl").write_text(f"\n{line}\n")
    with pytest.raises(InputError, match=f"line 2: {message}"):
        read_corpus(tmp_path / "c.jsonl")
