"""Examples of a parser and a robot behind the gate. docs/own-parts.md goes through them."""
