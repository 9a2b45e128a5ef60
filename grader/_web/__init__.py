"""The two web applications: the marking desk, and the students' check page."""
