"""The numbers of the lesson's two closing questions."""

from random import Random

from lessons.kit.checks import Check
from lessons.kit.sections import Facts


def _fraud(random: Random) -> Facts:
    """The model is a little ahead of the baseline, so "it is worse than nothing" is no way out."""
    frauds, ahead = random.randint(8, 24), random.randint(1, 2)  # in a thousand payments
    return {
        "share": frauds / 1000,
        "baseline": 1 - frauds / 1000,
        "accuracy": 1 - (frauds - ahead) / 1000,
    }


def _cracked_parts(random: Random) -> Facts:
    cracked = random.choice([20, 25, 50])
    caught = random.randint(int(0.6 * cracked), int(0.9 * cracked))
    flagged, parts = 100, random.choice([2000, 2500, 5000])
    return {
        "parts": parts,
        "cracked": cracked,
        "flagged": flagged,
        "caught": caught,
        "recall": caught / cracked,
        "precision": caught / flagged,
        "alarms": flagged / parts,
    }


CHECKS = (
    Check("baseline", "unknown", ("most", "same", "none"), _fraud, "slide=1"),
    Check("recall", "recall", ("precision", "flagged", "unknown"), _cracked_parts, "slide=2"),
)
