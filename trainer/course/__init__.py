"""The course: its units and lessons, how far a trainee has got, and each day's work."""
