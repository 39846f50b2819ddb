"""The link to the page: where it points, the key in it, and how it reaches a browser."""

import io
import os
import secrets
import socket
import subprocess
import sys
import threading
from dataclasses import dataclass, field
from ipaddress import IPv4Address

import psutil
import segno

LOOPBACK = "127.0.0.1"
# Containers, virtual machines and tunnels have private addresses too, which no phone can reach.
VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vbox", "virtualbox", "vm", "tun", "utun", "tailscale", "wg")


def new_key() -> str:
    return secrets.token_hex(8)


@dataclass(frozen=True)
class Link:
    port: int
    addresses: tuple[str, ...] = ()
    """Where phones can reach this computer, the likeliest first."""
    key: str = field(default_factory=new_key)

    @property
    def hosts(self) -> set[str]:
        return {f"{host}:{self.port}" for host in (LOOPBACK, "localhost", *self.addresses)}

    @property
    def for_phones(self) -> str | None:
        return self.at(self.addresses[0]) if self.addresses else None

    def at(self, address: str) -> str:
        return f"http://{address}:{self.port}/{self.key}/"

    def invitation(self) -> str:
        if not self.for_phones:
            return "This computer is on no network, so phones cannot join. Connect to the Wi-Fi, and start again."
        code = io.StringIO()
        segno.make_qr(self.for_phones).terminal(code, compact=True, border=2)
        links = " or ".join(map(self.at, self.addresses))
        return f"{code.getvalue()}Phones on the same Wi-Fi: scan the code, or open {links}"


def own_addresses() -> tuple[str, ...]:
    """From the system's own list, so nothing is sent."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(VIRTUAL), IPv4Address(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in working and each.family == socket.AF_INET
    ]
    found.sort(key=lambda each: (each[0], each[1].is_link_local, not each[1].is_private))
    return tuple(str(address) for _, address in found if not address.is_loopback)


def open_in_browser(url: str) -> None:
    """In a process with no terminal, so that no browser can take ours over, print in it, or keep us waiting."""
    if sys.platform not in ("darwin", "win32") and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return
    opener = subprocess.Popen(
        [sys.executable, "-I", "-m", "webbrowser", "-t", url],
        env={name: value for name, value in os.environ.items() if name != "TERM"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    threading.Thread(target=opener.wait, name="browser", daemon=True).start()
