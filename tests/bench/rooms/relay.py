"""The baseline: a gevent server with the same routes, which checks and stores nothing."""

import socket
import sys
from collections import defaultdict

from gevent import socket as cooperative
from gevent.pywsgi import WSGIServer
from gevent.queue import SimpleQueue

streams, versions = defaultdict(list), defaultdict(int)


def follow(code):
    streams[code].append(queue := SimpleQueue())
    yield b"event: heartbeat\n\n"
    yield from queue


def relay(environ, start_response):
    code = environ["PATH_INFO"].split("/")[-2]
    if environ["REQUEST_METHOD"] == "GET":
        start_response("200 OK", [("Content-Type", "text/event-stream")])
        return follow(code)
    versions[code] += 1
    message = b"id: %d\ndata: %s\n\n" % (versions[code], environ["wsgi.input"].read())
    for queue in streams[code]:
        queue.put(message)
    start_response("200 OK", [("Content-Type", "application/json")])
    return [b'{"version":%d}' % versions[code]]


if __name__ == "__main__":
    listener = cooperative.socket()
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.bind(("127.0.0.1", int(sys.argv[1])))
    listener.listen(1024)
    print("listening", flush=True)
    WSGIServer(listener, relay, log=None).serve_forever()
