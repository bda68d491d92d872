"""The robot's body in MuJoCo. The symbolic world stays the authority."""
