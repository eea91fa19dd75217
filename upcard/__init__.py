"""Upcard's public Python API."""
