"""Makes ALFRED's labels say what the words say, or finds that they can't.

Its labels record what the robot was seen to do, which is often more, less or other than was asked.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from parser import cues
from parser.corpus.example import head_as_said
from parser.corpus.rows import STEP, Row
from parser.meaning import Context, Mention
from parser.numbers import counts_of
from robot_sim.language.program import ANYWHERE, FLOOR, Action, Program, Relation, Thing
from robot_sim.language.verbs import MAKES, State, Verb
from robot_sim.world.groups import members
from robot_sim.world.kinds import Trait

_TWO = r"\b(two|2|both|pair|couple|another|second|twice)\b"
_AWAY = r"\b(throw|toss|discard|dispos|recycl|rid\b|can\b)"
_TAKEN_BACK = r"\b(tak|remov|pick|grab|retriev|out|back|get|pull|wait)"
_RUNNING = (
    r"\b(turn (it |the \w+ )?on|start|switch|(heat|cook|warm|chill|cool|rinse|wash) (it|for|the))\b"
)
_GOING_ON = (
    r"(\band|\bthen|[,.]) "
    r"(go|walk|head|turn (left|right|around|to)|move|carry|bring|return|take it to)\b"
)
_DESCRIBED = r"(?: (?:the|a|an|that|your))?(?: (?!(?:the|of|on|in|and|to|it)\b)\w+){0,2} $"
_RELATIONS = {
    Relation.LEFT_OF: r"(?<!the )left of|to (the )?left( side)? of",
    Relation.RIGHT_OF: r"(?<!the )right of|to (the )?right( side)? of",
    Relation.IN_FRONT_OF: r"in ?front of",
    Relation.BEHIND: r"behind|in back of",
    Relation.NEAREST: r"(closest|nearest)( to)?",
    Relation.NEXT_TO: r"next to|beside|besides|by|near|close to|alongside",
}
_PLACING = (
    r"\b(of|to|above|under|underneath|below|between|from|over|across|behind|by|near|beside|on)"
)
_CUTTING = r"(^|[,.] |\b(and|then|to) )(slice|cut|chop|dice) (?!of\b)"
_INTO_PIECES = r"\bin(to)? (\w+ )?(slices|pieces)"
_A_PIECE = r"\b(slic|piece|wedge|section|chunk|hal[fv]|part|some|cut|chop|dic)"
_ON_THE_FLOOR = r" (up )?(that is |that's )?(on|from|off|off of) the (floor|ground)\b(?! lamp)"
_WITH_BLADE = r"\b(with|use|using|grab|get|take|pick up)"


def relabelled(
    row: Row, label: Program, mentions: Sequence[Mention], context: Context
) -> Program | None:
    words = _Words(row.text, mentions, context)
    action = label.actions[0].rewrite(words.named)
    if action.verb is Verb.GO:
        worded = words.walk(action, row)
    elif words.asks_for(action, row.group == STEP):
        worded = words.errand(action, row)
    else:
        return None
    return words.in_order(worded) if worded else None


class _Words:
    def __init__(self, text: str, mentions: Sequence[Mention], context: Context) -> None:
        self._text, self._mentions, self._context = text.lower(), mentions, context

    def named(self, thing: Thing) -> Thing:
        head = head_as_said(thing.head, self._mentions, self._context)
        if not self._first(head):  # a "knife" that was a butter knife
            near = self._context.kinds[head].entry.near
            called = (m for m in self._mentions if self._text[m.start : m.end] in near and m.named)
            head = next((min(mention.named) for mention in called), head)
        if not (mention := self._first(head)):
            return thing
        thing = replace(thing, head=head, color=cues.color_of(self._text, mention))
        side = re.search(
            r"\bthe (far )?(left|right)(most)? $", self._text[: mention.start]
        ) or re.match(
            r" on the (far )?(left|right)\b(?! (of|side|hand|edge|corner|end))",
            self._text[mention.end :],
        )
        return replace(thing, relation=Relation(f"{side[2]}most")) if side else thing

    def in_order(self, action: Action) -> Program | None:
        """ "Slice it and cook it" is all of it. Only a word for a piece leaves one slice."""
        thing = action.args[0]
        cut = re.search(_CUTTING, self._text)
        others = re.sub(f"{_CUTTING}|{_INTO_PIECES}", " ", self._text)
        sliced = action.verb is not Verb.SLICE and any(
            State.SLICED in p.states for p in thing.parts()
        )
        if not sliced or not cut or re.search(_A_PIECE, others):
            return Program((action,))
        if thing.containing or thing.count > 1 or thing.head == "it":
            return None
        states, before = thing.states - {State.SLICED}, self._text[: cut.start()]
        first = frozenset(s for s in states if cues.signals(_without_appliances(before), s))
        if naming := self._first(thing.head):
            first |= states & cues.states_of(self._text, naming)
        slicing = Action(Verb.SLICE, (replace(thing, states=first),))
        then = replace(action, args=(Thing("it", states=states - first), *action.args[1:]))
        return Program((slicing, then))

    def walk(self, action: Action, row: Row) -> Action | None:
        carrying = row.holding and self._first(row.holding.head)
        if carrying or self._has(r"\b(carry|bring|take|open|pick|put)\b"):
            return None
        return self._with_landmarks(action)

    def asks_for(self, action: Action, is_step: bool) -> bool:
        if is_step and self._has(_GOING_ON, self._first(action.args[0].head)):
            return False
        if action.verb is Verb.PUT:
            two_actions = r"\b(and|then|,) ?(pick|take|grab|get|remove)|" + _RUNNING
            return not (is_step and self._has(two_actions, self._first(action.args[0].head)))
        if action.verb in (Verb.PICK, Verb.SLICE) and self._has(r"\b(put|place|set)\b"):
            return False
        if action.verb not in MAKES:
            return not self._has(r"\b(turn|switch)\w* off")
        if action.verb is Verb.SLICE and any(counts_of(re.findall(r"\w+", self._text))):
            return False
        # "Put the egg in the microwave" must stay a put, whatever the robot went on to do.
        merely_put = self._has(r"^(open|put|place|set)\b") and not self._has(_TAKEN_BACK)
        said = cues.signals(_without_appliances(self._text), MAKES[action.verb])
        return not merely_put or said or " on" in self._text

    def errand(self, action: Action, row: Row) -> Action | None:
        thing, *places = action.args
        naming = self._first(thing.head)
        if (
            not naming
            and row.holding
            and self._has(r"\bit\b")
            and not self._has(r"\b(slice|piece)")
        ):
            thing = Thing("it")
        lying = naming and re.match(_ON_THE_FLOOR, self._text[naming.end :])
        if lying and not thing.source and (action.verb is not Verb.PUT or lying[3] != "on"):
            thing = replace(thing, source=Thing(FLOOR))
        if thing.count == 2 and not self._has(_TWO):
            if not naming or not naming.plural:
                return None
            thing = replace(thing, count=1, every=True)
        if action.verb is Verb.PUT and not self._first(places[0].head):
            thrown = places[0].head == "garbage_can" and self._has(_AWAY)
            places = places if thrown else [Thing(ANYWHERE)]
        action = self._with_blade(self._with_landmarks(replace(action, args=(thing, *places))))
        lost = places and action.args[1].head == ANYWHERE and not action.args[1].relation
        unnamed = {part.head for part in action.parts() if not self._first(part.head)}
        if unnamed - {"it", ANYWHERE, FLOOR, "garbage_can"}:
            return None
        if lost or not self._states_agree(action, naming) or self._leaves_out_a_thing(action):
            return None
        return action

    def _with_landmarks(self, action: Action) -> Action:
        """A landmark describes what was last named before it, or else the place."""
        args, heads = list(action.args), {part.head for part in action.parts()}
        starts = [m.start if (m := self._first(arg.head)) else None for arg in args]
        for mention in self._mentions:
            relation = next(
                (r for r, way in _RELATIONS.items() if self._follows(mention, rf"\b({way})")), None
            )
            present = self._present(mention)
            if not relation or not present or mention.kinds & heads:
                continue
            host = len(args) - 1 if action.verb is Verb.PUT else 0
            picking = re.search(r"\b(that|which|from)\b", self._text[starts[0] : mention.start])
            if (
                host
                and starts[host] is not None
                and mention.start < (starts[host] or 0)
                and picking
            ):
                host = 0
            if not args[host].relation and args[host].head != "it":
                landmark = Thing(present, color=cues.color_of(self._text, mention))
                args[host] = replace(args[host], relation=relation, landmark=landmark)
        return replace(action, args=tuple(args))

    def _with_blade(self, action: Action) -> Action:
        blades = [
            m for m in self._mentions if self._is(m, Trait.BLADE) and self._follows(m, _WITH_BLADE)
        ]
        if action.verb is not Verb.SLICE or not blades or not (blade := self._present(blades[0])):
            return action
        return replace(action, means=Thing(blade))

    def _states_agree(self, action: Action, naming: Mention | None) -> bool:
        """The fridge as a destination doesn't say "cold", but the fridge on the way does."""
        thing, place = action.args[0], self._first(action.args[-1].head, last=True)
        text = self._text
        if action.verb is Verb.PUT and place:
            text = text[: place.start] + text[place.end :]
        states = frozenset[State]().union(*(part.states for part in thing.parts()))
        said = cues.states_of(self._text, naming) if naming else frozenset()
        said |= {state for state in State if cues.is_ordered(self._text, state)}
        unsaid = said - states - {MAKES.get(action.verb)}
        return not unsaid and all(cues.signals(text, state) for state in states)

    def _leaves_out_a_thing(self, action: Action) -> bool:
        heads = {part.head for part in action.parts()}
        thing = action.args[0]
        if thing.containing:
            pair = sorted(
                m.start for h in (thing.head, thing.containing.head) if (m := self._first(h))
            )
            between = self._text[pair[0] : pair[-1]] if pair else ""
            if " and " in between and not re.search(
                r"\b(with|in|into|inside|on|containing)\b", between
            ):
                return True
        sliced = action.verb is Verb.SLICE or any(State.SLICED in p.states for p in thing.parts())
        for mention in self._mentions:
            if mention.kinds & heads or self._is(mention, Trait.FIXTURE):
                continue
            tool = sliced and self._is(mention, Trait.BLADE) and self._follows(mention, _WITH_BLADE)
            put_down = self._has(r"\b(put|place|leave|set|drop) (the |down the )?knife")
            if (not tool or put_down) and not self._follows(mention, _PLACING):
                return True
        return False

    def _first(self, head: str, *, last: bool = False) -> Mention | None:
        return next((m for m in self._mentions[:: -1 if last else 1] if head in m.kinds), None)

    def _has(self, pattern: str, after: Mention | None = None) -> bool:
        return re.search(pattern, self._text[after.end if after else 0 :]) is not None

    def _follows(self, mention: Mention, pattern: str) -> bool:
        return re.search(pattern + _DESCRIBED, self._text[: mention.start]) is not None

    def _present(self, mention: Mention) -> str | None:
        return min(mention.named or mention.near & self._context.room, default=None)

    def _is(self, mention: Mention, trait: Trait) -> bool:
        kinds = self._context.kinds
        return any(trait in kinds[key] for head in mention.kinds for key in members(kinds, head))


def _without_appliances(text: str) -> str:
    return re.sub(r"\b(microwave|fridge|refrigerator|freezer)\b", "", text)
