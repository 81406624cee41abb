"""The Python half of core/python. Not for users' code."""
