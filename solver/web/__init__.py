"""The web page: plain forms over the Python interface, as a WSGI application."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app(hosts: Iterable[str] | str = ("127.0.0.1", "localhost")) -> Flask:
    """The application, which answers only to these host names."""
    # The process that does one heavy job imports this package too, and has no use for Flask.
    from solver.web.app import build

    return build([hosts] if isinstance(hosts, str) else list(hosts))
