"""Writes files so that a full disk or a killed run leaves the old ones whole."""

import os
import stat
from contextlib import suppress
from pathlib import Path


def error_about(path: Path, error: OSError) -> OSError:
    """The same error, naming the file that the user knows in place of a temporary one."""
    reason = error.strerror
    if os.name == "nt" and isinstance(error, PermissionError):  # Windows says only "Access is denied"
        reason = f"{reason}. If it is open in another program, close it and try again."
    return OSError(error.errno, reason, str(path))


def temporary_beside(path: Path) -> Path:
    return path.with_name(f"{path.name}.{os.getpid()}.tmp")


def write_atomically(path: Path, data: bytes, durably: bool = False) -> None:
    """A file that is replaced keeps its permissions. `durably` also outlasts a power cut, and is slower."""
    temporary = temporary_beside(path)
    try:
        with open(temporary, "wb", opener=lambda name, flags: _open_like(path, name, flags)) as stream:
            stream.write(data)
            if durably:
                stream.flush()
                os.fsync(stream.fileno())
        os.replace(temporary, path)
    except OSError as error:
        raise error_about(path, error) from None
    finally:
        temporary.unlink(missing_ok=True)


def _open_like(original: Path, name: str, flags: int) -> int:
    """Create a file that, from its first moment, nobody can read who cannot read the original."""
    if os.name == "nt" or not original.exists():
        return os.open(name, flags, 0o666)
    like, descriptor = original.stat(), os.open(name, flags, 0o600)
    with suppress(OSError):  # it is not our group, or this drive has none
        os.chown(name, -1, like.st_gid)
    with suppress(OSError):
        os.chmod(name, stat.S_IMODE(like.st_mode))
    return descriptor
