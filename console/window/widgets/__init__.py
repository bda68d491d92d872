"""Widgets and styles that several screens use."""
