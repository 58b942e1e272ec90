"""The package as `import splitlab` gives it once it is installed, made from this checkout."""

import sys
from importlib.util import module_from_spec, spec_from_file_location

from benchmarks.rig import ROOT

_spec = spec_from_file_location(
    "splitlab", ROOT / "cli/facade/__init__.py", submodule_search_locations=[str(ROOT)]
)
splitlab = sys.modules["splitlab"] = module_from_spec(_spec)
_spec.loader.exec_module(splitlab)
