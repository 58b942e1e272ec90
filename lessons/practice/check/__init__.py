"""What is said about a user's code: on the page, in the report and on the command line.

The texts here are plain, not Markdown, because the user's own names are written into them. The
command must start quickly, so only `view.py` and `report.py` import the numeric libraries.
"""

from pathlib import Path

from lessons.kit.text import Words

PATH = "your-code"
FOLDER = Path(__file__).parent
SAMPLES = {"oversampled": "stroke.py", "tuned": "tumours.ipynb", "sound": "pipeline.py"}


def words(lang: str) -> Words:
    return Words(FOLDER, lang)


def sample(name: str) -> bytes:
    return (FOLDER / "samples" / f"{SAMPLES[name]}.txt").read_bytes()
