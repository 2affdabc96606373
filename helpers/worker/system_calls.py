"""Leaves a worker under Landlock only the system calls that computing needs. Linux only.

Landlock guards the opening of files. It leaves a file's mode and dates, a service's socket and
other processes' limits open, and on older kernels signals and the emptying of a file too. So this
names what is allowed, and any other call, however new, seems not to exist.
"""

import ctypes
import errno
import os
import socket
from collections.abc import Iterable, Iterator

SECCOMP = "libseccomp.so.2"
_ALLOWED = (
    # Memory, time, threads, and this process's own signals and children.
    "brk mmap munmap mremap mprotect madvise msync mincore mbind membarrier getrandom",
    "clock_gettime clock_getres clock_nanosleep gettimeofday time times nanosleep pause",
    "alarm getitimer setitimer futex sched_yield set_robust_list set_tid_address rseq",
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait",
    "sigaltstack restart_syscall arch_prctl prctl clone clone3 fork vfork execve wait4 waitid",
    "exit exit_group",
    # Questions about itself and the machine.
    "getpid getppid gettid getpgid getpgrp getsid getuid geteuid getresuid getgid getegid",
    "getresgid getgroups getpriority getrlimit getrusage getcpu getcwd uname sysinfo",
    "sched_getaffinity sched_getparam sched_getscheduler",
    "sched_get_priority_min sched_get_priority_max",
    # Paths, which Landlock guards or which are only looked at.
    "creat mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat",
    "symlink symlinkat readlink readlinkat access faccessat faccessat2 chdir fchdir umask",
    "stat lstat fstat newfstatat statx statfs fstatfs",
    # What is already open.
    "read readv pread64 write writev pwrite64 lseek getdents64 sendfile copy_file_range",
    "ftruncate fsync fdatasync fadvise64 flock close close_range dup dup2 dup3 pipe pipe2",
    "poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2",
    "accept accept4 sendto sendmsg recvfrom recvmsg shutdown",
    "getsockname getpeername getsockopt setsockopt",
)
# These succeed and do nothing, since copying a file or starting a thread may make them.
_SKIPPED = (
    "chmod fchmod fchmodat chown fchown lchown fchownat utimensat listxattr llistxattr flistxattr",
    "setpriority sched_setaffinity sched_setparam sched_setscheduler",
    # Whatever a worker starts stays in its group, and so ends with it, however fast it forks.
    "setsid setpgid",
)
# libseccomp's constants.
_ALLOW, _FAIL_WITH, _ALL_THREADS, _MASKED_EQUAL = 0x7FFF0000, 0x00050000, 4, 7
_WHOLE_INT, _SOCKET_TYPE = 0xFFFFFFFF, 0xF


class _Condition(ctypes.Structure):
    """That `argument & mask == value`: libseccomp's `scmp_arg_cmp`."""

    _fields_ = (
        ("argument", ctypes.c_uint),
        ("comparison", ctypes.c_int),
        ("mask", ctypes.c_uint64),
        ("value", ctypes.c_uint64),
    )


Rule = tuple[str, int, list[_Condition]]


def _where(argument: int, value: int, mask: int = _WHOLE_INT) -> list[_Condition]:
    return [_Condition(argument, _MASKED_EQUAL, mask, value)]


def _rules() -> Iterator[Rule]:
    import fcntl  # Windows has neither.
    import termios

    for name in " ".join(_ALLOWED).split():
        yield name, _ALLOW, []
    for name in " ".join(_SKIPPED).split():
        yield name, _FAIL_WITH | 0, []
    # A file may be emptied only by opening it to write, which every Landlock guards.
    for name, flags in (("open", 1), ("openat", 2)):
        yield name, _ALLOW, _where(flags, 0, os.O_TRUNC)
        for mode in (os.O_WRONLY, os.O_RDWR):
            yield name, _ALLOW, _where(flags, mode, os.O_ACCMODE)
    for name in ("kill", "tgkill"):
        yield name, _ALLOW, _where(0, os.getpid())
    yield "prlimit64", _ALLOW, _where(0, 0)
    # A datagram could be sent to any address.
    yield "socketpair", _ALLOW, _where(1, socket.SOCK_STREAM, _SOCKET_TYPE)
    # Other commands of these two could have the kernel signal any process.
    for command in ("DUPFD", "DUPFD_CLOEXEC", "GETFD", "SETFD", "GETFL", "SETFL", "GETLK", "SETLK"):
        yield "fcntl", _ALLOW, _where(1, getattr(fcntl, f"F_{command}"))
    for request in (termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO, termios.FIONREAD):
        yield "ioctl", _ALLOW, _where(1, request)


def allow_only_computing() -> None:
    _load(_rules(), otherwise=_FAIL_WITH | errno.ENOSYS)


def hide_interfaces() -> None:
    """ZeroMQ lists the network's interfaces, and aborts if that is refused with any other error."""
    rule = "socket", _FAIL_WITH | errno.EOPNOTSUPP, _where(0, socket.AF_NETLINK)
    _load([rule], otherwise=_ALLOW)


def _load(rules: Iterable[Rule], otherwise: int) -> None:
    """The filter holds in every thread and every child, for good."""
    library = ctypes.CDLL(SECCOMP)
    library.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(library.seccomp_init(otherwise))
    failed = library.seccomp_attr_set(context, _ALL_THREADS, 1)
    for name, action, conditions in rules:
        call = library.seccomp_syscall_resolve_name(name.encode())
        if call >= 0:  # Not every processor has every call.
            array = (_Condition * len(conditions))(*conditions)
            failed |= library.seccomp_rule_add_array(context, action, call, len(array), array)
    if failed or library.seccomp_load(context):
        raise OSError("seccomp refused its filter.")
