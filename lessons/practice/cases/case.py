"""The cases: what is wrong with each script, on which lines, and which repair works."""

import difflib
from dataclasses import dataclass

from lessons.kit.blocks import Code, Script, Tone
from lessons.kit.script_maker.bodies import before_return
from lessons.kit.scripts import script
from lessons.kit.sections import Facts

from .experiment import AS_WRITTEN, DATASETS, NOTEBOOKS
from .notebooks import copper, gym, honey, orchard, parcels, seedlings, voices, welds

SOUND = "sound"
_TONES: dict[str, Tone] = {"-": "leaky", "+": "honest"}


@dataclass(frozen=True, eq=False)
class Case:
    """Browsers store the ids of the suspects, the lines and the repairs, so keep them."""

    name: str  # of the story, since the address bar must not give the answer away
    facts: Facts  # that its texts quote
    suspects: tuple[str, ...]  # the leaks that the learner may accuse
    leak: str  # the one that it has or, if it is sound, resembles
    line_ids: str = ""  # a word for each line of the script, which is also the key of its reply
    faulty_lines: tuple[str, ...] = ()
    right_repair: str = ""
    least: float = 0  # on new data, for a student's repair: about halfway from chance to ours

    @property
    def is_flawed(self) -> bool:
        return bool(self.right_repair)

    @property
    def solution(self) -> str:
        return self.leak if self.is_flawed else SOUND

    @property
    def lines(self) -> dict[str, str]:
        return dict(zip(self.line_ids.split(), self.code().splitlines(), strict=True))

    @property
    def repairs(self) -> list[str]:
        return [version.__name__ for version in NOTEBOOKS[self.name].VERSIONS[1:]]

    def code(self, version: str = AS_WRITTEN) -> str:
        """The lines that compute the reported score."""
        return before_return(getattr(NOTEBOOKS[self.name], version))

    def diff(self, repair: str) -> Code:
        """The lines that a repair changes, and their neighbours."""
        before, after = self.code().splitlines(), self.code(repair).splitlines()
        _, _, _, *hunks = difflib.unified_diff(before, after, n=1)  # after its headers
        lines = ["  …" if line[0] == "@" else f"{line[0]} {line[1:]}" for line in hunks]
        marks = {number: _TONES[line[0]] for number, line in enumerate(lines) if line[0] in _TONES}
        return Code("\n".join(lines), marks)

    def script(self) -> Script:
        code = f"""\
datasets = [draw(np.random.default_rng(seed)) for seed in range({DATASETS})]
for version in VERSIONS:
    runs = [version(df.copy(), new) for df, new in datasets]
    reported, on_new_data = np.transpose(runs)
    print(f"{{version.__name__}}: reported {{reported.mean():.1%}}", end="")
    print(f", new data {{on_new_data.mean():.1%}}")"""
        return script(f"case_{self.name}", code, NOTEBOOKS[self.name])


CASES = (
    Case(
        "honey",
        {"jars": honey.JARS, "readings": honey.READINGS},
        suspects=("no-test-set", "selection", "seed-picking"),
        leak="selection",
        line_ids="fill x y selector select split model fit score",
        faulty_lines=("select",),
        right_repair="pipeline",
    ),
    Case(
        "voices",
        {"patients": voices.PATIENTS, "recordings": voices.RECORDINGS},
        suspects=("groups", "no-test-set", "test-tuning"),
        leak="groups",
        line_ids="names fill split scaler scale apply model fit score",
        faulty_lines=("split",),
        right_repair="grouped",
        least=0.56,
    ),
    Case(
        "parcels",
        {"orders": parcels.ORDERS, "shops": parcels.SHOPS},
        suspects=("proxy", "target-encoding", "no-test-set"),
        leak="target-encoding",
    ),
    Case(
        "gym",
        {"members": gym.MEMBERS},
        suspects=("groups", "test-tuning", "proxy"),
        leak="proxy",
        line_ids="fill x y split scaler scale apply model fit score",
        faulty_lines=("x",),
        right_repair="drop",
        least=0.63,
    ),
    Case(
        "orchard",
        {"apples": orchard.APPLES},
        suspects=("no-test-set", "test-tuning", "sampling-bias"),
        leak="test-tuning",
        line_ids="x y split grid list loop model fit best score",
        faulty_lines=("best", "score"),
        right_repair="validate",
        least=0.55,
    ),
    Case(
        "copper",
        {"days": copper.DAYS, "horizon": copper.HORIZON},
        suspects=("scaling", "proxy", "time"),
        leak="time",
        line_ids="later dropna x y split model fit score",
        faulty_lines=("split",),
        right_repair="forward",
    ),
    Case(
        "seedlings",
        {"seedlings": seedlings.SEEDLINGS},
        suspects=("seed-picking", "no-test-set", "groups"),
        leak="seed-picking",
    ),
    Case(
        "welds",
        {"teaching": welds.TEACHING_WELDS, "yard": welds.YARD_WELDS},
        suspects=("sampling-bias", "proxy", "selection"),
        leak="sampling-bias",
        line_ids="names fill source split scaler scale apply model fit score",
        faulty_lines=("source", "split"),
        right_repair="yard",
        least=0.63,
    ),
)
