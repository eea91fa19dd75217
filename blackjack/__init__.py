"""The rules engine: the one oracle that the trainer and the audit ask."""
