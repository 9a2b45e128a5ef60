"""Taking over the tests that a course has written for another tool."""
