"""Reads a sentence from left to right into clauses. A word that finds no part stays unused."""

from console.gate.check.clauses import Clause, Mood
from console.gate.check.phrases import Link, Phrase, mark, read_phrase
from console.gate.check.tokens import END, Token
from console.gate.check.vocabulary import Act, Tag
from console.gate.objections import Use

_JOINTS = (Tag.COMMA, Tag.AND, Tag.BUT)
_PASSED = (Tag.COURTESY, Tag.FILLER, Tag.REASON, Tag.ANYMORE, Tag.LIKEWISE)
_QUALITIES = (Tag.COLOR, Tag.STATE, Tag.CONDITION, Tag.UNSEEN, Tag.LOOK, Tag.SIDE)


_ASIDES = (Mood.OTHERS, Mood.REMARK, Mood.PURPOSE)
_BEFORE_GERUNDS = (
    *_JOINTS,
    Tag.PERIOD,
    Tag.THEN,
    Tag.FIRST,
    Tag.BEFORE,
    Tag.AFTER,
    Tag.REQUEST,
    Tag.LIKEWISE,
)
_CAUSING = {Act.WANT, Act.MAKE, Act.KEEP}
_TREATING = {Act.WASH, Act.HEAT, Act.CHILL, Act.SLICE, Act.FILL}


def _is_chatter(token: Token) -> bool:
    """A known word that can't take an order back, put it off, or say which thing is meant."""
    if token.has(Tag.HEDGE, Tag.NEGATION, Tag.CORRECTION, Tag.TIME, Tag.DURATION, Tag.COLOR):
        return False
    return bool(token.tags or token.past)


def read_clauses(tokens: list[Token], *, correcting: bool = False) -> list[Clause]:
    reader = _Reader(tokens, correcting)
    while reader.at < len(tokens):
        reader.step()
    return [clause for clause in reader.clauses if not clause.is_blank]


