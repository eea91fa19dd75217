"""The trainer: question -> answer -> grade -> store -> scores."""
