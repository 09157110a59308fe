"""The files of the UCLA Phonotactic Learner."""
