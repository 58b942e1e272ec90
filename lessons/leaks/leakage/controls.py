"""The five switches, and which clinics they are tried on."""

from lessons.kit.controls import Number, Settings, Switch

from .experiment import Switches

SWITCHES = {name: Switch(name, False, large=True) for name in Switches._fields}
BATCH = Number("batch", 0, low=0, high=999, has_widget=False)


def leaks_of(s: Settings) -> Switches:
    return Switches(*(s[switch] for switch in SWITCHES.values()))
