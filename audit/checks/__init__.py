"""From a typed round to its faults, by comparing the record with the engine."""
