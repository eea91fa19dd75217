"""The commands for trainees and instructors."""
