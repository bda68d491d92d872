"""Words that turn down the safe way round a danger. The danger is then asked about by itself."""

from dataclasses import replace

from console.dialogue.memory import Memory
from console.english.reading import Reading
from console.english.replies import Reply
from console.english.said import Said
from console.gate.command import Command


def insisted_on(said: Said, memory: Memory) -> Command | None:
    """For "do it anyway" and "leave it running", which name no command of their own."""
    command, reading = memory.made_safe, said.reading
    is_a_yes_anyway = said.reply is Reply.YES and reading.words.has("anyway")
    if command is None or not (reading.says("insisting") or is_a_yes_anyway):
        return None
    return replace(command, insists=True, corrected=True, rivals=(), spoken=said.is_spoken)


def insists(command: Command, reading: Reading, memory: Memory) -> bool:
    """It has an "anyway", or asks again for what a safe way was just offered for."""
    earlier = memory.made_safe
    verbs = [[a.verb for a in each.program.actions] for each in (command, earlier) if each]
    is_repeated = verbs[:1] == verbs[1:] and memory.question is not None
    return is_repeated or reading.words.has("anyway")
