"""The commands for analysts."""
