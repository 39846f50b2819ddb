import asyncio
import socket
from urllib.request import ProxyHandler, build_opener

from diceref.views.screen.link import LOOPBACK


def test_the_port_stays_open_after_a_failed_accept(host, monkeypatch):
    """Whichever loop is the system's default: on Windows that is the Proactor loop, which would close it."""
    faults = [ConnectionResetError("The network name is no longer available")]
    real_accept, loops = socket.socket.accept, []

    def accept(listener):
        loops.append(asyncio.get_running_loop())
        if faults:
            raise faults.pop()
        return real_accept(listener)

    class SystemDefault(asyncio.SelectorEventLoop):
        pass

    monkeypatch.setattr(asyncio.events, "new_event_loop", SystemDefault)
    link = host().link  # Before accept fails: on Windows, making a loop calls it too.
    monkeypatch.setattr(socket.socket, "accept", accept)
    with build_opener(ProxyHandler({})).open(link.at(LOOPBACK), timeout=30) as page:
        assert page.status == 200
    assert not faults
    assert {type(loop) for loop in loops} == {asyncio.SelectorEventLoop}
