"""Resolves each pronoun to the phrases of the same sentence that it may stand for."""

from console.english.grammar.phrases import Link, Phrase
from console.english.grammar.requests import BESIDE, INTO, Request
from console.english.vocabulary import LooseVerb, Tag
from robot_sim.language.verbs import Verb
from robot_sim.world.kinds import Kind, Kinds, Trait

_OPERATING = frozenset({Verb.OPEN, Verb.CLOSE, Verb.SWITCH_ON, Verb.SWITCH_OFF})


_NO_THING = ("me", "here", "anywhere", "you")


class PronounResolver:
    def __init__(self, kinds: Kinds) -> None:
        self._kinds = kinds
        self._things: list[list[Phrase]] = []  # of each clause that had any
        self._all: list[Phrase] = []  # places too
        self._landmarks: list[Phrase] = []
        self._holders: list[Phrase] = []  # where the last things went

    def resolve(self, clauses: list[list[Request]]) -> None:
        for number, requests in enumerate(clauses):
            following = [r.phrase for later in clauses[number + 1 : number + 4] for r in later]
            for at, request in enumerate(requests):
                self._request(request, [phrase for phrase in following if phrase.name])
                if (
                    at
                    and request.phrase.pronoun in ("one", "ones")
                    and not request.phrase.says(Tag.BOTH)
                ):
                    # "The red pillow on the sofa and the blue one on the bed".
                    request.phrase.antecedents = (requests[at - 1].phrase,)
            things = [r.phrase for r in requests if self._is_carried(r)]
            if things:
                self._things.append(things)
                links = (link for request in requests for link in request.links[:1])
                self._holders = [k.phrase for k in links if k.relation in INTO and k.phrase.name]

    def _is_carried(self, request: Request) -> bool:
        if request.acts == {LooseVerb.USE} or (
            not request.phrase.tokens and Verb.GO in request.acts
        ):
            return False
        kinds = self._kinds_of(request.phrase)
        if request.acts & _OPERATING and not request.acts - _OPERATING and not kinds:
            return False
        return not kinds or any(kind.portable for kind in kinds)

    def _request(self, request: Request, following: list[Phrase]) -> None:
        phrase = request.phrase
        if phrase.is_reference:
            phrase.antecedents = tuple(self._antecedents(request))
            fronted = request.clause.marker and not phrase.antecedents
            if (fronted or not (phrase.tokens or request.links)) and following:
                phrase.antecedents += tuple(following)  # "rinse and slice the tomato"
            elif (
                phrase.parts and not phrase.antecedents
            ):  # "close the lid and start the centrifuge"
                phrase.antecedents += tuple(following)
        self._all.append(phrase)
        for link in request.links:
            if link.phrase.is_reference and not link.phrase.antecedents:
                link.phrase.antecedents = tuple(self._places(link, phrase))
            if link.phrase.pronoun not in _NO_THING:
                self._all.append(link.phrase)
            if link.relation in BESIDE:
                self._landmarks.append(link.phrase)

    def _antecedents(self, request: Request) -> list[Phrase]:
        phrase, acts = request.phrase, request.acts
        if acts and acts <= _OPERATING | {Verb.GO}:
            doors, devices = (
                acts & {Verb.OPEN, Verb.CLOSE},
                acts & {Verb.SWITCH_ON, Verb.SWITCH_OFF},
            )
            able = [
                other
                for other in self._all
                if any(
                    (kind.opens and doors) or (devices and _runs(kind)) or Verb.GO in acts
                    for kind in self._kinds_of(other)
                )
            ]
            able = [other for other in able if other not in self._landmarks] or able
            return able if phrase.plural else able[-1:]
        if own := {k for act in acts if isinstance(act, Verb) for k in act.record.kinds}:
            able = [p for p in self._all if any(kind.key in own for kind in self._kinds_of(p))]
            if able and not (phrase.plural or {*able} & {*self._last()}):
                return able[-1:]  # "put the card in the safe and lock it"
        if phrase.piece:
            named = [p for p in self._all if any(Trait.SLICEABLE in k for k in self._kinds_of(p))]
            return named[-1:] or self._last()
        if phrase.plural or phrase.number:
            every = [thing for things in self._things for thing in things]
            phrase.covers = tuple(self._last())
            return every + self._holders
        # After "put the egg in the bowl", to carry it or heat it may be to take the bowl along.
        holders = [p for p in self._holders if any(k.portable for k in self._kinds_of(p))]
        along = not acts & {LooseVerb.DISCARD, Verb.SLICE, Verb.WASH}
        return self._last() + holders * along or self._all[-1:]

    def _last(self) -> list[Phrase]:
        return list(self._things[-1]) if self._things else []

    def _places(self, link: Link, thing: Phrase) -> list[Phrase]:
        others = [p for p in self._all if p is not thing and p not in thing.antecedents]
        if link.relation not in (*INTO, "from"):
            return [phrase for phrase in others if phrase.tokens][-2:]
        holders = [p for p in others if any(_takes_things(kind) for kind in self._kinds_of(p))]
        return holders[-2:]

    def _kinds_of(self, phrase: Phrase) -> list[Kind]:
        names = (root.name for root in phrase.roots if root.name)
        return [self._kinds[key] for name in names for key in name.kinds if key in self._kinds]


def _runs(kind: Kind) -> bool:
    return Trait.DEVICE in kind or Trait.BOILER in kind


def _takes_things(kind: Kind) -> bool:
    return kind.holds_things or Trait.VESSEL in kind
