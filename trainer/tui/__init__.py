"""The trainer on screen. The only package that imports Textual."""
