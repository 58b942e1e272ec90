"""The course to take home: one web page, a notebook per lesson, and the teacher's two pages."""

from pathlib import Path

from lessons.kit.text import Words

INDEX, GUIDE, CLASS, STUDENTS = "index.html", "guide.html", "class.html", "students.zip"


def words(lang: str) -> Words:
    return Words(Path(__file__).parent, lang)
