"""What is said before an open question is put again, to words that don't answer it."""

from console.dialogue.small_talk import WELCOME
from console.english.reading import Reading
from console.english.replies import Reply
from console.gate.outcomes import AskAgain, ChooseThing, Confirm, ConfirmLesson, Question

_LONGEST_ANSWER = 3  # words; a longer input is a remark or a command of its own


def may_be_an_answer(question: Question, reading: Reading) -> bool:
    """As "the crunchy one" and "the banana" are, so the question stays open."""
    names_a_thing = _is_short(reading) and not any(t.acts for t in reading.sentence.tokens)
    return names_a_thing or (isinstance(question, ChooseThing) and reading.opens_with_one)


def asked_again(question: Question, reading: Reading) -> AskAgain:
    return AskAgain(question, _reaction(question, reading))


def kept_open(question: Question, reading: Reading) -> AskAgain | None:
    """For words that ask for time, or for what a brief question has left out."""
    if reading.says("hold_on"):
        return AskAgain(question, "Take your time.")
    if isinstance(question, Confirm) and reading.says("list_them"):
        in_full = question.proposal.readback.in_full()
        return AskAgain(question, "" if question.rival else in_full)
    return None


def _is_short(reading: Reading) -> bool:
    return len(reading.order) <= _LONGEST_ANSWER


def _reaction(question: Question, reading: Reading) -> str:
    has_rival = isinstance(question, Confirm) and question.rival
    is_readback = isinstance(question, Confirm | ConfirmLesson) and not has_rival
    needed = "a yes or a no" if is_readback else "to know which"
    match reading.reply:
        case Reply.AGAIN:
            return ""
        case Reply.HELP if is_readback:
            return "Say “yes”, “no” or “list them”, or tell me what to change."
        case Reply.HELP:
            return "Say which one, or give its number. “Cancel” drops it."
        case Reply.UNSURE:
            return f"I need {needed}, or you can say “cancel”."
        case None if reading.words.has("thanks"):
            return f"{WELCOME} I still need {needed}."
        case None if may_be_an_answer(question, reading):
            sentence = reading.sentence
            if unknown := [token for token in sentence.tokens if token.is_unknown]:
                return f"I don't know “{sentence.quote(unknown[:1])}”."
            if not is_readback:
                return "I can't tell which that is."
    return f"I haven't started on that, since I need {needed}."
