"""The program language, the world, the planner and the robot's body."""
