"""The operator's window. `menus.py` gives it its menus."""

from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QMainWindow, QWidget

from console.demo.recorder import Recorder
from console.english.clashes import stop_clashes
from console.english.utterance import Source
from console.gate.policy import Mode, Policy
from console.gate.rules import Decision
from console.session.events import Checkpoint, Decided, Event, Finished, PolicyChanged
from console.session.state import State
from console.window.controller import Controller
from console.window.operator.arrangement import Arrangement
from console.window.operator.banner import Banner
from console.window.operator.card import Card
from console.window.operator.command_line import CommandLine
from console.window.operator.conversation import Conversation
from console.window.operator.household_panel import HouseholdPanel
from console.window.own_threshold import remember_threshold
from console.window.preferences import Preferences
from console.window.stage.story import Stories
from console.window.stage.strip import Strip
from console.window.voice.voice_bar import VoiceBar
from console.window.voice.voice_control import Voice
from console.window.widgets.builders import boxed, button, column, label, row, set_text
from console.window.widgets.rim import Rim
from console.window.widgets.threshold import DefaultNotice, ThresholdControl
from console.window.widgets.zoom import Zoom
from console.window.world.marks import Marks, marks_for, present_hazards, under_rules
from console.window.world.preview import preview_of
from console.window.world.world_view import WorldView
from robot_sim.world.hazards import warning

_GATE_OFF = "⚠ The gate is off: every command runs without asking. This is for demonstrations."
_SMALLEST = (900, 560)


