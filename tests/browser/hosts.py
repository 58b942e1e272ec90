"""A stand-in, on loopback, for the hosts that Streamlit apps are published on.

It serves the app under a prefix that it strips, and forwards only Streamlit's own cookies.
"""

import re
import socket
from contextlib import contextmanager, suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread
from urllib.parse import urlsplit

PREFIXES = ("/~/+", "/week-2")  # the same app twice, as two courses would be
FRAME = '<body style="margin:0"><iframe src="{}" style="width:100%;height:100vh;border:0"></iframe>'


class Proxy(StreamRequestHandler):
    def handle(self):
        method, path, version = (self.rfile.readline().decode().split() or [""] * 3)[:3]
        headers = list(iter(lambda: self.rfile.readline().decode().rstrip(), ""))
        prefix = next((each for each in PREFIXES if path.startswith(each + "/")), None)
        if prefix is None:
            inside = f"http://127.0.0.1:{self.server.server_address[1]}{PREFIXES[0]}"
            is_frame = path.startswith("/frame/")
            page = FRAME.format(inside + path.removeprefix("/frame")) * is_frame
            status = "200 OK" if is_frame else "404 Not Found"
            self.wfile.write(f"HTTP/1.0 {status}\r\nContent-Type: text/html\r\n\r\n{page}".encode())
            return
        head = [f"{method} {path.removeprefix(prefix)} {version}", *forwarded(headers), "", ""]
        with socket.create_connection(self.server.app) as app:
            app.sendall("\r\n".join(head).encode())
            Thread(target=pass_on, args=(self.rfile.read1, app), daemon=True).start()
            pass_on(app.recv, self.connection)


def forwarded(headers):
    is_websocket = any(each.lower() == "upgrade: websocket" for each in headers)
    for header in headers:
        name = header.partition(":")[0].lower()
        if name == "cookie":
            yield "Cookie: " + "; ".join(re.findall(r"_streamlit\w*=[^;]*", header))
        elif name != "connection" or is_websocket:
            yield header
    if not is_websocket:
        yield "Connection: close"  # so that every request's head passes through here


def pass_on(read, destination):
    with suppress(OSError, ValueError):
        while data := read(65536):
            destination.sendall(data)
        destination.shutdown(socket.SHUT_RDWR)


@contextmanager
def hosting(app_url):
    """Gives the app's address behind the proxy, and that of another site that frames it."""
    with ThreadingTCPServer(("127.0.0.1", 0), Proxy, bind_and_activate=False) as server:
        server.app, server.daemon_threads = ("127.0.0.1", urlsplit(app_url).port), True
        server.request_queue_size, server.handle_error = 128, lambda *_: None  # a browser hung up
        server.server_bind()
        server.server_activate()
        Thread(target=server.serve_forever, daemon=True).start()
        port = server.server_address[1]
        yield f"http://127.0.0.1:{port}{PREFIXES[0]}", f"http://localhost:{port}/frame"
        server.shutdown()
