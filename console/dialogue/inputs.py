"""Reads an input, typed or spoken, for a reply that needs no parser."""

from console.dialogue.hearing import heard_reply
from console.dialogue.replies import Reply, read_reply
from console.dialogue.utterance import MAX_COMMAND, Utterance


def read_input(utterance: Utterance) -> Reply | None:
    if utterance.fault:
        return None
    if len(utterance.text) > MAX_COMMAND:
        return Reply.STOP if read_reply(utterance.text[:MAX_COMMAND]) is Reply.STOP else None
    return heard_reply(utterance.hearing) if utterance.hearing else read_reply(utterance.text)
