"""What the findings show together: leads, rule notices and what could not be checked."""
