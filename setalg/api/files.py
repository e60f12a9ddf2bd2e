"""Reading files within a limit, and writing them whole or not at all, and never over an input."""

from __future__ import annotations

import contextlib
import os
import stat
from collections.abc import Iterable, Iterator
from contextvars import ContextVar

from setalg.errors import InputError

_inputs: ContextVar[tuple[os.stat_result, ...]] = ContextVar("inputs", default=())


@contextlib.contextmanager
def protecting(inputs: Iterable[str | os.PathLike[str] | int]) -> Iterator[None]:
    """Refuse to write over these files, given by path or by descriptor, under any of their names."""
    found = []
    for source in inputs:
        with contextlib.suppress(OSError, ValueError):
            found.append(os.stat(source))
    token = _inputs.set(tuple(known for known in found if stat.S_ISREG(known.st_mode)))
    try:
        yield
    finally:
        _inputs.reset(token)


def read_bytes(path: str | os.PathLike[str], most: int) -> bytes:
    """The content of a file of at most `most` bytes."""
    try:
        with open(path, "rb") as file:
            chunks, size = [], 0
            while size <= most and (chunk := file.read(1 << 20)):
                chunks.append(chunk)
                size += len(chunk)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {os.fspath(path)}: {getattr(error, 'strerror', error)}") from None
    if size > most:
        raise InputError(f"{os.fspath(path)} is larger than the limit of {most:,} bytes")
    return b"".join(chunks)


def check_writable(path: str | os.PathLike[str]) -> None:
    """Refuse a path that cannot take a file, so that this shows before any long work."""
    folder = os.path.dirname(os.path.realpath(path))
    if os.path.isdir(path):
        raise InputError(f"cannot write {os.fspath(path)}: it is a folder")
    if os.path.exists(path) and any(os.path.samestat(os.stat(path), known) for known in _inputs.get()):
        raise InputError(
            f"cannot write {os.fspath(path)}: it is an input of this command", None, "Choose another name."
        )
    if not os.path.isdir(folder):
        raise InputError(f"cannot write {os.fspath(path)}: there is no folder {folder}")


def write_whole(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write beside the target and then move into place, so that a failure leaves any old file as it was."""
    check_writable(path)
    data = content.encode() if isinstance(content, str) else content
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".setalg-{os.urandom(6).hex()}.tmp")
    try:
        mode = os.stat(path).st_mode if os.path.exists(path) else None
        # A pipe or a device is written to, never replaced.
        direct = mode is not None and not stat.S_ISREG(mode)
        with open(path if direct else draft, "wb") as file:
            file.write(data)
        if not direct:
            if mode is not None:
                os.chmod(draft, stat.S_IMODE(mode))
            os.replace(draft, target)
    except OSError as error:
        raise InputError(f"cannot write {os.fspath(path)}: {error.strerror}") from None
    finally:
        with contextlib.suppress(OSError):
            os.remove(draft)
