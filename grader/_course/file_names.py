"""The fixed names in an assignment's folder."""

SETTINGS_FILE = "assignment.yaml"
FAULTS_FILE = "faults.yaml"
RULINGS_FILE = "rulings.md"
FEATURES_FILE = "case-features.txt"  # in a kit, where it stands in for the hidden cases
PROVIDED_FOLDER = "provided"
