"""The drills: a module for each, and the questions and scenes that they make."""
