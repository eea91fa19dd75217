"""JSON, snapshots and events. Each is rewritten as a row for each hand, and read as any log is."""
