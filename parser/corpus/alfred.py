"""Imports ALFRED from its upstream layout.

Kinds and goals are ALFRED's own labels. Its steps lack states, and nothing in it has a colour or a
source, so those wrappers are added where the writer's words give them.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from parser import cues
from parser.corpus.rows import GOAL, STEP, WALK, Row
from parser.lexicon import Lexicon, with_members
from parser.meaning import Context, Mention
from robot_sim.files import InputError
from robot_sim.language.program import Program, Thing, single
from robot_sim.language.verbs import MAKES, State, Verb
from robot_sim.world.kinds import Trait, shipped_kinds

Json = dict[str, Any]
_RENAMED = {
    "countertop": "counter",
    "sinkbasin": "sink",
    "bathtubbasin": "bathtub",
    "stoveburner": "stove",
}
_GOAL_STATES = {"heat": State.HOT, "cool": State.COLD, "clean": State.CLEAN}
_STEP_VERBS = {
    "GotoLocation": Verb.GO,
    "PickupObject": Verb.PICK,
    "PutObject": Verb.PUT,
    "SliceObject": Verb.SLICE,
    "HeatObject": Verb.HEAT,
    "CoolObject": Verb.CHILL,
    "CleanObject": Verb.WASH,
    "ToggleObject": Verb.SWITCH_ON,
}
_AWAY = r"from|off|off of|out of|out from"
_ONWARD = r"\b(put|place|move|turn|set|under|(?<!next )(?<!st )(?<!close )(in|on)?to(?! the (left|right)))\b"
_SOURCE = (
    r"\b({})\b(?: (?!(?:front|to|and|next|near|by|with|behind|it|under|above|below)\b)\w+){{0,5}} $"
)


def import_alfred(root: Path, lexicon: Lexicon) -> Iterator[Row]:
    trials = [
        path
        for split in ("train", "valid_seen", "valid_unseen")
        for path in sorted(root.glob(f"data/json_2.1.0/{split}/*/*/traj_data.json"))
    ]
    if not trials:
        raise InputError(
            f"{root}: no data/json_2.1.0/train/*/*/traj_data.json; unpack ALFRED there"
        )
    for path in trials:
        try:
            yield from _trial_rows(root, json.loads(path.read_bytes()), lexicon)
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise InputError(f"{path}: not an ALFRED trial") from error


@cache
def _keys() -> dict[str, str]:
    return {key.replace("_", ""): key for key in shipped_kinds()} | _RENAMED


def _kind(name: str) -> str | None:
    return _keys().get(re.split(r"[_|(]", name.lower())[0].removesuffix("sliced"))


def _trial_rows(root: Path, trial: Json, lexicon: Lexicon) -> Iterator[Row]:
    scene = trial["scene"]
    layout = json.loads((root / f"gen/layouts/{scene['floor_plan']}-objects.json").read_bytes())
    names = [*layout, *(pose["objectName"] for pose in scene["object_poses"])]
    room = tuple(sorted({kind for name in names if (kind := _kind(name))}))
    plan = [s for s in trial["plan"]["high_pddl"] if s["discrete_action"]["action"] != "NoOp"]
    steps = list(_steps(plan))
    context = Context(frozenset(room))
    for annotation in trial["turk_annotations"]["anns"]:
        row = Row(text="", room=room, writer=annotation["assignment_id"].split("_")[0])
        said = _Sentence(annotation["task_desc"], context, lexicon)
        yield row.model_copy(
            update={"text": said.text, "program": said.goal(trial, steps), "group": GOAL}
        )
        if len(annotation["high_descs"]) != len(steps):
            continue
        for text, (done, held) in zip(annotation["high_descs"], steps, strict=True):
            said = _Sentence(text, context, lexicon)
            if done and (program := said.step(done)):
                group = WALK if done.actions[0].verb is Verb.GO else STEP
                update = {"text": said.text, "program": program, "holding": held, "group": group}
                yield row.model_copy(update=update)


def _steps(plan: list[Json]) -> Iterator[tuple[Program | None, Thing | None]]:
    """What each step did, with all that was true of its thing, and what was held before it."""
    known: dict[str, Thing] = {}
    held: str | None = None
    for step in plan:
        verb = _STEP_VERBS[step["discrete_action"]["action"]]
        kinds = [kind for name in step["discrete_action"]["args"] if (kind := _kind(name))]
        if len(kinds) != (2 if verb is Verb.PUT else 1):
            yield None, known.get(held or "")
            continue
        thing = known.setdefault(kinds[0], Thing(kinds[0]))
        source = _kind((step["planner_action"].get("coordinateReceptacleObjectId") or [""])[0])
        placed = replace(thing, source=Thing(source)) if source and verb is Verb.PICK else thing
        yield single(verb, placed, *map(Thing, kinds[1:])), known.get(held or "")
        if verb in MAKES:
            known[thing.head] = thing.overlaid(Thing("it", states=frozenset({MAKES[verb]})))
        elif verb is Verb.PICK:
            held = thing.head
        elif verb is Verb.PUT:
            held = None
            if shipped_kinds()[kinds[1]].portable:
                known[kinds[1]] = Thing(kinds[1], containing=thing)


class _Sentence:
    def __init__(self, text: str, context: Context, lexicon: Lexicon) -> None:
        self.text = " ".join(text.split())
        self.room = context.room
        self.mentions = [with_members(m, context) for m in lexicon.mentions(self.text, context)]

    def goal(self, trial: Json, steps: list[tuple[Program | None, Thing | None]]) -> Program:
        task = trial["task_type"]
        named = {
            k: _keys()[v.lower()] for k, v in trial["pddl_params"].items() if v and v is not True
        }
        states = {state for word, state in _GOAL_STATES.items() if f"_{word}_" in task}
        states |= {State.SLICED} if trial["pddl_params"]["object_sliced"] else set()
        thing = self._colored(Thing(named["object_target"], states=frozenset(states)))
        place = Thing(named.get("toggle_target") or named["parent_target"])
        if "mrecep_target" in named:
            return single(
                Verb.PUT, self._colored(Thing(named["mrecep_target"], containing=thing)), place
            )
        picked = [p.actions[0].args[0] for p, _ in steps if p and p.actions[0].verb is Verb.PICK]
        truth = next((t.source for t in picked if t.head == thing.head), None)
        last = self._mention(place.head, last=True)
        source = self._source(thing, truth, last) if last or " from " in self.text else None
        thing = replace(thing, source=source, count=2 if "two_obj" in task else 1)
        return single(Verb.EXAMINE if "toggle_target" in named else Verb.PUT, thing, place)

    def step(self, done: Program) -> Program | None:
        verb, (truth, *places) = done.actions[0].verb, done.actions[0].args
        if verb is Verb.GO:
            fixture = not shipped_kinds()[truth.head].portable
            return (
                single(verb, Thing(truth.head)) if fixture and self._mention(truth.head) else None
            )
        thing = self._as_said(truth)
        if verb in MAKES:
            thing = replace(thing, states=thing.states - {MAKES[verb]})
        if verb in (Verb.PICK, Verb.SLICE):
            thing = replace(thing, source=self._source(thing, truth.source, None))
        return single(verb, thing, *map(self._colored, places))

    def _mention(self, kind: str, *, last: bool = False) -> Mention | None:
        return next((m for m in self.mentions[:: -1 if last else 1] if kind in m.kinds), None)

    def _colored(self, thing: Thing) -> Thing:
        mention = self._mention(thing.head)
        if mention is None or not shipped_kinds()[thing.head].portable:
            return thing
        return replace(thing, color=cues.color_of(self.text, mention))

    def _as_said(self, truth: Thing) -> Thing:
        """A step's thing, with those of its states and contents that the writer spoke of."""
        said = [cues.states_of(self.text, m) for m in self.mentions if truth.head in m.kinds]
        states = frozenset().union(*said)
        inside = (
            truth.containing if truth.containing and self._mention(truth.containing.head) else None
        )
        possible = (
            truth.states | {State.SLICED}
            if Trait.SLICEABLE in shipped_kinds()[truth.head]
            else truth.states
        )
        thing = Thing(
            truth.head, states=states & possible, containing=inside and self._as_said(inside)
        )
        return self._colored(thing)

    def _source(self, thing: Thing, truth: Thing | None, goal: Mention | None) -> Thing | None:
        """The first place that the writer gives as where the thing lies."""
        subject, before = self._mention(thing.head), goal.start if goal else len(self.text)
        for mention in self.mentions:
            if subject is None or not subject.end <= mention.start < before:
                continue
            lead = self.text[subject.end : mention.start].lower()
            is_true = truth is not None and truth.head in mention.kinds
            if re.search(r"\b(and|then|put|place|it)\b", lead):
                break
            fixtures = {k for k in mention.named & self.room if not shipped_kinds()[k].portable}
            # "In the drawer of the dresser" is where it goes; "on the desk to the bed" is not.
            goes_on = goal is None or re.search(_ONWARD, self.text[mention.end : before].lower())
            loose = bool(goes_on) and (is_true or not thing.states)
            if re.search(_SOURCE.format(_AWAY + "|on|in|inside" * loose), lead):
                if is_true:
                    return truth
                if places := sorted(k for k in fixtures if shipped_kinds()[k].holds_things):
                    return Thing(places[0])
        return None
