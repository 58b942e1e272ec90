"""The address that other people can open, and its QR code."""

import ipaddress
import re
import socket
from functools import lru_cache
from urllib.parse import urlsplit

import psutil
import segno
import streamlit as st

ROOM_NEWS = "room-news"
# Interfaces that a phone in the room cannot reach, by their names on Linux, macOS and Windows.
_VIRTUAL = re.compile(
    r"^(awdl|br-|bridge|cni|docker|feth|ipsec|llw|lx[cd]|nordlynx|podman|ppp|tap|u?tun|vbox|veth"
    r"|virbr|vmenet|vmnet|vnic|wg|zt)"
    r"|anyconnect|tailscale|virtualbox|vmware|vpn|warp|wireguard|zerotier",
    re.IGNORECASE,
)


def is_classroom() -> bool:
    """Whether the server listens beyond this computer."""
    return not _is_loopback(str(st.get_option("server.address")))


def network_addresses() -> list[str]:
    """This computer's addresses, the likeliest first. They are read locally; nothing is sent."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (not address.is_private, str(address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and not _VIRTUAL.search(name) and entry.family == socket.AF_INET
        if not (address := ipaddress.ip_address(entry.address)).is_loopback
        and not address.is_link_local
    ]
    return [address for _, address in sorted(found)]


def own_path(name: str = "") -> str:
    """The path of `name` as this server sees it."""
    folder = str(st.get_option("server.baseUrlPath")).strip("/")
    return f"/{folder}".rstrip("/") + f"/{name}"


def own_url(host: str = "") -> str:
    listening = str(st.get_option("server.address")).replace("0.0.0.0", "127.0.0.1")
    return f"http://{host or listening}:{st.get_option('server.port')}{own_path()}".rstrip("/")


def greeting() -> str:
    lines = [f"splitlab is at {own_url()}  (Ctrl+C stops it)"]
    if is_classroom():
        urls = [own_url(host) for host in network_addresses()]
        lines += [
            f"Students open {' or '.join(urls)}" if urls else "This computer is on no network yet.",
            "Anyone on this network can open the lessons, join a room and upload a table to audit.",
            "There is no password, and the traffic is not encrypted.",
        ]
    return "\n".join(lines)


def hear_folder(folder: str) -> None:
    """Take the app's path as the browser sees it, which a proxy may have lengthened."""
    st.session_state["folder"] = folder


def base_url() -> str:
    """The app's address, ending in a slash: the browser's own, unless that is only local."""
    url = urlsplit(st.context.url or "")
    host = url.netloc
    if is_classroom() and _is_loopback(url.hostname or "") and (others := network_addresses()):
        host = f"{others[0]}:{st.get_option('server.port')}"
    return f"{url.scheme}://{host}{st.session_state.get('folder') or own_path()}"


def reaches_others() -> bool:
    return not _is_loopback(urlsplit(base_url()).hostname or "")


@lru_cache(maxsize=32)
def qr_code(link: str) -> str:
    """A data URI. Black on white in either theme, since some cameras cannot read the reverse."""
    return segno.make_qr(link, error="l").svg_data_uri(scale=8, border=3, light="white")


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
