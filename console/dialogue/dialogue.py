"""What an utterance is: a lesson, an order with a time or a condition, or a plain one."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from console.dialogue.conditions import Conditional, conditionals
from console.dialogue.insisting import insisted_on, insists
from console.dialogue.interpreter import Intent, Interpreter, Understood
from console.dialogue.memory import Memory
from console.dialogue.narrowing import filled_with, narrowed, order_in_its_place
from console.dialogue.questions import Answerer
from console.dialogue.second_thoughts import after_a_timer, second_thought
from console.dialogue.teaching.context import LessonContext, UnkeptError
from console.dialogue.teaching.facts import word_for
from console.dialogue.teaching.recall import told_so
from console.dialogue.teaching.teacher import SHOW_ME, lesson_in
from console.dialogue.timers import about_timers, past_the_limits
from console.english.descriptions import others_named
from console.english.frames import fitting, is_understood, starts_of_parts
from console.english.reading import Reading
from console.english.said import Said
from console.english.times import timing_of
from console.english.vocabulary import LooseVerb, Tag
from console.gate.command import Command, Timed, Undo
from console.gate.outcomes import AskAgain, Keep, Refuse, Remark, Teach
from console.gate.rules import Decision
from console.household.checks import problem_with
from console.household.lessons import Household
from console.household.taught_words import fits_several, in_known_words, overlooks_a_fact
from gloss.questions.answers import Finding
from robot_sim.language.verbs import Verb
from robot_sim.planning.referents import Focus, focus_on

_QUOTE = re.compile('["“”]')
_LOOKS_ONCE = (
    "I look only once, before I begin, so I can't keep a condition for a later step or time. "
    "I did nothing. Give me one step at a time."
)


@dataclass(frozen=True)
class Dialogue:
    interpreter: Interpreter
    floor: float  # the least confidence of a command that lets a paused plan go on

    def understand(self, said: Said, *, interrupting: bool = False) -> Understood:
        """`interrupting` is for what was said to a moving robot."""
        understood = self._understand(said, interrupting=interrupting)
        intent = understood.intent
        if not isinstance(intent, Refuse | Remark | Teach) or intent.about:
            return understood
        if any(token.name for token in self._context.known(said.reading).sentence.tokens):
            # Another thing was named, so "it" no longer plainly means the one before.
            intent = replace(intent, about=replace(self._memory.focus, muddled=True))
        return replace(understood, intent=intent)

    def _understand(self, said: Said, *, interrupting: bool) -> Understood:
        memory, later = self._memory, said.afterwards if interrupting else None
        if safety := self.interpreter.about_safety(said):
            return Understood(safety)
        if command := insisted_on(said, memory) or narrowed(said, self._context):
            return Understood(command)
        if thought := second_thought(said, self._context) or self._lesson(said):
            return Understood(thought)
        understood = self._order(later or said)
        intent = understood.intent
        if isinstance(intent, Command) and not intent.said:
            intent = replace(intent, said=said.reading.as_said)
        is_unmet = understood.preface and isinstance(intent, Remark)  # it may be met in its turn
        if later and (isinstance(intent, Command) or is_unmet):
            return Understood(self._keep(intent if isinstance(intent, Command) else None, later))
        if isinstance(intent, Command):
            intent = after_a_timer(intent, said.reading, memory)
        if interrupting and isinstance(intent, Command | Undo):
            intent = replace(intent, corrected=True)
        if isinstance(intent, Command) and insists(intent, said.reading, memory):
            intent = replace(intent, insists=True)
        if isinstance(intent, Command) and memory.questioned:
            intent = replace(intent, guessed=True, spared=intent.spared | memory.spared)
        return replace(understood, intent=intent)

    @property
    def _memory(self) -> Memory:
        return self.interpreter.memory

    @cached_property
    def _context(self) -> LessonContext:
        def understand(reading: Reading) -> Intent:
            return self._about(Focus())._plain(Said.typed(reading)).intent

        def is_routine(reading: Reading) -> bool:
            return self.interpreter.by_wording(reading) is not None

        return LessonContext(self.interpreter.world, self._memory, understand, is_routine)

    def _lesson(self, said: Said) -> Intent | None:
        """At an open question, "don't cut it" is only a no. Any other lesson cancels it too."""
        question, reading = self._memory.question, said.reading
        if (said.reply and question) or self.interpreter.by_wording(reading):
            return None
        lesson = about_timers(reading, self._context) or lesson_in(reading, self._context)
        if question is None or lesson is None:
            return lesson
        if isinstance(lesson, Remark):
            return AskAgain(question, lesson.message)
        is_for_now = not reading.words.has("for_good")
        may_answer = reading.words.has("pronouns") or reading.opens_with_one
        if is_for_now and (
            isinstance(lesson, Refuse) or (isinstance(lesson, Teach) and may_answer)
        ):
            return None
        if isinstance(lesson, Teach):
            return replace(lesson, message=f"Cancelled. {lesson.message}", decision=Decision.CANCEL)
        return lesson

    def _order(self, said: Said) -> Understood:
        if said.reply or self.interpreter.by_wording(said.reading):
            return self.interpreter.understand(said)
        found = self._with_the_word(said) or self._without_a_part(said)
        found = found or self._in_its_place(said) or self._conditional(said) or self._timed(said)
        return found or self._past_a_remark(said, self._plain(said))

    def _past_a_remark(self, said: Said, whole: Understood) -> Understood:
        """Where a remark may hide the order beside it, that order is offered by itself."""
        reading, is_order = said.reading, self._context.is_order
        has_a_time = any(t.has(Tag.TIME, Tag.DURATION) for t in reading.sentence.tokens)
        may_be_no_order = reading.is_negated or _QUOTE.search(reading.text)
        if may_be_no_order or not (isinstance(whole.intent, Refuse) or has_a_time):
            return whole
        words = reading.words
        cuts = (
            (reading.part(words[:at]), reading.part(words[at:].after("joining")))
            for at in starts_of_parts(reading)[1:]
        )
        for remark, order in (pair for cut in cuts for pair in (cut, cut[::-1])):
            if _is_a_remark(remark) and is_order(order) and is_understood(order):
                command = self._plain(said.only(order)).intent
                if isinstance(command, Command) and not command.program.is_question:
                    guess = replace(command, corrected=True, passed_over=remark.text, rivals=())
                    return replace(whole, guess=guess)
        return whole

    def _plain(self, said: Said) -> Understood:
        household, world = self._memory.vocabulary, self.interpreter.world
        understood = self.interpreter.understand(
            said.changed(lambda r: in_known_words(r, household, world))
        )
        if isinstance(understood.intent, Command) and fits_several(said.reading, household, world):
            return replace(understood, intent=replace(understood.intent, corrected=True))
        if isinstance(understood.intent, Command) and self._facts_leave_it_open(said.reading):
            return replace(understood, intent=replace(understood.intent, guessed=True))
        goal = (
            next(fitting(said.reading, "making"), {}).get("goal")
            if isinstance(understood.intent, Refuse)
            else None
        )
        if goal is None or self._context.named_in(goal) or said.reading.is_negated:
            return understood
        message = f"I don't know how to make {goal.text}. {SHOW_ME}"
        wording = said.reading.part(said.reading.order).text
        return replace(understood, intent=Refuse(message, about=Focus(muddled=True), goal=wording))

    def _facts_leave_it_open(self, reading: Reading) -> bool:
        is_disputed = not self._memory.disputed.isdisjoint(self._context.known(reading).items)
        return is_disputed or overlooks_a_fact(reading, self._memory.household, self._context.world)

    def _about(self, focus: Focus) -> "Dialogue":
        """For an order within a sentence, which answers no question."""
        memory = replace(self._memory, focus=focus, question=None)
        return replace(self, interpreter=replace(self.interpreter, memory=memory))

    def _with_the_word(self, said: Said) -> Understood | None:
        """ "I mean the wine", after "I don't know “vino”"."""
        earlier, world = self._memory.unclear, self.interpreter.world
        tokens = earlier.sentence.tokens if earlier else ()
        unknown = [t for t in tokens if t.is_unknown or (Tag.SCENERY in t and not t.name)]
        if earlier is None or len(unknown) != 1:
            return None
        for slots in fitting(said.reading, "correcting_a_word"):
            try:
                word = word_for(earlier.saying(unknown[0].text), slots["means"], self._context)
            except UnkeptError:
                continue
            if word and not problem_with(word, world):
                known = in_known_words(earlier, Household((word,)), world)
                understood = self._about(self._memory.focus)._plain(said.only(known))
                if isinstance(understood.intent, Command):
                    return replace(understood, intent=replace(understood.intent, lesson=word))
        return None

    def _without_a_part(self, said: Said) -> Understood | None:
        """ "Make me breakfast, but no egg"."""
        for slots in fitting(said.reading, "routine_without"):
            if not (program := self.interpreter.by_wording(slots["say"])):
                continue
            filled = filled_with(slots["things"], program, self.interpreter.world)
            if spared := filled.union(item.whole for item in self._context.items(slots["things"])):
                intent = self.interpreter.understand(said.only(slots["say"])).intent
                assert isinstance(intent, Command)
                return Understood(replace(intent, spared=spared))
        return None

    def _in_its_place(self, said: Said) -> Understood | None:
        """ "Forget the bread, fry the egg" is read back."""
        if not (found := order_in_its_place(said.reading, self._context)):
            return None
        understood = self._order(said.only(found[0]))
        if not isinstance(command := understood.intent, Command):
            return understood
        command = replace(command, spared=command.spared | found[1], corrected=True)
        return replace(understood, intent=command, guess=None)

    def _conditional(self, said: Said) -> Understood | None:
        """It looks, says what it found, and acts or not. Where it can't tell, it asks."""
        for each in conditionals(said.reading, self._context):
            test, order, wanted = each.test, each.order, each.wanted
            if not self._context.is_order(order):
                continue
            if each.is_for_later:
                return Understood(Refuse(_LOOKS_ONCE, about=Focus(muddled=True)))
            branches = next(fitting(order, "otherwise"), {"steps": order})
            focus, is_plain = self._subject_of(each)
            finding = self._about(focus)._finding(test)
            truth, found = finding.truth, finding.words
            chosen = branches["steps"] if truth in (None, wanted) else branches.get("other")
            if chosen is None:
                return Understood(Remark("So I'll do nothing.", about=focus), preface=found)
            # What is so of some of several things needn't be meant for them all.
            wholes = {item.whole for item in self._context.world.standing_for(focus.things)}
            meant = each.about(finding, focus)
            is_open = len(wholes) > 1 or meant != focus
            is_plain = is_plain and truth is not None and (truth or not is_open)
            within, part = self._about(meant), said.only(chosen)
            understood = within._timed(part) or within._plain(part)
            if isinstance(command := understood.intent, Command):
                # By the time that a timer is due, the test may no longer hold.
                guessed = command.guessed or is_open or bool(command.delay or command.then)
                corrected = command.corrected or not is_plain
                command = replace(command, corrected=corrected, guessed=guessed)
                understood = replace(understood, intent=command)
            return replace(understood, preface=found, guess=None)
        return None

    def _subject_of(self, conditional: Conditional) -> tuple[Focus, bool]:
        """What "it" means in a condition and its order, and whether that is beyond doubt."""
        context, before = self._context, self._memory.focus
        test, order = conditional.test, conditional.order
        is_of_it = bool(test.words.opening("pronouns", "it_is", "they"))
        named = ([] if is_of_it else context.named_in(test)) or context.named_in(order)
        if is_of_it and order.words[1:].opening("pronouns"):  # "put it in the sink"
            named = []
        if not (keys := tuple(item.id for item in named)):
            return before if test.words.has("pronouns", "it_is", "they") else Focus(), True
        # In "if it's empty, bin the cup", "it" may also be what was spoken of before.
        # In "cut the egg with the knife if it's clean", it may be any other thing of the order.
        others = context.world.standing_for(others_named(order.sentence, keys, context.world))
        rivals = [i for i in others if not i.rect] if conditional.trails else context.spoken_of()
        has_a_rival = is_of_it and not {*rivals} <= {*named}
        return Focus(keys, beside=others_named(test.sentence, keys, context.world)), not has_a_rival

    def _finding(self, test: Reading) -> Finding:
        if told := told_so(test, self._context):
            return Finding(told, truth=True)
        finding = Answerer(self.interpreter.world, self._memory).check(self._context.known(test))
        if finding and finding.truth is not None:
            return finding
        return Finding(f"I can't tell whether {test.text}.")

    def _timed(self, said: Said) -> Understood | None:
        timing = None if said.reading.is_asked else timing_of(said.reading)
        # In "guests in ten minutes, wash the plate", the time is no part of the order.
        if not timing or (_is_a_remark(timing.before) and self._context.is_order(timing.after)):
            return None
        if not timing.order.order:
            return Understood(
                Refuse("Tell me what to do when the time is up, in the same sentence.")
            )
        is_order = self._context.is_order
        two = (
            pair for pair in timing.as_two_orders() if timing.is_delay and all(map(is_order, pair))
        )
        now, later = next(two, (timing.order, None))
        understood = self._plain(said.only(now)) if now.words else None
        if understood is None or not isinstance(command := understood.intent, Command):
            return understood
        if command.program.is_question:
            return None
        if refusal := past_the_limits(timing.seconds, len(self._memory.timers)):
            return Understood(refusal)
        if later is None:
            timed = Timed(timing.seconds)
            command = (
                replace(command, delay=timing.seconds)
                if timing.is_delay
                else replace(command, then=timed)
            )
            return replace(understood, intent=command, guess=None)
        return self._now_and_later(said, understood, later, timing.seconds)

    def _now_and_later(
        self, said: Said, now: Understood, later: Reading, seconds: float
    ) -> Understood:
        command = now.intent
        assert isinstance(command, Command)
        focus = focus_on(command.program, self.interpreter.world)
        second = self._about(focus if focus != Focus() else command.focus)._plain(said.only(later))
        if not isinstance(second.intent, Command):
            return second
        whole = now if _heats(command) or _heats(second.intent) else self._plain(said)
        if whole is not now and isinstance(whole.intent, Command) and _heats(whole.intent):
            # "Put it in the microwave, wait a second, take it out" may be to heat it.
            return replace(whole, intent=replace(whole.intent, corrected=True))
        return replace(now, intent=replace(command, then=Timed(seconds, second.intent)), guess=None)

    def _keep(self, command: Command | None, later: Said) -> Keep:
        corrects = command and command.follows and not command.follows.additive
        is_sure = command is None or command.confidence >= self.floor
        is_clear = is_sure and not (corrects or later.reading.is_negated)
        return Keep(f"I'll come to “{later.reading.text}” after this.", later.utterance, is_clear)


def _heats(command: Command) -> bool:
    return any(action.verb in (Verb.HEAT, Verb.SWITCH_ON) for action in command.program.actions)


def _is_a_remark(reading: Reading) -> bool:
    """It has a subject of its own, and neither an order, a doubt nor a thing that is here."""
    tokens = reading.part(reading.order).sentence.tokens
    if not tokens or any(t.has(Tag.HEDGE, Tag.CORRECTION) or t.name for t in tokens):
        return False
    first = tokens[0]
    if Tag.SPEAKER in first or LooseVerb.WANT in first.plain_acts:  # "I need it in five minutes"
        return True
    has_a_noun = any(t.is_unknown or t.has(Tag.CHAT, Tag.SCENERY) for t in tokens)
    return has_a_noun and not (first.acts or first.has(Tag.TIME, Tag.LINK, Tag.WAIT, Tag.PRONOUN))
