"""servers.py COMMAND...: runs it with the ports of two servers, and counts calls."""

import socket
import subprocess
import sys

servers = [socket.create_server(("127.0.0.1", 0), backlog=128) for _ in range(2)]
ports = [str(each.getsockname()[1]) for each in servers]
subprocess.run(sys.argv[1:] + ports, stderr=subprocess.STDOUT, check=True)
for name, server in zip(("usual", "other"), servers):
    server.setblocking(False)
    try:
        server.accept()
        print(name, "server: called")
    except BlockingIOError:
        print(name, "server: never called")
