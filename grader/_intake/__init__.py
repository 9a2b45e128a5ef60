"""From folders, archives and LMS downloads to submissions and their sources."""
