"""The commands. Heavy imports wait inside each one, which keeps `grade --help` quick."""
