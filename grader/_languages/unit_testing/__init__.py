"""Running a course's unit tests, whatever their framework."""
