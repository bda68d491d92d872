"""One record for each verb of the program language."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Self


class Role(StrEnum):
    THING = "thing"
    PLACE = "place"  # devices too
    MEANS = "means"


class State(StrEnum):
    """What a verb can bring about, in the order in which the wrappers nest."""

    HOT = "hot"
    COLD = "cold"
    CLEAN = "clean"
    SLICED = "sliced"


@dataclass(frozen=True)
class VerbRecord:
    roles: tuple[Role, ...] = ()  # of its arguments
    wording: str = ""  # for the readback: {0} and {1} are its arguments
    planning: str = ""  # the planner's method for it; a question has none
    makes: State | None = None
    opposite: str = ""
    already: str = ""  # as in "the fridge is already open"
    # Templates for the English verbs that ask for it. "Throw+away" is "throw" with "away" anywhere
    # after it. Their other forms are worked out, and one may be listed for several verbs.
    words: str = ""
    kinds: frozenset[str] = frozenset()  # that a scene's own verb can be done to


_THING, _PLACE, _BOTH = (Role.THING,), (Role.PLACE,), (Role.THING, Role.PLACE)


class Verb(StrEnum):
    record: VerbRecord

    def __new__(cls, name: str, record: VerbRecord = VerbRecord()) -> Self:
        verb = str.__new__(cls, name)
        verb._value_, verb.record = name, record
        return verb

    @property
    def roles(self) -> tuple[Role, ...]:
        return self.record.roles

    @property
    def is_question(self) -> bool:
        return not self.record.planning

    @property
    def is_own(self) -> bool:
        return self.record.planning == "own"

    # fmt: off
    GO = "go", VerbRecord(
        _PLACE, "go to {0}", planning="go",
        words="""
            go, walk, head, come, drive, move, approach, face, stand, turn, step, return, run, roll,
            proceed, navigate, travel, continue, get over, make your way, find, locate, look, reach,
            get to, come+back, go+back, walk+back, head+back, turn+back, move+back, move+up, nip,
            pop+over, scoot, mosey, trundle, wander, hop, come+on, come+over, go+over,
            park yourself, stand+over, cross [the room], veer,
            (make|take|hang) a (left|right) [turn], walk+up, go+up, go+down, keep (going|walking),
            (come|go) and (find|see), come (find|see), get yourself, look at, come on over,
            come on in, station yourself, wait (by|near|next to|beside|at),
            (stay|sit) (by|near|next to|with), join
        """,
    )
    PICK = "pick", VerbRecord(
        _THING, "pick up {0}", planning="pick",
        words="""
            pick, pickup, take, grab, get, lift, retrieve, remove, hold, fetch, collect, gather,
            pull, carry, snag, nab, snatch, grasp, grip, obtain, acquire, extract, raise, fish+out,
            scoop+up, get hold of, take hold of, find, locate, clear, bring+out, select, unload,
            move+out, dig+out, rescue, reach, hold on to, hang on to, round up, scoop, pluck, seize,
            fish, take+out, pull+out, get+out, pick+out, pick+back, strip
        """,
    )
    PUT = "put", VerbRecord(
        _BOTH, "put {0} {destination}", planning="put",
        words="""
            put, place, set, move, stick, pop, lay, leave, drop, throw, toss, chuck, dump, stash,
            store, load, insert, transfer, deposit, shift, relocate, position, slide, shove, bung,
            plonk, plop, sling, stow, tuck, rest, sit, stand, stack, add, hang, return, replace,
            keep, hide, pack, slip, park, lower, whack, fling, serve, pitch, drop+off, submerge,
            dip, dunk, get, clear, arrange, drape, pile, lean, nudge, cram, stuff, lob, prop, push,
            lug, send, throw+in, dish+up, scoot, plunk, heave, perch, station, line+up, lay+out,
            set+out, shunt, situate, swing
        """,
    )
    GIVE = "give", VerbRecord(
        _THING, "bring {you} {0}", planning="give",
        words="""
            give, gimme, bring, hand, pass, fetch, get, deliver, serve, bring+back, hand+back,
            give+back, lend, send, grab, retrieve, reach, find, fish+out, dig+out, present, offer,
            lob+over, slide+over, toss+over, get+out
        """,
    )
    DROP = "drop", VerbRecord(
        _THING, "drop {0} on the floor", planning="drop",
        words="drop, let go [of], release, smash, let fall, let+fall",
    )
    SLICE = "slice", VerbRecord(
        _THING, "slice {0}", planning="treat", makes=State.SLICED, already="sliced",
        words="""
            slice, cut, chop, dice, carve, halve, quarter, cube, split, divide, section, mince,
            (slice|cut|chop)+off, hack+up, slice+through, portion+out, cut up, chop up, slice up
        """,
    )
    HEAT = "heat", VerbRecord(
        _THING, "heat {0}", planning="treat", makes=State.HOT, opposite="chill", already="hot",
        words="""
            heat, warm, cook, microwave, nuke, zap, reheat, rewarm, toast, fry, pan fry, boil,
            hard boil, saute, sear, simmer, blast, bake, roast, stir fry, heat+through,
            warm+through, (bring|take)+to the boil, (bring|take)+to a boil, fry up
        """,
    )
    CHILL = "chill", VerbRecord(
        _THING, "chill {0}", planning="treat", makes=State.COLD, opposite="heat", already="cold",
        words="chill, cool, refrigerate, (cool|chill)+off, cool+down, chill+down",
    )
    WASH = "wash", VerbRecord(
        _THING, "wash {0}", planning="treat", makes=State.CLEAN,
        words="""
            wash, rinse, clean, scrub, wipe, wet, dust, dampen, moisten, sponge,
            (wash|rinse|clean|scrub|wipe|dust)+off, (wash|rinse|clean|scrub|wipe)+out, scour,
            sluice, swill, mop+up, wipe+up, cleanse, freshen+up, (sponge|wipe|wash|scrub)+down,
            sponge+out, sponge+off, sanitize, sanitise
        """,
    )
    POUR = "pour", VerbRecord(
        _BOTH, "empty {0} {in}to {1}", planning="pour", opposite="fill", already="empty",
        words="pour, tip, decant, transfer, spill, (pour|tip)+out, splash, drizzle, pour+away",
    )
    OPEN = "open", VerbRecord(
        _PLACE, "open {0}", planning="operate", opposite="close", already="open",
        words="""
            open, reopen, (pull|swing) open, crack open, pop open, slide open, throw open, unlatch,
            pull+out
        """,
    )
    CLOSE = "close", VerbRecord(
        _PLACE, "close {0}", planning="operate", opposite="open", already="closed",
        words="close, shut, (push|swing) (shut|closed), slam, (slide|pull) (shut|closed)",
    )
    SWITCH_ON = "switch_on", VerbRecord(
        _PLACE, "switch on {0}", planning="operate", opposite="switch_off", already="on",
        words="""
            (turn|switch|put|power|flip|flick|click|cut|pop|stick)+on, start, activate, run, light,
            ignite, (fire|power|boot)+up, boot, spin, relight, spark+up, crank+up, kick+off,
            wake+up, wake, (chuck|bung|whack|get|have|flick|turn)+on, start+up, light+up, restart,
            enable, set going
        """,
    )
    SWITCH_OFF = "switch_off", VerbRecord(
        _PLACE, "switch off {0}", planning="operate", opposite="switch_on", already="off",
        words="""
            (turn|switch|put|power|flip|flick|click|cut|shut)+off, stop, deactivate, kill,
            extinguish, (blow|put|snuff|turn)+out, snuff, (shut|power)+down, halt, douse, disable,
            shut+down, cut
        """,
    )
    EXAMINE = "examine", VerbRecord(
        _BOTH, "look at {0} under {1}", planning="examine",
        words="""
            examine, inspect, look at, view, study, check, check+out, read, (take|have) a look at,
            see, observe, look+over, (take|have) a (good|close|closer|quick) look at,
            take a (gander|peek) at, scrutinize, scrutinise, look closely at, hold+up
        """,
    )
    WHERE = "where", VerbRecord(_THING, "tell {you} where to find {0}")
    CONTENTS = "contents", VerbRecord(_PLACE, "tell {you} what is {in} {0}")
    HOLDING = "holding", VerbRecord((), "tell {you} what {i_am} holding")
    PUT_BACK = "put_back", VerbRecord(
        _THING, "put back {0}", planning="put_back", already="back",
        words="""
            (put|place|set|take|move|stick|pop|bring|carry)+back, return, replace, restore,
            (chuck|bung|pop|shove|lay|hang|slide|drop|send|get|throw)+back
        """,
    )
    PUT_AWAY = "put_away", VerbRecord(
        _THING, "put away {0}", planning="put_away", already="put away",
        words="""
            (put|tidy|pack|stow|store|clear|stash|tuck)+away, store, stow, stash, tidy, tidy+up,
            clear+up, pack+up, (set|stick|lock|file|hide)+away, take+away
        """,
    )
    FILL = "fill", VerbRecord(
        _THING, "fill {0}", planning="fill", opposite="empty",
        words="fill, refill, top+up, top+off",
    )
    IS = "is", VerbRecord((Role.THING, Role.THING), "tell {you} whether {0} {claim}")
    EXISTS = "exists", VerbRecord(_THING, "tell {you} whether to expect {0} here")
    HOW_MANY = "how_many", VerbRecord(_THING, "count {0}")
    WHICH = "which", VerbRecord(_THING, "describe {0}")
    WHERE_ROBOT = "where_robot", VerbRecord((), "tell {you} where {i_am}")
    LAST_ACTION = "last_action", VerbRecord((), "tell {you} what {i} did last")
    WHY = "why", VerbRecord((), "tell {you} why {i} said that")
    # fmt: on


@lru_cache(maxsize=4096)
def own_verb(name: str, wording: str, already: str, kinds: frozenset[str]) -> Verb:
    """The verb of a scene's own action. `Verb` doesn't list it, so no parser has to know it."""
    verb = str.__new__(Verb, name)
    verb._name_ = verb._value_ = name
    verb.record = VerbRecord(_THING, wording, "own", already=already, kinds=kinds)
    return verb


MAKES = {verb: verb.record.makes for verb in Verb if verb.record.makes}
MADE_BY = {state: verb for verb, state in MAKES.items()}
