"""Short friendly answers to thanks and greetings."""

from console.english.reading import Reading

WELCOME = "You're welcome."
_ANSWERS = {
    "farewell": "Goodbye. I'll be here when you need me.",
    "thanks": WELCOME,
    "how_are_you": "I'm here. What can I do for you?",
    "greeting": "Hello. What can I do for you?",
    "praise": "I'm glad to hear it.",
    "hold_on": "Take your time. I'm standing still.",
}


def small_talk(reading: Reading) -> str | None:
    """For an input that is nothing but small talk."""
    words = reading.words
    around = ("polite", "lead_in", *_ANSWERS)
    return next((said for name, said in _ANSWERS.items() if words.is_made_of(name, *around)), None)


def friendly_answer(reading: Reading) -> str | None:
    """For an input in which the parser found no command, such as "thanks, that looks tasty"."""
    words = reading.words
    if words.has("thanks"):
        return _ANSWERS["thanks"]
    if words.opening("greeting"):
        return _ANSWERS["greeting"]
    return _ANSWERS["farewell"] if words.has("farewell") else None
