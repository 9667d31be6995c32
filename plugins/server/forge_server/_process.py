"""Settings of the whole process, which `forge serve` owns and a program that calls `serve` does not."""

import ctypes
import gc
import resource
from contextlib import suppress


def tune() -> None:
    _allow_many_connections()
    _give_back_large_buffers()
    _collect_garbage_less_often()


def _allow_many_connections() -> None:
    """The usual limit of 1,024 open files is less than the streams that the server takes."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65_536)), hard))


def _give_back_large_buffers() -> None:
    """Left to itself, glibc keeps a freed file or attachment for each thread that ever held one."""
    trim_threshold, mmap_threshold = -1, -3
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(mmap_threshold, 4 * 2**20)
        mallopt(trim_threshold, 8 * 2**20)


def _collect_garbage_less_often() -> None:
    """By default that takes a third of a busy server's CPU, much of it to walk the imported modules."""
    gc.freeze()
    gc.set_threshold(10_000, 4, 2)
