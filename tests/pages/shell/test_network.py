import socket
from types import SimpleNamespace

import pytest

from pages.shell import network


@pytest.mark.parametrize(
    ("listening", "browser", "folder", "base", "reaches_others"),
    [
        ("127.0.0.1", "http://127.0.0.1:8501/folds", "", "http://127.0.0.1:8501/", False),
        ("0.0.0.0", "http://localhost:8501/folds", "", "http://192.0.2.7:8501/", True),
        ("0.0.0.0", "http://192.0.2.9:8501/folds", "", "http://192.0.2.9:8501/", True),
        ("127.0.0.1", "https://example.org/ml/folds", "ml", "https://example.org/ml/", True),
    ],
)
def test_shared_links_use_an_address_that_others_can_open(
    monkeypatch, listening, browser, folder, base, reaches_others
):
    options = {"server.address": listening, "server.port": 8501, "server.baseUrlPath": folder}
    fake = SimpleNamespace(
        session_state={}, get_option=options.get, context=SimpleNamespace(url=browser)
    )
    monkeypatch.setattr(network, "st", fake)
    monkeypatch.setattr(network, "network_addresses", lambda: ["192.0.2.7"])
    assert (network.base_url(), network.reaches_others()) == (base, reaches_others)
    assert ("http://192.0.2.7:8501" in network.greeting()) == (listening == "0.0.0.0")


@pytest.mark.parametrize("real", ["en0", "wlp2s0", "Wi-Fi", "Ethernet 2"])
def test_no_vpn_or_bridge_is_offered_to_the_phones(monkeypatch, real):
    others = ["wg0", "bridge100", "utun3", "tailscale0", "docker0", "br-1a", "ppp0", "NordVPN"]
    addresses = dict.fromkeys([*others, "vEthernet (WSL)"], "10.0.0.2") | {real: "192.168.1.9"}
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in addresses.items()
    }
    monkeypatch.setattr("psutil.net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        "psutil.net_if_stats", lambda: dict.fromkeys(entries, SimpleNamespace(isup=True))
    )
    assert network.network_addresses() == ["192.168.1.9"]
