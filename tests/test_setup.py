"""The lock, and the choices of script/setup, against package indexes that are folders."""

import os
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from script.prepare import MAKERS_INDEX, TORCH, refusal, torch_arguments

VERSION = TORCH.partition("==")[2]
ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    ("builds", "from_makers"), [([VERSION], True), ([VERSION, f"{VERSION}+cpu"], False)]
)
def test_on_linux_torch_comes_without_cuda(tmp_path, monkeypatch, builds, from_makers):
    for build in builds:
        (tmp_path / f"torch-{build}-py3-none-any.whl").touch()
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    arguments = torch_arguments("linux")
    assert (arguments[0], MAKERS_INDEX in arguments) == (f"{TORCH}+cpu", from_makers)


def test_elsewhere_or_on_request_it_is_the_ordinary_build(monkeypatch):
    assert torch_arguments("darwin") == [TORCH]
    monkeypatch.setenv("DIDYOUMEAN_TORCH", "any")
    assert torch_arguments("linux") == [TORCH]


@pytest.mark.parametrize(
    ("python", "machine", "macos", "cause"),
    [
        ((3, 10), "x86_64", "", "this is 3.10"),
        ((3, 15), "x86_64", "", "3.11 to 3.14"),
        ((3, 12), "x86_64", "15.1", "Apple silicon"),
        ((3, 12), "arm64", "13.6", "macOS 14"),
    ],
)
def test_what_the_libraries_are_not_built_for_is_refused(python, machine, macos, cause):
    assert cause in refusal(python, machine, macos)


def test_the_ends_of_the_range_are_accepted():
    assert [refusal((3, 11), "aarch64", ""), refusal((3, 14), "arm64", "14.0")] == [None, None]


@pytest.mark.parametrize("system", ["linux", "darwin"])
@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14"])
def test_the_lock_has_one_fitting_version_of_each_dependency(system, python):
    """If this fails, run script/lock."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    groups = project["dependencies"], *project["optional-dependencies"].values()
    wanted = [Requirement(line) for group in groups for line in group]
    lines = (ROOT / "script" / "constraints.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    machine = {"sys_platform": system, "python_full_version": f"{python}.0"}
    pins = [pin for pin in pins if not pin.marker or pin.marker.evaluate(machine)]
    for needed in (each for each in wanted if each.name != project["name"]):
        [[exact]] = [pin.specifier for pin in pins if pin.name == canonicalize_name(needed.name)]
        assert (exact.operator, exact.version in needed.specifier) == ("==", True), needed
