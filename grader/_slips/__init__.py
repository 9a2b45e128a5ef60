"""A slip is an edit of the student's own printed text that, rebuilt and rerun, makes cases pass.

1. `literals.py` finds the text in the source, and `tracing.py` runs a copy that tags it. That shows
   which characters of the output are the student's wording, and which were computed.
2. `search.py` looks for new wording that makes a case pass with the computed ones left alone.
3. `rule.py` says whether such an edit is accepted, proposed or never allowed, by what `phrases.py`
   knows of the expected text.
4. `finding.py` builds and runs the edited copy. Only that run decides a verdict.

Nothing here has a list of words in any human language.
"""
