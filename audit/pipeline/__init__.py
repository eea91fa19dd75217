"""Taking every round of a log through the checks, and counting what comes out."""
