# Each assignment is a folder in cases/, and its hand-ins have the same name in submissions/.
format: 1
title: A synthetic term

# The class list: a gradebook, or any CSV with a column such as ID, Username or Name.
# roster: roster.csv

# Each student's bank of late days. They are spent in the order of the due dates, before any
# penalty. An assignment's due date and penalty are under `late` in its assignment.yaml.
late_days: 1

# Which of a student's attempts counts: last, or best after the late penalty.
attempts: best
