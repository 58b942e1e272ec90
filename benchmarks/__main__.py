"""`python -m benchmarks [name ...]`: all the measurements, or some. It takes an hour."""

import sys

from . import audit, check, classroom, costs, crowd, fitting, redraw, uploads

BENCHMARKS = {
    "fitting": fitting.main,
    "cpu": costs.cpu,
    "redraw": redraw.main,
    "held": redraw.held,
    "launch": costs.launch,
    "warm": costs.warm,
    "crowd": crowd.main,
    "load": classroom.load,
    "heavy-load": classroom.heavy_load,
    "once": classroom.once,
    "memory": costs.memory,
    "audit": audit.main,
    "check": check.main,
    "uploads": uploads.main,
}

chosen = sys.argv[1:] or list(BENCHMARKS)
if unknown := set(chosen) - set(BENCHMARKS):
    sys.exit(f"There is no benchmark {min(unknown)!r}. Choose from: {', '.join(BENCHMARKS)}.")
for name in chosen:
    BENCHMARKS[name]()
    sys.stdout.flush()
