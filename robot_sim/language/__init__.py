"""The program language: its types, its reader and its canonical form."""
