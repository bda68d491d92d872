from dataclasses import replace

import pytest
from hypothesis import given

from parser.corpus.generator import FILE_WEIGHTS
from parser.corpus.phrasings import phrasings
from parser.corpus.rows import Row, read_corpus, write_corpus
from parser.corpus.splits import split_by_writer
from parser.neural.grammar import START, advance, from_tokens, to_tokens
from robot_sim.files import InputError
from robot_sim.language.program import Program
from robot_sim.language.verbs import Verb
from tests.strategies import programs

TREATING = (Verb.SLICE, Verb.HEAT, Verb.CHILL, Verb.WASH, Verb.FILL)


@given(programs)
def test_every_program_is_a_whole_sequence_of_the_grammar(program):
    # The model writes no `any`, which the gate reads from the words, and no means that can't serve.
    actions = (a if a.verb in TREATING else replace(a, means=None) for a in program.actions)
    program = Program(tuple(actions)).rewrite(lambda thing: replace(thing, whichever=False))
    stack = START
    for token in to_tokens(program):
        stack = advance(stack, token)
    assert (stack, from_tokens(to_tokens(program))) == ((), program)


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
        ('{"text": "x", "program": "(fly)"}', "program: expected a verb"),
        ('{"text": "x"}', "no 'program'"),
        ("[" * 9999, ""),
    ],
)
def test_a_bad_row_is_named_by_its_line(tmp_path, line, message):
    (tmp_path / "c.jsonl").write_text(f"\n{line}\n")
    with pytest.raises(InputError, match=f"line 2: {message}"):
        read_corpus(tmp_path / "c.jsonl")
