"""How the folds are cut, and how often."""

from core.datasets import Setup
from lessons.kit.controls import Choice, Settings, Switch
from lessons.kit.setups import setup_of

from .experiment import SHUFFLES, Scheme

K = Choice("k", Scheme.k, tuple(range(2, 21)), "slider")
REPEATS = Choice("repeats", Scheme.repeats, tuple(range(1, 11)), "slider")
STRATIFIED = Switch("stratified", Scheme.stratified)
SHUFFLED = Switch("shuffled", Scheme.shuffled)
TRAIN = Switch("train", False)
QUICK_SHUFFLES = 10  # away from the default setup, since few others are warmed up


def scheme_of(s: Settings) -> Scheme:
    stratified = setup_of(s).has_classes and s[STRATIFIED]
    return Scheme(s[K], s[REPEATS] if s[SHUFFLED] else 1, stratified, s[SHUFFLED])


def rerun_count(setup: Setup) -> int:
    return SHUFFLES if setup == Setup() else QUICK_SHUFFLES
