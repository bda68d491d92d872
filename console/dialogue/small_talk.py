"""Short friendly answers to thanks and greetings."""

from console.dialogue.phrases import is_made_of, pattern, words_of

_ANSWERS = {
    "farewell": "Goodbye. I'll be here when you need me.",
    "how_are_you": "I'm here, and all is well. What can I do for you?",
    "thanks": "You're welcome.",
    "greeting": "Hello. What can I do for you?",
    "praise": "I'm glad to hear it.",
    "wait": "Take your time. I'm standing still.",
}


def small_talk(text: str) -> str | None:
    """For an input that is nothing but small talk."""
    words = words_of(text)
    around = ("courtesy", "lead_in", *_ANSWERS)
    return next((said for name, said in _ANSWERS.items() if is_made_of(words, name, *around)), None)


def friendly_answer(text: str) -> str | None:
    """For an input in which the parser found no command, such as "thanks, that looks tasty"."""
    words = words_of(text)
    if pattern("thanks").search(words):
        return _ANSWERS["thanks"]
    if pattern("greeting").match(words):
        return _ANSWERS["greeting"]
    return _ANSWERS["farewell"] if pattern("farewell").search(words) else None
