"""A transcript is read once, and everyone gets that same reading."""

import sys
from dataclasses import FrozenInstanceError

import pytest

from console.english.reading import read
from tests.harness.doubles import Bench, LiteralParser


def test_nobody_can_change_a_reading(kitchen):
    sentence = read("put the red apple in the bowl", kitchen).sentence
    request = sentence.requests[0]
    parts = (request, request.clause, request.phrase, request.links[0], request.links[0].phrase)
    for part in (sentence, *parts, *sentence.tokens):
        with pytest.raises(FrozenInstanceError):
            part.tokens = ()


def test_the_raw_sentence_is_handed_on_only_a_few_times():
    text, handed = "slice the tomato", []
    bench = Bench(parser=LiteralParser({text: "(slice tomato)"}), checked=True)

    def note(frame, event, _):
        is_a_copy = frame.f_back.f_globals["__name__"] == "dataclasses"
        is_ours = frame.f_globals["__name__"].startswith("console.") and not is_a_copy
        arguments = frame.f_code.co_varnames[: frame.f_code.co_argcount]
        if event == "call" and is_ours and any(frame.f_locals.get(a) is text for a in arguments):
            handed.append(frame.f_code.co_name)

    sys.setprofile(note)
    try:
        decided = bench.say(text)
    finally:
        sys.setprofile(None)
    assert decided.decision == "execute"
    assert handed.count("tokens_of") == 1
    assert len(handed) <= 14, handed


@pytest.mark.parametrize("thanks", ["thanks a lot", "thanks so much", "thank you kindly", "cheers"])
def test_thanks_are_the_same_beside_a_yes_and_beside_an_order(thanks):
    assert read(f"yes, {thanks}").reply == "yes"
    order = f"slice the tomato, {thanks}"
    bench = Bench(parser=LiteralParser({order: "(slice tomato)"}), checked=True)
    assert bench.say(order).decision == "execute"
