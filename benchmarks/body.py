"""How many random feasible programs the physical body finishes cleanly, in every shipped scene."""

import sys

from robot_sim.world.scene import shipped_scenes
from tests.harness.physical_trial import failures

if __name__ == "__main__":
    total = int(sys.argv[1]) if sys.argv[1:] else 200
    for name in shipped_scenes():
        failed = list(failures(name, total))
        print(f"{name}: {total - len(failed)} of {total}", *failed, sep="\n  ", flush=True)
