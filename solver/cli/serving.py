"""`serve`."""

from __future__ import annotations

import click


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    metavar="N",
    help="The port to listen on; 0 takes any that is free.",
)
def serve(port: int) -> None:
    """Start the web page, for this computer only."""
    from solver.web.server import listen

    server = listen(port)
    click.echo(f"Open http://127.0.0.1:{server.effective_port}/ in a browser. Ctrl+C stops it.")
    server.run()
