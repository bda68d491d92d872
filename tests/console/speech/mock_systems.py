"""Runs the synthesis child, with pyttsx3's real driver, over a mock of Windows or of macOS.

    python mock_systems.py (sapi5 | nsss) CHILD

A sentence becomes a file with a tenth of a second for each word, or half that in a German voice.
"""

import runpy
import sys
import wave
from types import SimpleNamespace as Namespace

import pyttsx3.engine


def write(path, text, voice):
    with wave.open(path, "wb") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        file.writeframes(b"\0\x10" * len(text.split()) * (1100 if voice == "hedda" else 2205))


def windows():
    def token(name, language):
        attributes = {"Language": language, "Gender": "Female", "Age": "Adult"}
        return Namespace(Id=name, GetDescription=name.title, GetAttribute=attributes.get)

    tokens, messages = [token("hedda", "407"), token("zira", "409"), token("hazel", "809")], []

    class Voice:
        Voice, AudioOutputStream = tokens[0], None

        def GetVoices(self):
            return tokens

        def Speak(self, text, flags=0):
            write(self.AudioOutputStream.path, text, self.Voice.Id)
            messages.append(lambda: self.sink._ISpeechVoiceEvents_EndStream(1, 0))

    class Stream:
        def Open(self, path, mode):
            self.path = path

        def close(self):
            pass

    def pump():
        while messages:
            messages.pop(0)()

    client = Namespace(
        CreateObject=lambda name: Voice() if name.lower() == "sapi.spvoice" else Stream(),
        GetEvents=lambda voice, sink: setattr(voice, "sink", sink),
    )
    return {
        "comtypes": Namespace(client=client),
        "comtypes.client": client,
        "comtypes.gen": Namespace(SpeechLib=Namespace(SSFMCreateForWrite=3)),
        "pythoncom": Namespace(PumpWaitingMessages=pump),
    }


class NSObject:
    @classmethod
    def alloc(cls):
        return cls.__new__(cls)

    def init(self):
        return self


class RunLoopStopper(NSObject):
    current = None

    def init(self):
        self.shouldStop = False
        return self

    def shouldRun(self):
        return not self.shouldStop

    @staticmethod
    def addRunLoopStopper_toRunLoop_(stopper, loop):
        RunLoopStopper.current = stopper

    @staticmethod
    def removeRunLoopStopperFromRunLoop_(loop):
        RunLoopStopper.current = None


EVENTS = []  # of macOS's run loop
LOCALES = {"hedda": "de_DE", "zira": "en_US", "hazel": "en_GB"}


class Synthesizer(NSObject):
    """It writes its file only while the run loop runs, as the real one finishes only then."""

    availableVoices = LOCALES.keys
    setRate_ = setVolume_ = rate = volume = lambda *_: None

    @staticmethod
    def attributesForVoice_(key):
        return {"VoiceIdentifier": key, "VoiceName": key, "VoiceLocaleIdentifier": LOCALES[key]}

    def initWithVoice_(self, key):
        self.key, self.speaking = "hedda", None
        return self

    def setDelegate_(self, delegate):
        self.delegate = delegate

    def voice(self):
        return self.key

    def setVoice_(self, key):
        self.key = key

    def startSpeakingString_toURL_(self, text, path):
        self.speaking = path, text, self.key
        EVENTS.append(self.finish)

    def stopSpeaking(self):
        self.speaking = None

    def finish(self):
        if self.speaking:
            write(*self.speaking)
            self.delegate.speechSynthesizer_didFinishSpeaking_(self, True)


def macos():
    def run_once(*_):
        if EVENTS:
            EVENTS.pop(0)()
        return True

    def schedule(_seconds, target, *_):
        EVENTS.insert(0, lambda: target.onPumpFirst_(None))

    loop = Namespace(limitDateForMode_=lambda _: None, runMode_beforeDate_=run_once)
    helper = Namespace(
        PyObjCAppHelperRunLoopStopper=RunLoopStopper,
        stopEventLoop=lambda: RunLoopStopper.current and RunLoopStopper.current.stop(),
    )
    return {
        "objc": Namespace(python_method=lambda method: method, super=super),
        "AppKit": Namespace(NSSpeechSynthesizer=Synthesizer),
        "Foundation": Namespace(
            NSURL=Namespace(fileURLWithPath_=str),
            NSDate=Namespace(dateWithTimeIntervalSinceNow_=float),
            NSDefaultRunLoopMode=None,
            NSObject=NSObject,
            NSRunLoop=Namespace(currentRunLoop=lambda: loop),
            NSTimer=Namespace(
                scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_=schedule
            ),
        ),
        "PyObjCTools": Namespace(AppHelper=helper),
        "PyObjCTools.AppHelper": helper,
    }


if __name__ == "__main__":
    _, driver, child = sys.argv
    sys.modules.update({"sapi5": windows, "nsss": macos}[driver]())
    pyttsx3.engine.default_engine_by_sys_platform = lambda: driver
    runpy.run_path(child, run_name="__main__")
