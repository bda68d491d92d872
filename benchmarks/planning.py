"""How planning grows with the number of things in a scene."""

from dataclasses import replace
from functools import partial

from benchmarks.timing import seconds, show
from robot_sim.language.reader import read_program
from robot_sim.planning.planner import make_plan
from robot_sim.world.scene_loader import load_scene

if __name__ == "__main__":
    kitchen = load_scene("kitchen").world
    fillers = [kitchen[key] for key in ("spoon", "lettuce", "key_chain", "salt_shaker")]
    program = read_program("(do (put (with plate (hot (sliced potato))) fridge) (give spoon))")
    for things in (62, 125, 250, 500):
        extra = things - sum(not item.rect for item in kitchen)
        world = kitchen.changed(replace(fillers[n % 4], id=f"extra{n}") for n in range(extra))
        best = min(seconds(partial(make_plan, program, world)) for _ in range(9))
        show(f"a plan among {things} things", 1000 * best, "ms", "about linear")
