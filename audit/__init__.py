"""The audit: file -> rows -> rounds -> replay -> findings -> report."""
