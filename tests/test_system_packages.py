"""The list of system packages is held against Qt's files, whatever this machine has installed."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import PySide6
import pytest
import shiboken6
from elftools.elf.elffile import ELFFile

from console import system_packages
from console.cli.app import main
from console.system_packages import missing_libraries, packages_by_library

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Qt brings all it needs")

QT = Path(PySide6.__file__).parent
# Those that Qt loads by itself on a desktop. It does without GTK's theme where there is no GTK.
PLUGINS = (
    "platforms/libqxcb.so", "platforms/libqwayland*.so", "platforms/libqoffscreen.so",
    "xcbglintegrations/*", "wayland-shell-integration/*", "wayland-decoration-client/*",
    "wayland-graphics-integration-client/*", "platforminputcontexts/*", "iconengines/*",
    "imageformats/*", "multimedia/*",
)  # fmt: skip


def files_that_are_loaded():
    sources = (Path(__file__).parents[1] / "console").rglob("*.py")
    modules = {name for s in sources for name in re.findall(r"PySide6\.(Qt\w+)", s.read_text())}
    groups = [list(QT.glob(f"{module}.*.so")) for module in modules]
    groups += [list((QT / "Qt" / "plugins").glob(pattern)) for pattern in PLUGINS]
    assert all(groups)
    return [file for group in groups for file in group]


def linked_by(file):
    with file.open("rb") as stream:
        [dynamic] = ELFFile(stream).iter_segments("PT_DYNAMIC")
        return {tag.needed for tag in dynamic.iter_tags("DT_NEEDED")}


def system_libraries_of(files):
    folders = QT, QT / "Qt" / "lib", Path(shiboken6.__file__).parent
    bundled = {file.name: file for folder in folders for file in folder.glob("lib*")}
    found = set()
    while files:
        new = linked_by(files.pop()) - found
        found |= new
        files += [bundled[name] for name in new if name in bundled]
    return {name for name in found - set(bundled) if not name.startswith(("ld-linux", "libQt6"))}


def test_every_library_that_qt_links_against_is_listed():
    linked = system_libraries_of(files_that_are_loaded())
    assert {"libpulse.so.0", "libxcb-cursor.so.0"} <= linked
    assert linked - set(packages_by_library("window")) == set()


@pytest.mark.skipif(not shutil.which("dpkg-query"), reason="the list is Debian's")
@pytest.mark.parametrize("part", ["window", "3D", "voice"])
def test_each_library_is_in_the_package_that_the_list_names(part):
    listed = packages_by_library(part)
    search = ["dpkg-query", "--search", *(f"*/{library}" for library in listed)]
    found = subprocess.run(search, capture_output=True, text=True, check=False).stdout
    owned = set(re.findall(r"^(\S+?)(?:t64)?:.*/(\S+)$", found, re.MULTILINE))
    assert {(package, library) for library, package in listed.items()} - owned == set()


@pytest.fixture
def lacking(tmp_path, monkeypatch):
    """The list asks for libraries that no system has."""
    (tmp_path / "list.txt").write_text(
        "# A comment\n\n"
        "window libc6 libc.so.6\n"
        "window libabsent1 libabsent.so.1 libabsent-x11.so.1\n"
        "voice libmute2 libmute.so.2\n"
    )
    monkeypatch.setattr(system_packages, "PACKAGE_LIST", tmp_path / "list.txt")


def test_only_what_a_part_lacks_is_named(lacking):
    assert missing_libraries("window") == (
        "This system lacks libabsent.so.1, libabsent-x11.so.1. "
        "On Debian or Ubuntu, run: sudo apt install libabsent1"
    )
    assert missing_libraries("3D") == ""


def test_the_doctor_names_the_missing_library_and_its_package(lacking, monkeypatch, capsys):
    monkeypatch.setattr("console.window.display._PROBE", "raise ImportError")
    monkeypatch.setattr("console.speech.synthesis._CHILD", [sys.executable, "-c", ""])
    for module in ("microphone", "speaker"):
        monkeypatch.setitem(sys.modules, f"console.speech.devices.{module}", None)
    monkeypatch.setattr(sys, "argv", ["didyoumean", "doctor", "--json"])
    with pytest.raises(SystemExit):
        main()
    parts = json.loads(capsys.readouterr().out)
    for part in ("window", "microphone", "speaker"):
        assert re.search(r"lacks libabsent\.so\.1.*apt install libabsent1$", parts[part]["detail"])
    assert re.search(r"lacks libmute\.so\.2.*apt install libmute2$", parts["voice"]["detail"])
