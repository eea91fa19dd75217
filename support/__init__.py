"""What the trainer and the audit both use: errors, safe text, and writing files."""
