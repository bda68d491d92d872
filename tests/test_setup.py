"""The choices of script/setup, against package indexes that are folders."""

import os

import pytest

from script.prepare import MAKERS_INDEX, TORCH, refusal, torch_arguments

VERSION = TORCH.partition("==")[2]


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
