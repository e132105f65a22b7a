"""The other processes' side of the fixture `in_four_processes`."""

_barrier = None


def join(barrier):
    global _barrier
    _barrier = barrier


def on_the_mark(function, arguments):
    _barrier.wait(120)
    return function(*arguments)
