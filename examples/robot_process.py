"""Stands in for a robot's own controller. It reads one JSON request a line, and answers each.

Its argument is what goes wrong: `nothing`, `jam` (its fingers fail) or `slip` (it drops things).
"""

import json
import sys
import time
from typing import Any

SECONDS_A_STEP = 0.15


def main(fault: str) -> None:
    step: dict[str, Any] = {}
    ends = 0.0
    for line in sys.stdin:  # it ends with the console, so it never runs on unattended
        request = json.loads(line)
        answer: dict[str, Any] = {}
        if request["ask"] == "begin":
            step = request["step"]
            ends = time.monotonic() + (0 if step.get("remote") else SECONDS_A_STEP)
        elif request["ask"] == "halt":
            step = {}
        elif fault == "jam" and step["step"] == "grasp":
            answer = {"error": "my fingers are jammed"}
        elif time.monotonic() >= ends:
            answer = {"finished": True, "dropped": fault == "slip" and step["step"] == "release"}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
