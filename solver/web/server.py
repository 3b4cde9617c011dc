"""The application on waitress, listening on loopback only."""

from __future__ import annotations

import errno
import logging
import socket
from typing import Any

from waitress.server import create_server

from solver.errors import InputError
from solver.web import create_app, limits


def listen(port: int) -> Any:
    """A server that is bound but not yet running. Port 0 takes any that is free."""
    try:
        # Left to bind for itself, waitress would share a busy port on Windows.
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else "it is not allowed"
        raise InputError(
            f"Cannot listen on port {port}: {cause}. Choose another with --port, "
            "or any free one with --port 0.",
            "port",
        ) from None
    # It warns whenever a request has to wait its turn.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    return create_server(
        create_app(),
        sockets=[listener],
        threads=limits.THREADS,
        connection_limit=400,
        # Up to here the application refuses a request itself, with a page that explains.
        max_request_body_size=4 * limits.REQUEST_BYTES,
    )
