"""The audit as a screen shows it: the job, its view and the replay of a round."""
