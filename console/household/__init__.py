"""What the operator has taught: the lessons of a scene, and the file that keeps them."""
