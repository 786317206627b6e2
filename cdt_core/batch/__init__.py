"""Many files at once: jobs, workers, cohorts and the results table."""
