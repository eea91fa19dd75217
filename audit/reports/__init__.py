"""An audit written out: text, JSON, CSV, HTML and xlsx."""
