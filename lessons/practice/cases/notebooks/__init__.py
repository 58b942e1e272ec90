"""The cases' scripts, one module for each story.

A module has `draw`, which generates the story's table and its new data, and `VERSIONS`: the script
as it was written, then each repair of it. Learners read a version's body up to its `return`, which
gives the reported score and `score_on(new, label, *steps)`. So keep each statement on one short
line, and let a repair differ from `as_written` in nothing but the repair.

Browsers store a repair's name, so do not change it.
"""
