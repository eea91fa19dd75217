"""Questions made from an audit's findings."""
