"""Turns a noun phrase of the shared grammar into the things that a question is about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from console.english.grammar.phrases import Phrase, read_phrase
from console.english.names import Names
from console.english.questions.forms import is_grammar, phrases
from console.english.tokens import Token, tokens_of
from console.english.vocabulary import Tag, Words
from gloss.questions.properties import own_state
from gloss.questions.query import (
    SPOKEN_OF,
    Has,
    Not,
    Placed,
    Pronoun,
    Quantifier,
    Test,
    Things,
    Unknown,
)
from robot_sim.language.program import Relation
from robot_sim.world.groups import group_names, kind_of
from robot_sim.world.kinds import Kind, Kinds, pluralise
from robot_sim.world.state import World

_PRONOUNS = {"it": Pronoun.IT, "them": Pronoun.THEM, "one": Pronoun.ONE, "ones": Pronoun.ONE}
_VAGUE = ("anything", "everything")
_NEVER_IN_A_NOUN = frozenset({"is", "are", "there", "or", "not", "than"})
_ARTICLES = ("the", "my", "a", "an", "any", "some")


@dataclass(frozen=True)
class Known:
    """What words may refer to."""

    world: World
    names: Names
    liquids: frozenset[str] = frozenset()  # that were here, and may be gone


@lru_cache(maxsize=2048)
def phrase_of(words: Words, names: Names) -> Phrase | None:
    """None unless the words are one whole noun phrase."""
    if not _NEVER_IN_A_NOUN.isdisjoint(words):  # most spans end here, which keeps matching quick
        return None
    tokens = tokens_of(" ".join(words), names)
    found = read_phrase(tokens, 0)
    return found[0] if found and found[1] == len(tokens) else None


def things_of(phrase: Phrase, world: World) -> Things | None:
    """A word of it that isn't modelled becomes a test that can't be told."""
    things = _head(phrase, world)
    names_two = any(t.name and not (t.tags or t.name.liquid) for t in phrase.adjectives)
    if things is None or names_two or (phrase.number is not None and phrase.number % 1):
        return None
    tests = [*things.tests, *(_adjective(token, world) for token in phrase.adjectives)]
    tests += [Unknown(t.text) for t in phrase.parts if Tag.PLAIN_PART not in t]
    tests += [Unknown(t.text) for t in phrase.determiners if Tag.VAGUE in t]
    tests += [Has("cooked"), Has("sliced")] if Tag.TOAST in phrase.head else []
    tests += [Not(SPOKEN_OF)] if phrase.tokens[0].text in ("another", "one more") else []
    number = None if phrase.number is None else int(phrase.number)
    if phrase.says(Tag.EVERY) or phrase.says(Tag.BOTH) or phrase.head.text == "everything":
        quantifier = Quantifier.ALL
    elif phrase.indefinite or phrase.pronoun == "anything":
        quantifier = Quantifier.SOME
    else:
        quantifier = Quantifier.THE
    return replace(
        things,
        tests=tuple(tests),
        quantifier=quantifier,
        least=1 if number is None else number,
        most=0 if number == 0 else None,
        plural=phrase.plural or Tag.MASS in phrase.head or (number or 0) > 1,
        slices=bool(phrase.piece),
        bare=not phrase.determiners,
        noun=f"{things.noun} slice" if phrase.piece and things.noun else things.noun,
    )


def is_this_room(phrase: Phrase, world: World) -> bool:
    said = phrase.head.tags.get(Tag.SAME_ROOM, phrase.head.text)
    return Tag.ROOM in phrase.head and said in world.room.name.lower().replace("_", " ")


def _head(phrase: Phrase, world: World) -> Things | None:
    head, name, kinds = phrase.head, phrase.name, world.room.kinds
    if phrase.pronoun:
        is_thing = phrase.pronoun == "one" and head.text in ("thing", "item", "object")
        if is_thing or (phrase.pronoun in _VAGUE and not head.text.startswith("what")):
            return Things()
        return Things(pronoun=pronoun) if (pronoun := _PRONOUNS.get(phrase.pronoun)) else None
    if name and name.liquid:
        return Things(liquid=name.liquid, noun=name.liquid)
    if name and name.kinds:
        present = frozenset(item.kind for item in world)
        meant = name.meant(present) or name.named or name.near
        noun = _singular(head.text, [kinds[key] for key in sorted(meant)], kinds)
        is_loose = not meant & name.named and bool(meant & present) and Tag.TOAST not in head
        if phrase.plural or not phrase.definite:  # a butter knife is a knife
            meant |= {key for key in name.near & present if kinds[key].name.endswith(f" {noun}")}
        drinks = noun in kind_of("drink", kinds).names
        return Things(meant, noun=noun, loose=is_loose, drinks=drinks)
    if phrase.piece and head is phrase.piece:
        return Things()
    return None


def _singular(said: str, meant: Sequence[Kind], kinds: Kinds) -> str:
    """The name that was said, of a kind or a group, as it stands after "no"."""
    names = [*(n for each in group_names(kinds).values() for n in each)]
    names = [*(n for kind in meant for n in (*kind.names, *kind.entry.near)), *names]
    found = (name for name in names if said in (name.lower(), pluralise(name).lower()))
    return next(found, meant[0].name)


def _adjective(token: Token, world: World) -> Test:
    if Tag.OWN_STATE in token:
        return own_state(token.tags[Tag.OWN_STATE], world)
    if key := token.tags.get(Tag.COLOR) or phrases("property").get(tuple(token.text.split())):
        return Has(key)
    if Tag.SIDE in token:
        return Placed(Relation(token.tags[Tag.SIDE]))
    return Not(SPOKEN_OF) if token.text == "other" else Unknown(token.text)


def unnamed(words: Words, known: Known, *, lenient: bool) -> Things | None:
    """For a noun that is no name here: the gas, a liquid that is gone or, if `lenient`, any other."""
    has_article = words[0] in _ARTICLES
    noun, is_the = " ".join(words[has_article:]), words[0] in _ARTICLES[:2]
    quantifier = Quantifier.SOME if has_article and not is_the else Quantifier.THE
    things = Things(noun=noun, quantifier=quantifier, bare=not has_article)
    if noun == "gas":  # whatever has a name such as "gas ring"
        kinds = known.world.room.kinds.items()
        burners = (key for key, kind in kinds if any(noun in name.split() for name in kind.names))
        return replace(things, kinds=frozenset(burners), noun="gas ring")
    if noun in known.liquids:
        return replace(things, liquid=noun)
    is_a_noun = lenient and noun and all(_may_be_a_noun(word, known.names) for word in noun.split())
    return replace(things, unknown=True) if is_a_noun and not is_the else None


def _may_be_a_noun(word: str, names: Names) -> bool:
    token = tokens_of(word, names)[0]
    is_plain = token.tags.keys() <= {Tag.CHAT, Tag.SCENERY} and not token.name
    return word.isalpha() and is_plain and not is_grammar(word)
