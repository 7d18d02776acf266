import socket

import pytest

from app.evaluation.server import _reserved_port


def test_the_port_stays_reserved_and_the_server_can_still_listen_on_it():
    with _reserved_port() as port:
        with socket.socket() as stranger, pytest.raises(OSError, match="in use"):
            stranger.bind(("127.0.0.1", port))
        with socket.create_server(("127.0.0.1", port)), socket.create_connection(("127.0.0.1", port)):
            pass
