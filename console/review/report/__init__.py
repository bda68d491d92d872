"""The HTML report, with its figures and charts."""
