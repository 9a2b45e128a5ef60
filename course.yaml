# The two bundled assignments, with their synthetic submissions. See docs/course.md.
format: 1
title: Battleship
