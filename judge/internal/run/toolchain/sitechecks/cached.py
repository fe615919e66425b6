# Makes a recursion through lru_cache fail at the depth at which CPython 3.13 stops it.
import functools, sys

depth, cached, set_limit = 0, functools._lru_cache_wrapper, sys.setrecursionlimit


def counted(function, *options):
    def call(*arguments, **named):
        global depth
        depth += 1
        try:
            if depth > 3300:
                raise RecursionError
            return function(*arguments, **named)
        finally:
            depth -= 1

    return cached(call, *options)


functools._lru_cache_wrapper = counted
sys.setrecursionlimit = lambda limit: set_limit(min(2 * limit, 2**31 - 1))  # each call has one more frame
