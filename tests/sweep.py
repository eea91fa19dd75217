"""Sweeps take a sample of their seeds, rounds and houses, unless UPCARD_SWEEP=1 asks for all."""

import os

SWEEP = bool(os.environ.get("UPCARD_SWEEP"))


def amount(usual, full):
    return full if SWEEP else usual