class _Reader:
    def __init__(self, tokens: list[Token], correcting: bool) -> None:
        self._tokens, self._correcting, self.at = tokens, correcting, 0
        self.clauses = [Clause(opens_sentence=True)]
        self._joint: Token | None = None  # the comma or "and" since the last word that mattered
        self._last: Phrase | None = None  # what an adjective that comes now would describe
        self._relative = self._sparing = False

    @property
    def _clause(self) -> Clause:
        return self.clauses[-1]

    def _peek(self, ahead: int = 0) -> Token:
        at = self.at + ahead
        return self._tokens[at] if 0 <= at < len(self._tokens) else END

    def _take(self, use: Use = Use.FILLER) -> Token:
        token = self._peek()
        token.use = use
        self.at += 1
        return token

    def _begin(self, **fields: object) -> Clause:
        """A new clause, unless the last has nothing in it yet."""
        clause = self._clause
        if (
            clause.verb
            or clause.things
            or clause.chatter
            or (clause.spared and "verb" not in fields)
        ):
            self.clauses.append(Clause())
        vars(self._clause).update(fields)
        self._joint, self._last, self._relative, self._sparing = None, None, False, False
        return self._clause

    def step(self) -> None:
        token, start = self._peek(), self.at
        for read in (self._joining, self._mood, self._after_thing, self._verb, self._pieces,
                     self._particle, self._link, self._thing, self._aside):  # fmt: skip
            read(token)
            if self.at > start:
                return
        if self._clause.mood in _ASIDES and _is_chatter(token):
            self._clause.chatter.append(self._take())
        else:
            self.at += 1

    def _joining(self, token: Token) -> None:
        clause, following = self._clause, self._peek(1)
        if Tag.PERIOD in token or (
            Tag.THEN in token and not (token.text == "next" and following.name)
        ):
            self._take()
            if (
                Tag.THEN in token
                and self._phrase_at(0)
                and not self._is_verb(following)
                and clause.things
            ):
                self._joint = token  # "slice the tomato, then the potato"
            elif not clause.is_empty or Tag.PERIOD in token:
                self._begin(opens_sentence=True, mood=Mood.ORDER, cause=None)
        elif (
            Tag.BUT in token
            and clause.things
            and self._phrase_at(1)
            and not self._is_verb(following, 1)
        ):
            self._take()
            self._sparing = True
        elif clause.mood in _ASIDES and self._ends_aside(token):
            self._take(Use.COURTESY if Tag.COURTESY in token else Use.FILLER)
            self._begin(opens_sentence=True, mood=Mood.ORDER, cause=None)
        elif token.has(*_JOINTS):
            self._joint = self._take()
        elif (
            token.text == "when" and following.text in ("youve", "you have") and self._peek(2).past
        ):
            token.tags, token.text = {Tag.AFTER: ""}, "after"
            self._joining(token)
        elif token.has(Tag.BEFORE, Tag.AFTER) and Tag.WAIT not in token and self._verb_follows():
            fronted = clause.is_empty or bool(self._joint and Tag.COMMA not in self._joint)
            self._begin(marker=self._take(), opens_sentence=fronted)
            while self._peek().text in ("you", "youve", "have", "you have"):
                self._take()
            self._past_as_verb()
        elif Tag.FIRST in token and not (self._phrase_at(0) and not self._is_verb(following, 1)):
            (self._begin() if self._joint else clause).marker = self._take()

    def _ends_aside(self, token: Token) -> bool:
        if Tag.COMMA in token:  # not in "I'll wash, slice and cook it"
            clause = self._clause
            return not (
                clause.verb and not clause.things and self._peek(1).acts and not clause.chatter
            )
        return token.text in ("so", "please") or Tag.REQUEST in token

    def _verb_follows(self) -> bool:
        following = self._peek(1)
        verb = following.acts and (following.gerund or not following.name)
        return bool(verb) or following.text in ("you", "youve", "you have")

    def _past_as_verb(self) -> None:
        if (token := self._peek()).past:
            token.acts = token.past

    def _mood(self, token: Token) -> None:
        clause, following = self._clause, self._peek(1)
        opening = len(self.clauses) == 1 and clause.is_empty and not clause.loose
        set_off = self._correcting or following.has(Tag.COMMA, Tag.PERIOD, *_PASSED, Tag.CORRECTION)
        doubts = token.has(Tag.NEGATION, Tag.WAIT, Tag.HEDGE)
        if Tag.CORRECTION in token and opening and (set_off or not doubts):
            self._take()
        elif Tag.NEGATION in token or token.link == "except":
            self._negation(token)
        elif Tag.SPEAKER in token and not token.acts:
            self._begin(mood=Mood.OTHERS, cause=self._take())
        elif (
            token.has(Tag.ABOUT, Tag.UNWANTED)
            and self._phrase_at(1)
            and not self._is_verb(following, 1)
        ):
            self._begin(mood=Mood.REMARK, cause=self._take())
        elif Tag.IT_IS in token and not self._describes_last(token):
            self._remark(token)
        elif token.text == "to" and opening and following.acts and self._is_one_order():
            self._take()
        elif not clause.is_empty:
            self._purpose(token)

    def _remark(self, token: Token) -> None:
        if self._complaint_at(1):
            self._take()
            self._complain()
        elif self._joint or self._clause.is_empty or token.text.startswith(("because", "since")):
            self._begin(mood=Mood.REMARK, cause=self._take()).chatter.append(token)

    def _purpose(self, token: Token) -> None:
        if Tag.TO_BE in token and self._peek(1).past:
            self._begin(mood=Mood.PURPOSE, cause=self._take())
            self._past_as_verb()
            self._clause.verb = self._take(Use.ACTION)
        elif token.text in ("to", "for", "by") and self._is_purpose(self._peek(1)):
            mood = self._clause.mood if token.text == "by" else Mood.PURPOSE
            self._begin(mood=mood, cause=self._take())

    def _is_one_order(self) -> bool:
        """ "To chill an egg and bin it" is, and "to slice it, you need a knife" is not."""
        return not any(
            t.has(Tag.COMMA, Tag.SPEAKER, Tag.YOU) or Act.WANT in t.acts.get("", ())
            for t in self._tokens
        )

    def _is_purpose(self, verb: Token) -> bool:
        if Tag.LACKING in verb and self._peek().text == "to" and not verb.name:
            return True
        if not verb.acts or verb.gerund != (self._peek().text != "to"):
            return False
        return not verb.name or self._peek(2).has(Tag.DEFINITE, Tag.INDEFINITE, Tag.PRONOUN)

    def _describes_last(self, token: Token) -> bool:
        return Tag.RELATIVE in token and self._last is not None and not self._joint

    def _negation(self, token: Token) -> None:
        following = self._peek(1)
        if self._relative and self._last and following.has(*_QUALITIES):
            self._take(Use.DESCRIPTION)
            self._last.denied.append(self._take(Use.DESCRIPTION))
        elif token.text == "not" or token.link:
            ahead = 2 if following.link and self._phrase_at(2) else 1
            if self._phrase_at(ahead) and not (following.acts and not following.name):
                for _ in range(ahead):
                    self._take()
                self._sparing = True
            elif following.acts:
                self._begin(mood=Mood.NEGATED, cause=self._take())
        elif following.acts and Tag.CORRECTION not in token:
            self._begin(mood=Mood.NEGATED, cause=self._take())

    def _complaint_at(self, ahead: int) -> bool:
        while Tag.DEGREE in self._peek(ahead) or self._peek(ahead).text == "still":
            ahead += 1
        token = self._peek(ahead)
        spoils = token.has(Tag.COMPLAINT, Tag.CONDITION) or token.text in (
            "cold",
            "warm",
            "hot",
            "on",
        )
        return spoils and not (
            self._phrase_at(ahead + 1) and not self._is_verb(self._peek(ahead + 1), ahead + 1)
        )

    def _complain(self) -> None:
        while Tag.DEGREE in self._peek() or self._peek().text == "still":
            self._take()
        self._take()
        self._last, self._joint = None, END

    def _after_thing(self, token: Token) -> None:
        """What may follow a thing: "that is red", "on the left", "sliced", "is dirty", "goes"."""
        clause, last = self._clause, self._last
        said_after = token.has(Tag.RELATIVE, Tag.SIDE) or (
            Tag.STATE in token and not token.acts and not clause.verb
        )
        if not last or (self._joint and not said_after):
            return
        if Tag.HELD in token:
            last.held = self._take(Use.DESCRIPTION)
        elif token.text in ("that", "which") and self._peek(1).text in ("isnt", "arent"):
            self._take()
            self._relative = True
        elif Tag.RELATIVE in token:
            self._take()
            self._relative = True
        elif Tag.SIDE in token and not token.link and " " in token.text:
            last.adjectives.append(self._take(Use.DESCRIPTION))
        elif (
            self._relative
            and not self._phrase_at(0)
            and not self._phrase_at(1)
            and token.text in ("on", "off")
        ):
            token.tags = {Tag.CONDITION: f"turned_{token.text}"}
            last.adjectives.append(self._take(Use.DESCRIPTION))
        elif self._relative and token.has(*_QUALITIES) and not token.link:
            last.adjectives.append(self._take(Use.DESCRIPTION))
        elif (
            token.text == "where"
            and (found := self._phrase_at(1))
            and found[1] < len(self._tokens)
            and Tag.COPULA in self._tokens[found[1]]
        ):
            mark(found[0], Use.PLACE)
            self._attach(Link("with", self._take(), found[0], describes=True))
            self.at = found[1]
            self._take()
        elif (
            Tag.COLOR in token
            and last.pronoun in ("everything", "anything")
            and not self._phrase_at(0)
        ):
            last.adjectives.append(self._take(Use.DESCRIPTION))
        elif not clause.verb and clause.things and token.has(Tag.COPULA, Tag.MODAL):
            self._predicate(token)
        elif clause.things and not clause.result:
            self._result(token)

    def _predicate(self, token: Token) -> None:
        clause = self._clause
        if Tag.MODAL in token and clause.mood in (Mood.ORDER, Mood.REMARK):
            self._take(Use.ACTION)
            clause.stated, clause.mood = True, Mood.ORDER
            self._past_as_verb()
            if self._peek().acts and (self._peek().gerund or not self._peek().name):
                clause.verb = self._take(Use.ACTION)
        elif Tag.COPULA in token and self._complaint_at(1):
            clause.mood, clause.cause = Mood.REMARK, self._take()
            self._complain()
        elif Tag.COPULA in token and self._peek(1).link and self._phrase_at(2):
            clause.mood, clause.cause, self._relative = Mood.REMARK, self._take(), True
        elif Tag.COPULA in token:
            clause.mood, clause.cause, self._last = Mood.REMARK, self._take(), None
            clause.chatter.append(token)

    def _result(self, token: Token) -> None:
        clause = self._clause
        ahead = 2 if self._peek(1).text in ("quick", "good", "little", "proper", "thorough") else 1
        causes = not clause.verb or clause.verb.acts.get("", set()) & _CAUSING
        if (
            token.text == "a"
            and self._peek(ahead).acts.get("", set()) & _TREATING
            and not self._is_noun(ahead)
        ):
            for _ in range(ahead):
                self._take()
            clause.result = self._take(Use.ACTION)
        elif token.has(Tag.STATE, Tag.CONDITION) and not self._phrase_at(0):
            if not token.acts or (causes and not self._phrase_at(1)):
                clause.result = self._take(Use.STATE)
        elif token.text in ("going", "running", "started") and clause.verb and causes:
            token.tags = {Tag.CONDITION: "turned_on"}
            clause.result = self._take(Use.STATE)
        elif token.past and not token.acts and clause.verb and causes:  # "I'd like it moved"
            self._past_as_verb()
            clause.verb = self._take(Use.ACTION)

    def _is_noun(self, ahead: int) -> bool:
        return bool(
            self._peek(ahead).name or Tag.PIECE in self._peek(ahead) or self._peek(ahead + 1).name
        )

    def _is_verb(self, token: Token, ahead: int = 0) -> bool:
        if not token.acts:
            return False
        clause, following = self._clause, self._peek(ahead + 1)
        opens_object = following.has(Tag.DEFINITE, Tag.INDEFINITE, Tag.PRONOUN, Tag.EVERY, Tag.BOTH)
        awaits_object = bool(
            clause.verb and not (clause.things or clause.loose or self._joint or ahead)
        )
        if not self._phrase_at(ahead):
            return not (token.link and not self._joint and self._last)
        if token.name or Tag.PIECE in token:
            goes = clause.verb is not None and clause.verb.text in ("go", "come")
            if following.has(Tag.COPULA, Tag.MODAL, Tag.OF) or (awaits_object and not goes):
                return opens_object and not awaits_object
            if Act.GO in token.acts.get("", ()) and following.link:  # "stand by the sofa"
                return True
            bare = following.name or following.number is not None or following.has(*_QUALITIES)
            waits = following.has(Tag.WAIT, Tag.DURATION) or following.text in (
                "up",
                "down",
                "out",
                "off",
            )
            waits = waits or (following.link == "into" and Tag.PIECE in token)
            return bool(opens_object or bare or waits or (Tag.PIECE in token and clause.things))
        if awaits_object:  # "go clean the mug", but "get clean plates"
            return clause.verb is not None and clause.verb.text in ("go", "come")
        return True

    def _gives_an_order(self, verb: Token) -> bool:
        """ "Stop cooking the egg" and "you cut the bread" don't, but "would you mind cooking it" does."""
        before = self._peek(-2 if self._peek(-1).text in ("just", "also", "please") else -1)
        if self._clause.mood is not Mood.ORDER or Act.GO in verb.acts.get("", ()):
            return True
        if verb.gerund:
            return before.has(*_BEFORE_GERUNDS) or before.text in ("by", "start", "try")
        return not (verb.past and before.text == "you")

    def _verb(self, token: Token) -> None:
        if not self._is_verb(token) or not self._gives_an_order(token):
            return
        before, joint = self._clause, self._joint
        fresh = not (before.verb or before.things or before.chatter)
        clause = self._begin(verb=self._take(Use.ACTION))
        carried = (
            not joint
            or Tag.AND in joint
            or (before.mood is Mood.OTHERS and self._peek().text in ("it", "them"))
        )
        chats = before.mood is Mood.REMARK and before.chatter
        if (
            not fresh
            and carried
            and (chats or before.mood in (Mood.NEGATED, Mood.OTHERS, Mood.PURPOSE))
        ):
            after_purpose = (
                before.mood is Mood.PURPOSE and before.verb and before.verb.gerund != token.gerund
            )
            if not after_purpose and not self._peek(-2).has(Tag.COURTESY):
                clause.mood, clause.cause = before.mood, before.cause
        if self._peek().tags.get(Tag.PRONOUN) == "me":
            clause.recipient = self._take(Use.PLACE)

    def _pieces(self, token: Token) -> None:
        verb = self._clause.verb or self._clause.result
        cuts = verb and (Act.SLICE in verb.acts.get("", ()) or verb.tags.get(Tag.STATE) == "sliced")
        if cuts and Tag.PIECES in token and not token.acts:
            self._clause.pieces.append(self._take(Use.NUMBER))
            if Tag.PIECE in self._peek():
                self._take()
        elif cuts and token.text in ("in", "into", "in to", "to") and (found := self._phrase_at(1)):
            phrase, end = found
            counted = phrase.numeral and phrase.head is phrase.numeral and token.text != "in"
            if counted or (phrase.piece and not phrase.name):
                self._take()
                mark(phrase, Use.STATE)
                for adjective in phrase.adjectives:
                    adjective.use = Use.FILLER if adjective.text == "equal" else Use.UNUSED
                self._clause.pieces += [phrase.numeral] if phrase.numeral else []
                self.at = end

    def _particle(self, token: Token) -> None:
        clause = self._clause
        alone = token.text in ("on", "off", "back") and not self._phrase_at(1)  # "and off again"
        if Tag.PARTICLES not in token or (clause.is_empty and not alone and token.text != "back"):
            return
        phrasal = bool(clause.verb and token.text in clause.verb.acts)
        before_thing = self._phrase_at(1) and not self._is_verb(self._peek(1), 1)
        if before_thing and token.link and not self._precedes_object(token, phrasal):
            return
        if not before_thing and token.link in ("in", "on") and not phrasal and clause.verb:
            if (
                not clause.verb.acts.get("", set()) & {Act.WANT, Act.MAKE, Act.KEEP}
                or token.link == "in"
            ):
                self._attach(Link(token.link, self._take(), Phrase(pronoun="there")))
                return
        if token.text in ("on", "off") and any(p.text in ("on", "off") for p in clause.particles):
            # "the stove on and the toaster off"
            later = [t for t in clause.things[1:] if t.head.start > clause.particles[-1].start]
            clause.things = [thing for thing in clause.things if thing not in later]
            self.clauses.append(Clause(clause.verb, clause.mood, clause.cause, things=later))
        self._clause.particles.append(self._take(Use.ACTION))

    def _precedes_object(self, token: Token, phrasal: bool) -> bool:
        """ "Turn on the stove", but "put on the counter" and "take it off the table"."""
        clause, found = self._clause, self._phrase_at(1)
        if self._joint and phrasal and clause.particles:
            return True
        if clause.things or clause.loose or not clause.verb:
            return False
        if token.text == "on" and Act.PUT in clause.verb.acts.get("", ()):
            return phrasal and len(self.clauses) == 1 and found is not None
        return phrasal or token.text in ("out", "down", "over")

    def _link(self, token: Token) -> None:
        relation = "with" if Tag.OF in token and self._last else token.link
        found = self._phrase_at(1) if relation and relation != "except" else None
        if relation == "from" and self._peek(1).text in ("inside", "within"):
            found = None
        twofold = Tag.AND in self._peek(1) and self._peek(2).link and not self._peek(2).acts
        dangling = relation in ("under", "elsewhere", "behind", "in_front_of") and self._last
        if (
            not found
            and dangling
            and self._last
            and (twofold or self._peek(1).has(Tag.PERIOD, Tag.COMMA))
        ):
            token.tags = {Tag.POSITION: ""}  # "the bin below"
            self._last.adjectives.append(self._take(Use.DESCRIPTION))
        elif not found and token.text in ("from inside", "from within"):
            self._take()
        if not found:
            return
        phrase, end = found
        if phrase.head is phrase.numeral and token.text in ("in", "at", "by", "for", "within"):
            token.tags, token.end = {Tag.TIME: ""}, phrase.head.end  # "in ten"
            del self._tokens[self.at + 1 : end]
            self.at += 1
            return
        links = self._clause.things[-1].links if self._clause.things else self._clause.loose
        self._take()
        mark(phrase, Use.PLACE)
        self.at = end
        inside = links and links[-1].relation == "with" and relation in ("in", "on")
        if not (inside and phrase.pronoun in ("it", "them")):  # "with the apple in it"
            self._attach(Link(relation, token, phrase, self._relative))
            self._last = phrase

    def _attach(self, link: Link) -> None:
        clause = self._clause
        spared = clause.spared[-1] if self._sparing and clause.spared else None
        if spared and (link.describes or (not spared.name and not spared.links)):
            spared.links.append(link)
        elif clause.things:
            links = clause.things[-1].links
            if not (links and links[-1].relation == "with" and not link.phrase.tokens):
                links.append(link)
            self._sparing = False
        else:
            clause.loose.append(link)
        self._joint, self._relative = None, False

    def _thing(self, token: Token) -> None:
        found = self._phrase_at(0)
        if not found or (token.has(*_PASSED) and not token.name and found[1] == self.at + 1):
            return
        phrase, end = found
        if phrase.pronoun == "you" or (Tag.DIRECTION in token and end == self.at + 1):
            return
        clause, joint, self.at = self._clause, self._joint, end
        mark(phrase, Use.THING)
        links = clause.things[-1].links if clause.things else clause.loose
        if phrase.pronoun in ("here", "there", "anywhere", "me"):
            self._attach(Link("to", phrase.head, phrase))
        elif self._sparing and not (
            self._correcting and clause.spared and joint and Tag.COMMA in joint
        ):
            clause.spared.append(phrase)
        elif links and links[-1].relation == "between" and joint:
            self._attach(Link("next_to", joint, phrase))
        elif (
            self._peek().has(Tag.COPULA, Tag.MODAL)
            and not self._peek().acts
            and clause.verb
            and clause.things
        ):
            self._begin().things.append(phrase)
        elif (
            not clause.verb
            and clause.things
            and (clause.particles or clause.result or clause.stated)
        ):
            self._begin().things.append(phrase)  # "burner off and pan in the sink"
        elif (
            clause.things
            and phrase.pronoun in ("one", "ones")
            and joint
            and Tag.COMMA in joint
            and phrase.definite
        ):
            clause.things[-1].adjectives += phrase.adjectives  # "the apple, the red one"
            phrase, self._relative = clause.things[-1], True
            self._joint, self._last = None, phrase
            return
        else:
            last = clause.things[-1].turn if clause.things else 0
            phrase.turn = last + bool(joint and Tag.THEN in joint)
            clause.things.append(phrase)
            self._sparing = False
        self._joint, self._last, self._relative = None, phrase, False

    def _aside(self, token: Token) -> None:
        clause = self._clause
        if token.has(Tag.WAIT, Tag.DURATION):
            clause.waits.append(self._take())
        elif token.has(*_PASSED):
            self._take(Use.COURTESY if Tag.COURTESY in token else Use.FILLER)
        elif Tag.MODAL in token and clause.loose and clause.is_empty:  # "in the bin goes the egg"
            self._take(Use.ACTION)
        elif (Tag.OPENER in token and clause.is_empty) or Tag.YOU in token:
            self._take()
        elif (
            token.text == "do" and clause.is_empty and self._peek(1).acts and not self._peek(1).name
        ):
            self._take()
        elif (
            token.text in ("a bit", "a little")
            and clause.verb
            and clause.verb.acts.get("", set()) & {Act.HEAT, Act.CHILL}
        ):
            self._take()
        elif token.has(Tag.ORIGIN, Tag.HOME) or (
            token.has(Tag.DIRECTION, Tag.SIDE, Tag.ALONE) and clause.verb
        ):
            clause.extras.append(self._take(Use.PLACE))

    def _phrase_at(self, ahead: int) -> tuple[Phrase, int] | None:
        return read_phrase(self._tokens, self.at + ahead)
