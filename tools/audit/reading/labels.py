"""Merges the spellings of one label."""

from .steps import Cleaned, are_few, literal

_TO_LAST_SPELLING = (
    ".pipe(lambda cells: cells.str.casefold().map("
    "{x.casefold(): x for x in sorted(cells.dropna())}))"
)


def spellings(text: Cleaned) -> list[list[str]]:
    """The labels that differ only in case. There are none if merging would leave one label."""
    by_key: dict[str, list[str]] = {}
    for label in sorted(text.values.dropna().unique()):
        by_key.setdefault(label.casefold(), []).append(label)
    return [group for group in by_key.values() if len(group) > 1] if len(by_key) > 1 else []


def merged(text: Cleaned, groups: list[list[str]]) -> Cleaned:
    """Each group becomes the spelling that sorts last, however rare it is."""
    changes = {label: group[-1] for group in groups for label in group[:-1]}
    if not are_few([*changes, *changes.values()]):
        return text.then(_TO_LAST_SPELLING)
    return text.then(f".replace({literal(changes)})") if changes else text
