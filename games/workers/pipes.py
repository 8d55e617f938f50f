"""Messages between the server and a worker: four bytes of length, then that many bytes."""

from typing import IO


def write_message(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(4) + message)
    pipe.flush()


def read_message(pipe: IO[bytes]) -> bytes:
    """Raises EOFError when the other end has gone."""
    return _read(pipe, int.from_bytes(_read(pipe, 4)))


def _read(pipe: IO[bytes], size: int) -> bytes:
    data = pipe.read(size)
    if len(data) < size:
        raise EOFError
    return data
