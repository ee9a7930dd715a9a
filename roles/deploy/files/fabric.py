"""One host's side of the all-reduce between two hosts. Runs in a release, on Python 3.6 and torch 1.6, and later.

Ansible may run hosts one at a time. So each host first leaves a listener behind, which then serves whoever calls with
the run's token. The request comes as JSON on standard input, and the answer is one marked line.
"""

import datetime
import fcntl
import importlib
import json
import os
import select
import signal
import socket
import struct
import sys
import tempfile
import time
from contextlib import suppress
from typing import Any, Dict

Message = Dict[str, Any]

_SECONDS_TO_CONNECT = 15
_LOOPBACK = (
    ". That host's name resolves to loopback, so correct its /etc/hosts, or set GLOO_SOCKET_IFNAME in deploy_env"
)
_SIOCGIFADDR = 0x8915
# Numbers in one all-reduce, and how many are timed.
_WORK = {"gloo": (1 << 23, 5), "nccl": (1 << 26, 10)}


class FabricError(Exception):
    pass


def address_of(interface: str) -> str:
    with socket.socket() as probe:
        try:
            found = fcntl.ioctl(probe.fileno(), _SIOCGIFADDR, struct.pack("256s", interface.encode()))
        except OSError:
            raise FabricError(f"it has no interface {interface} with an IPv4 address") from None
    return socket.inet_ntoa(found[20:24])


def own_address(backend: str) -> str:
    """gloo goes by the host's name unless it is told an interface. NCCL needs only some address at which to meet."""
    interface = os.environ.get("GLOO_SOCKET_IFNAME", "").split(",")[0]
    if interface:
        return address_of(interface)
    named = "127.0.0.1"
    with suppress(OSError):
        named = socket.gethostbyname(socket.gethostname())
    if backend == "gloo" or not named.startswith("127."):
        return named
    with open("/proc/net/route", encoding="utf-8") as routes:
        return next((address_of(row[0]) for row in map(str.split, routes) if row[1] == "00000000"), named)


def reduce(rank: int, backend: str, address: str, port: int, seconds: float) -> float:
    """Return the gigabits per second. For two ranks, that is also the bus bandwidth of nccl-tests."""
    torch, (length, repeats) = importlib.import_module("torch"), _WORK[backend]
    device = "cuda:0" if backend == "nccl" else "cpu"
    os.environ["USE_LIBUV"] = "0"  # torch would ask for it even where it was built without
    limit = datetime.timedelta(seconds=seconds)
    torch.distributed.init_process_group(backend, f"tcp://{address}:{port}", limit, 2, rank)
    for size in (16, length):  # small and large messages take different ways
        pattern = (torch.arange(size, dtype=torch.int32) % 251).float()
        part = (pattern * (rank + 1)).to(device)
        torch.distributed.all_reduce(part)
        if not torch.equal(part.cpu(), pattern * 3):
            raise FabricError("the all-reduce gave a wrong sum")
    torch.distributed.all_reduce(torch.zeros(1, device=device))  # so that both start together
    part[0].item()  # waits for the GPU
    started = time.monotonic()
    for _repeat in range(repeats):
        torch.distributed.all_reduce(part)
    part[0].item()
    spent = time.monotonic() - started
    if not torch.equal(part.cpu(), pattern * 3 * 2**repeats):
        raise FabricError("a repeated all-reduce gave a wrong sum")
    return repeats * length * 32 / spent / 1e9


def send(peer: socket.socket, message: Message) -> None:
    peer.sendall(json.dumps(message).encode() + b"\n")


def receive(peer: socket.socket) -> Message:
    with peer.makefile("rb", buffering=0) as lines:
        message = json.loads(lines.readline(4096).decode() or "null")
    if not isinstance(message, dict):
        raise ConnectionError("the connection was closed")
    return message


def words_for(error: BaseException) -> str:
    said = str(error) if isinstance(error, FabricError) else f"{type(error).__name__}: {error}"
    return " ".join(said.split())[:400]


def take_part(peer: socket.socket, rank: int, address: str, port: int, request: Message) -> Message:
    """Run one rank in a child, which can be ended if it hangs. Return the first failure of either side, if any."""
    mine, childs = socket.socketpair()
    child = os.fork()
    if not child:
        try:
            send(childs, {"gigabits": reduce(rank, request["backend"], address, port, request["seconds"])})
            time.sleep(request["seconds"])  # its end would break off the other rank's last step
        except (FabricError, ImportError, OSError, RuntimeError, ValueError) as error:
            send(childs, {"error": f"on {request['name']}, {words_for(error)}"})
        finally:
            os._exit(0)
    childs.close()
    waiting, deadline, result = [mine, peer], time.monotonic() + request["seconds"], {}
    try:
        while waiting and "error" not in result:
            ready = select.select(waiting, [], [], max(deadline - time.monotonic(), 0))[0]
            if not ready:
                result = {"error": f"the all-reduce hung for {request['seconds']:g} seconds"}
            else:
                waiting.remove(ready[0])
                try:
                    result = receive(ready[0])
                except OSError:
                    crashed = f"on {request['name']}, Python crashed during the all-reduce"
                    result = {"error": crashed if ready[0] is mine else "the connection broke during the all-reduce"}
            if ready[:1] != [peer]:
                with suppress(OSError):  # the next turn finds that out
                    send(peer, result)
        return result
    finally:
        os.kill(child, signal.SIGKILL)
        mine.close()


def serve(server: socket.socket, address: str, request: Message) -> None:
    with server.accept()[0] as peer:
        peer.settimeout(_SECONDS_TO_CONNECT)
        if receive(peer).get("token") == request["token"]:
            with socket.socket() as free:
                free.bind((address, 0))
                port = free.getsockname()[1]
            send(peer, {"port": port})
            take_part(peer, 0, address, port, request)


def listen(request: Message) -> Message:
    """The listener lives while its file does, and gives up by itself if the run is interrupted."""
    address, server = own_address(request["backend"]), socket.socket()
    server.bind((address, 0))
    server.listen()
    server.settimeout(1)
    handle, file = tempfile.mkstemp(prefix="torchyard-fabric-")
    os.close(handle)
    if os.fork():
        return {"address": address, "port": server.getsockname()[1], "file": file}
    try:
        os.setsid()
        for stream in range(3):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        deadline = time.monotonic() + request["patience"]
        while os.path.exists(file) and time.monotonic() < deadline:
            with suppress(OSError, ValueError):
                serve(server, address, request)
        os.unlink(file)
    finally:
        os._exit(0)


def call(request: Message) -> Message:
    address, port = request["listener"]["address"], request["listener"]["port"]
    try:
        peer = socket.create_connection((address, port), _SECONDS_TO_CONNECT)
        send(peer, {"token": request["token"]})
        meeting = receive(peer)["port"]
    except OSError as error:
        hint = _LOOPBACK if address.startswith("127.") else ""
        return {"error": f"no connection to {address}: {error.strerror or error}{hint}"}
    with peer:
        return take_part(peer, 1, address, meeting, request)


def stop(request: Message) -> Message:
    with suppress(FileNotFoundError):
        os.unlink(request["listener"]["file"])
    return {}


def main() -> None:
    request = json.loads(sys.stdin.read())
    try:
        answer = {"listen": listen, "call": call, "stop": stop}[request["step"]](request)
    except (FabricError, OSError) as error:
        answer = {"error": words_for(error)}
    print("\ntorchyard-fabric " + json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
