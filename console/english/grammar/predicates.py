"""What may follow a thing: "that is red", "on the left", "sliced", "is dirty", "goes"."""

from console.english.grammar.clauses import Mood
from console.english.grammar.cursor import QUALITIES, Cursor
from console.english.grammar.phrases import Link, Phrase, mark
from console.english.tokens import END, Token
from console.english.uses import Use
from console.english.vocabulary import CAUSING, LooseVerb, Tag
from robot_sim.language.verbs import Verb

_TREATING = {Verb.WASH, Verb.HEAT, Verb.CHILL, Verb.SLICE, Verb.FILL}


def read_predicate(cursor: Cursor, token: Token) -> None:
    clause, last, start = cursor.clause, cursor.last, cursor.at
    wanted = not clause.verb or LooseVerb.WANT in clause.verb.plain_acts
    terse = Tag.STATE in token and not token.acts and wanted  # "egg, boiled"
    if not last or (cursor.conjunction and not (terse or token.has(Tag.RELATIVE, Tag.SIDE))):
        return
    _description(cursor, token, last)
    if cursor.at > start or not clause.things:
        return
    if not clause.verb and token.has(Tag.COPULA, Tag.MODAL):
        _statement(cursor, token)
    elif not clause.verb and last.name and Tag.FAULT in token and complaint_at(cursor, 0):
        clause.mood, clause.cause = Mood.REMARK, token
        take_complaint(cursor)
    elif not clause.result:
        _result(cursor, token)


def _description(cursor: Cursor, token: Token, last: Phrase) -> None:
    following = cursor.peek(1)
    if cursor.relative and token.text in ("on", "off") and not cursor.phrase_at(1):
        token.tags = {Tag.CONDITION: f"turned_{token.text}"}
    side = Tag.SIDE in token and " " in token.text
    picks = Tag.COLOR in token or token.tags.get(Tag.CONDITION) in ("dirty", "broken")
    color = picks and last.pronoun in ("everything", "anything") and not cursor.phrase_at()
    if Tag.HELD in token:
        last.held = cursor.take(Use.DESCRIPTION)
    elif (
        Tag.RELATIVE in token
        or (token.text in ("that", "which") and following.text in ("isnt", "arent"))
        or (Tag.COPULA in token and any(word.text == "whichever" for word in last.determiners))
    ):
        cursor.take()
        cursor.relative = True
    elif not token.link and (side or color or (cursor.relative and token.has(*QUALITIES))):
        last.adjectives += (cursor.take(Use.DESCRIPTION),)
    elif token.text == "where" and (found := cursor.phrase_at(1)):
        phrase, end = found
        if Tag.COPULA in cursor.peek(end - cursor.at):  # "the counter where the bread is"
            mark(phrase, Use.PLACE)
            cursor.attach(Link("with", cursor.take(), phrase, describes=True))
            cursor.at = end
            cursor.take()


def _statement(cursor: Cursor, token: Token) -> None:
    clause = cursor.clause
    if Tag.MODAL in token and clause.mood in (Mood.ORDER, Mood.REMARK):
        cursor.take(Use.ACTION)
        clause.stated, clause.mood, verb = True, Mood.ORDER, cursor.peek()
        if verb.past or (verb.acts and (verb.gerund or not verb.name)):
            clause.verb = cursor.take_verb()
    elif Tag.COPULA in token:
        complains, places = complaint_at(cursor, 1), cursor.peek(1).link and cursor.phrase_at(2)
        clause.mood, clause.cause = Mood.REMARK, cursor.take()
        if complains:
            take_complaint(cursor)
        elif places:
            cursor.relative = True
        else:
            clause.chatter += (token,)
            cursor.last = None


def _result(cursor: Cursor, token: Token) -> None:
    """ "Give it a rinse", "I want it sliced", "get it going" and "I'd like it moved"."""
    clause = cursor.clause
    verb, swings = clause.verb, token.tags.get(Tag.CONDITION) in ("opened", "closed")
    causes = not verb or verb.plain_acts & CAUSING or (swings and Tag.PUSHING in verb)
    if token.text == "a":
        _treatment_as_a_noun(cursor)
    elif token.has(Tag.STATE, Tag.CONDITION) and not cursor.phrase_at():
        if not token.acts or (causes and not cursor.phrase_at(1)):
            clause.result = cursor.take(Use.STATE)
    elif clause.verb and causes and token.text in ("going", "started"):
        token.tags = {Tag.CONDITION: "turned_on"}
        clause.result = cursor.take(Use.STATE)
    elif clause.verb and causes and token.past and not token.acts:
        clause.verb = cursor.take_verb()


def _treatment_as_a_noun(cursor: Cursor) -> None:
    ahead = 2 if cursor.peek(1).text in ("quick", "good", "little", "proper", "thorough") else 1
    noun = cursor.peek(ahead)
    is_thing = noun.name or Tag.PIECE in noun or cursor.peek(ahead + 1).name
    if noun.plain_acts & _TREATING and not is_thing:
        for _ in range(ahead):
            cursor.take()
        cursor.clause.result = cursor.take(Use.ACTION)
    elif noun.acts and not cursor.phrase_at():  # "give it a toss" orders no tossing
        cursor.at += ahead + 1


def complaint_at(cursor: Cursor, ahead: int) -> bool:
    """ "Too dirty", "gone off" or "leaks": a reason that can hide no instruction."""
    while Tag.DEGREE in cursor.peek(ahead):
        ahead += 1
    complains = cursor.peek(ahead).has(Tag.COMPLAINT, Tag.CONDITION, Tag.FAULT)
    return complains and not cursor.thing_at(ahead + 1)


def take_complaint(cursor: Cursor) -> None:
    while Tag.DEGREE in cursor.take():
        pass
    cursor.last, cursor.conjunction = None, END
