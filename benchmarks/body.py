"""How many random feasible programs the physical body finishes cleanly, in every shipped scene."""

import sys
from collections.abc import Iterator
from random import Random

from benchmarks.physical_trial import carry_out, discrepancies
from benchmarks.random_programs import feasible_plans
from robot_sim.body import BodyError
from robot_sim.physical.simulation import Simulation
from robot_sim.scene import shipped_scenes
from robot_sim.staging import load_scene

_IN_A_ROW = 4  # programs, each in the world that the last one left


def failures(scene: str, programs: int, seed: int = 0) -> Iterator[str]:
    rng, fresh = Random(f"{scene}/{seed}"), load_scene(scene).world
    world, simulation = fresh, None
    for number in range(programs):
        if simulation is None or number % _IN_A_ROW == 0:
            world, simulation = fresh, Simulation(fresh)
        program, plan = next(feasible_plans(rng, world))
        try:
            world = carry_out(plan, world, simulation)
            problem = next(discrepancies(simulation, world), None)
        except BodyError as error:
            problem = str(error)
        if problem:
            simulation = None
            yield f"{program}: {problem}"


if __name__ == "__main__":
    total = int(sys.argv[1]) if sys.argv[1:] else 200
    for name in shipped_scenes():
        failed = list(failures(name, total))
        print(f"{name}: {total - len(failed)} of {total}", *failed, sep="\n  ", flush=True)