class MainWindow(QMainWindow):
    def __init__(self, controller: Controller, preferences: Preferences) -> None:
        super().__init__()
        self.controller, self.preferences = controller, preferences
        self._marks = Marks()
        self._question: Decided | None = None
        self.banner = Banner()
        self.notice, self.warning = label(role="notice"), label(_GATE_OFF, "alarm")
        self.view = WorldView(controller.world, preferences, controller.clock)
        self.conversation, self.card = Conversation(), Card()
        self.taught = HouseholdPanel()
        self.line = CommandLine(preferences.history)
        self.threshold, self.guarantee = ThresholdControl("Threshold"), label(role="quiet")
        self.default_notice = DefaultNotice()
        self.strip, self._stories = Strip(), Stories(controller.policy)
        self.recorder = Recorder(controller.policy.changed(mode=Mode.CHOSEN))
        self.voice = Voice(controller, preferences)
        self.voice_bar = VoiceBar(self.voice, self)
        self.undo = button("Undo", lambda: self.press("undo"))
        self.reset = button("Reset", lambda: self.press("reset"))
        self.carry_on = button("▶ Carry on", lambda: self.press("carry on"), name="Carry on")
        self.cancel = button("Cancel", lambda: self.press("cancel"), name="Cancel the paused plan")
        self.stop = button("■ STOP (Esc)", lambda: self.press("stop"), "stop", "Stop the robot")
        self._arrange()
        self._connect()

    def start(self) -> None:
        """Shows the scene and the policy. Then the parser loads, and after it 3D and the voice."""
        self._begin_scene()
        self._show_policy(self.controller.policy)
        self.refresh()
        for begin in (self.view.choose, self.voice.output.warm_up):
            self.controller.loaded.connect(begin, Qt.ConnectionType.QueuedConnection)
        QTimer.singleShot(20, self, self.controller.load)

    def present(self, caption: QWidget) -> None:
        """Sets the window out for an audience."""
        self._zoom.share = 1.0
        self.card.lists.hide()  # the caption takes their space, and the stage has the losses
        self.taught.names_sources = False
        self.arrangement.add_caption(caption)
        self.show_stage(shown=True)
        self._zoom.apply()

    def show_stage(self, *, shown: bool) -> None:
        self.strip.setVisible(shown)
        self.card.set_brief(brief=shown)
        self.conversation.set_brief(brief=shown)

    def point_out(self, keys: tuple[str, ...]) -> None:
        """Marks things and turns the camera to them, until the next decision."""
        self._marks = Marks(keys)
        self.refresh()

    def press(self, words: str) -> None:
        self._say(words, Source.BUTTON)
        self.line.setFocus()

    def notify(self, text: str) -> None:
        set_text(self.notice, text)

    def refresh(self) -> None:
        controller, state = self.controller, self.controller.state
        if state is not State.MOVING:  # a body is swapped only at rest
            controller.set_body(self.view.body_for(controller.world))
        doing, danger = (
            self.view.doing(controller.world),
            warning(present_hazards(controller.world)),
        )
        self.banner.show_state(state, self.voice.listening, doing, danger, failed=controller.failed)
        if (kept := controller.kept_words) is not None:
            self.banner.show_text(self.banner.text(), "quiet", f"Next: “{kept}”")
        damaged = state is State.READY and bool(self.strip.story and self.strip.story.is_accident)
        if damaged:
            self.banner.show_text("⚠ The damage is done", "bad", self.banner.aside)
        self._rim.set_alarmed(alarmed=damaged)
        self.card.setVisible(state is State.WAITING)
        self.conversation.setHidden(state is State.WAITING)
        if controller.session:
            self.card.count_down(
                controller.session.seconds_left, controller.session.seconds_allowed
            )
        self.reset.setVisible(state is State.STOPPED)
        self.carry_on.setVisible(state is State.PAUSED)
        self.cancel.setVisible(state is State.PAUSED)
        self.undo.setVisible(state not in (State.STOPPED, State.PAUSED))
        world, household = controller.world, controller.household
        if state is State.WAITING:  # the card needs the room
            self.taught.hide()
        else:
            timers = controller.session.timers if controller.session else ()
            self.taught.has_file = bool(controller.session and controller.session.household_file)
            self.taught.display(household, timers, world)
        self.view.display(world, replace(self._marks, ruled=under_rules(household, world)), state)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrangement.fit()
        super().resizeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.controller.end_session()  # first, since the rest may take a while
        self.preferences.history = self.line.history
        for review in self.findChildren(QMainWindow):
            review.close()
        self.voice_bar.worker.close()
        self.voice.close()
        self.controller.close()
        self.view.close_down()
        event.accept()

    def _arrange(self) -> None:
        self.setWindowTitle("DidYouMean")
        self.setMinimumSize(*_SMALLEST)  # or grown type would keep the window from shrinking
        self.resize(*self.preferences.size)
        self.notice.hide()
        self.threshold_row = boxed(row((self.threshold, 2), (self.guarantee, 3)))
        self.threshold_row.hide()
        buttons = self.undo, self.carry_on, self.cancel, self.reset, self.stop
        self.arrangement = Arrangement(
            self.banner,
            notices=(self.default_notice, self.notice),
            room=column(self.warning, (self.view, 1), self.threshold_row),
            side=(self.conversation, self.card),
            below=(self.strip, row((self.line, 1), self.voice_bar, *buttons)),
        )
        self.arrangement.add_to_side(self.taught)
        self._rim, self._zoom = Rim(self.view), Zoom(self)
        self.setCentralWidget(self.arrangement)
        self._zoom.changed.connect(self.arrangement.fit)
        self.show_stage(shown=self.preferences.stage)
        self.line.setFocus()

    def _connect(self) -> None:
        controller = self.controller
        controller.changed.connect(self.refresh)
        controller.event_happened.connect(self._on_event)
        for problem in (controller.problem, self.voice.problem, self.view.problem):
            problem.connect(self.notify)
        self.voice.changed.connect(self.refresh)
        self.view.swapped.connect(self.refresh)
        self.view.picked.connect(self._pick)
        self.line.entered.connect(lambda text: self._say(text, Source.KEYBOARD))
        self.line.entered_nothing.connect(self.card.take_the_default)
        self.card.replied.connect(self.press)
        self.taught.forgotten.connect(controller.forget)
        self.taught.cancelled.connect(controller.cancel_timer)
        for removed in (self.taught.forgotten, self.taught.cancelled):
            removed.connect(lambda _: self.line.setFocus())
        self.threshold.settled.connect(self.set_threshold)
        self.default_notice.ask_always.connect(self._ask_always)
        escape = QShortcut(
            QKeySequence(Qt.Key.Key_Escape),
            self,
            context=Qt.ShortcutContext.ApplicationShortcut,
            autoRepeat=False,
        )
        escape.activated.connect(lambda: self.press("stop"))

    def set_threshold(self, threshold: float | None) -> None:
        """None is the certified one, whatever that may become."""
        setup = self.controller.setup
        value = setup.certified_threshold if threshold is None else threshold
        self.controller.change_policy(threshold=value)
        remember_threshold(threshold, setup, self.preferences)
        self._show_policy(self.controller.policy)

    def tell_of_default(self) -> None:
        """Once, at the first start after an upgrade at which a loss may run unasked."""
        if not self.preferences.knows_default and self.controller.policy.threshold < 1:
            self.default_notice.show()
            self.preferences.knows_default = True
            self.preferences.save()

    def _ask_always(self) -> None:
        self.set_threshold(1.0)
        self.preferences.save()

    def _say(self, text: str, source: Source) -> None:
        if self.controller.failed:  # the notice has the cause
            return
        self.notify("")
        if not self.controller.say(text, source):
            self.line.setText(text)
            self.notify("The model isn't loaded yet. Press Enter when it is.")

    def _pick(self, key: str) -> None:
        question = self._question
        if (
            self.controller.state is State.WAITING
            and question
            and question.decision is Decision.CLARIFY
            and key in question.affected
        ):
            self.press(str(question.affected.index(key) + 1))

    def _on_event(self, event: Event) -> None:
        self.recorder.follow(event)
        self._stories.follow(event)
        self.strip.tell(self._stories.shown, self.controller.world.room.kinds)
        match event:
            case Decided():
                self._on_decided(event)
            case Finished():
                self._marks = Marks()
                self.conversation.finish(event)
                self.notify(event.problem or "")
            case Checkpoint(new_scene=True):
                self._begin_scene()
            case PolicyChanged():
                self._show_policy(event.policy)

    def _on_decided(self, decided: Decided) -> None:
        """A question stays on the card, and joins the conversation once it is over."""
        world = self.controller.world
        if self._question:
            self.conversation.add(self._question, world)
        self._question = (
            decided if decided.decision in (Decision.CONFIRM, Decision.CLARIFY) else None
        )
        if self._question:
            self.card.ask(decided, world, by_name=self.controller.policy.confirm_by_name)
        else:
            self.conversation.add(decided, world)
        session = self.controller.session
        if (
            self._question
            or decided.decision is Decision.EXECUTE
            or not (session and session.has_plan)
        ):
            self._marks = marks_for(decided) if decided.decision is not Decision.REFUSE else Marks()
        if self._question:
            self._marks = replace(self._marks, preview=preview_of(decided, world))
        elif self._marks.preview:  # a paused plan may have kept the question's marks
            self._marks = replace(self._marks, preview=None)

    def _begin_scene(self) -> None:
        self._marks, self._question = Marks(), None
        scene = self.controller.scene
        examples = scene.examples[:3] if self.arrangement.has_caption else scene.examples
        self.conversation.begin(scene.world, examples, self.press)
        if clashes := stop_clashes(scene.world):
            self.notify(" ".join(clashes))

    def _show_policy(self, policy: Policy) -> None:
        self.threshold.set_value(policy.threshold)
        self.guarantee.setText(self.controller.setup.guarantee(policy))
        self.warning.setVisible(policy.mode is Mode.ACCEPT)
