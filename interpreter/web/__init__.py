"""The server's routes, and in `static` its pages. The games themselves are in `session`.

`/host/KEY/` has the routes of `host` and `workshop`, and `/seat/TOKEN/` those of `table`. It runs
in one event loop, and bots think in worker processes. The pages have no build step, and hold no
code from elsewhere, which is why the workshop's editor is a textarea over coloured lines.

>>> from interpreter.web.server import Listener
>>> listener = Listener("127.0.0.1", 0)
>>> listener.address.rpartition(":")[0], listener.local_only
('http://127.0.0.1', True)
>>> listener.socket.close()
"""
