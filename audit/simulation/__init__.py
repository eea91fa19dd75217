"""Made-up floors, written as logs."""
