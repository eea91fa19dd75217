"""Auditing logs while they are still being written."""
