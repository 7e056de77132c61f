"""The charts that plot.py draws, with a module for each kind of table."""
