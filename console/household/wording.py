"""Lessons in words, as the robot says them back and as the window lists them."""

from collections.abc import Sequence
from dataclasses import replace

from console.household.lessons import Fact, Lesson, TaughtRoutine, TaughtRule, Word
from gloss.grammar import say
from gloss.options import options_for
from gloss.rules import deed
from robot_sim.language.reader import read_program
from robot_sim.world.naming import plural_name, the, the_whole
from robot_sim.world.state import Item, World


def stated(lesson: Lesson, world: World) -> str:
    """In lower case and with no full stop: "never throw away the keys", "the apple is rotten"."""
    match lesson:
        case TaughtRule(then="ask"):
            return f"ask before I {deed(lesson, world)}"
        case TaughtRule():
            never = "never" if lesson.lasting else "don't"
            return f"{never} {deed(lesson, world)}"
        case Word():
            return f"“{lesson.word}” means {lesson.means}"
        case Fact():
            return _fact(lesson, world)
        case TaughtRoutine():
            program = read_program(lesson.program, world.room.verbs)
            return f"when you say “{lesson.say}”, I {say(program, world.room.kinds)}"


def reminder(rule: TaughtRule, world: World, operator: str) -> str:
    """ "you told me never to throw away the keys"."""
    who = rule.by if rule.by and rule.by != operator else "you"
    what = "to ask before I" if rule.then == "ask" else "never to" if rule.lasting else "not to"
    return f"{who} told me {what} {deed(rule, world)}"


def with_source(lesson: Lesson, world: World) -> str:
    source = source_of(lesson)
    return stated(lesson, world) + f" ({source})" * bool(source)


def source_of(lesson: Lesson) -> str:
    """Who gave it and when, as far as that is known."""
    by = f" by {lesson.by}" if lesson.by else ""
    when = f" on {lesson.at.day} {lesson.at:%B %Y at %H:%M}" if lesson.at else ""
    return f"given{by}{when}" * bool(by or when)


def stated_together(facts: Sequence[Fact], world: World) -> list[str]:
    """What is told of all the things of one name is said once: "the pens are Dave's"."""
    told = {(fact.item, fact.label, fact.home) for fact in facts}

    def words(fact: Fact) -> str:
        alike = _alike(world.standing_for([fact.item])[0], world)
        if len(alike) < 2 or any((item.whole, fact.label, fact.home) not in told for item in alike):
            return _fact(fact, world)
        name = plural_name(world, replace(alike[0], slice_of=None))
        return _told_of(f"the {name}", fact, world, several=True)

    return list(dict.fromkeys(map(words, facts)))


def _fact(fact: Fact, world: World) -> str:
    item = world.standing_for([fact.item])[0]
    keys, name = [each.id for each in _alike(item, world)], the_whole(world, item)
    if len(keys) > 1 and not item.slice_of:
        name = options_for(keys, world)[keys.index(item.id)]
    return _told_of(name, fact, world, several=world.kind(item).is_plural)


def _alike(item: Item, world: World) -> list[Item]:
    """One item for each whole thing that has its name."""
    name = the_whole(world, item)
    alike = (each for each in world if each.kind == item.kind and the_whole(world, each) == name)
    return list({each.whole: each for each in alike}.values())


def _told_of(name: str, fact: Fact, world: World, *, several: bool) -> str:
    if fact.home is None:
        return f"{name} {'are' if several else 'is'} {fact.label}"
    home = world[fact.home]
    return f"{name} {'belong' if several else 'belongs'} {world.kind(home).preposition} {the(world, home)}"
