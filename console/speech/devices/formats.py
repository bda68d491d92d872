"""The form in which sound passes to and from a device."""

from PySide6.QtMultimedia import QAudioDevice, QAudioFormat


def format_for(device: QAudioDevice) -> QAudioFormat:
    """At the device's own rate: some refuse 16 kHz."""
    wanted = device.preferredFormat()
    wanted.setSampleFormat(QAudioFormat.SampleFormat.Int16)
    return wanted
