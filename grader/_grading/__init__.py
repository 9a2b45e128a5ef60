"""The stages put together: one submission as a job, and a class as a pool of jobs."""
