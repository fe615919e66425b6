# The fork server for Python. It compiles the program and imports its libraries
# once, and forks for each case. It speaks the frames of package wire.
import atexit, gc, io, opcode, os, resource, sys, time

FINISHED, CRASHED, ABANDONED = range(3)
LARGEST_OUTPUT, STDERR_KEPT = 8 << 20, 16 << 10
BATCH_BYTES, BATCH_SECONDS = 1 << 20, 0.05
SERVER = sys.modules["__main__"]  # it must stay alive when a case takes its name


def take(frame):
    value = shift = 0
    while True:
        byte = frame.read(1)[0]
        value |= (byte & 127) << shift
        if byte < 128:
            return value
        shift += 7


def take_bytes(frame):
    return frame.read(take(frame))


def put(frame, value):
    while value > 127:
        frame.append(value & 127 | 128)
        value >>= 7
    frame.append(value)


def put_stream(frame, fd, most):
    """Send the end of what a case wrote, and empty the stream."""
    written = os.lseek(fd, 0, os.SEEK_END)
    put(frame, min(written, most))
    if written:
        frame += os.pread(fd, min(written, most), max(0, written - most))
        os.ftruncate(fd, 0)
        os.lseek(fd, 0, os.SEEK_SET)


def fill(fd, content):
    """Cut a file only after writing it, since some file systems flush one that was emptied."""
    if os.pwrite(fd, content, 0) != len(content):
        os._exit(1)
    os.ftruncate(fd, len(content))
    os.lseek(fd, 0, os.SEEK_SET)


def prepare(frame):
    first = take_bytes(frame)
    fill(0, take_bytes(frame))
    take(frame)  # draws are neither recorded nor replayed
    for _ in range(3 * take(frame)):
        take(frame)
    arguments = [first] * bool(first) + [take_bytes(frame) for _ in range(take(frame))]
    sys.argv[1:] = map(os.fsdecode, arguments)
    for _ in range(take(frame)):
        fd = os.open(take_bytes(frame), os.O_WRONLY | os.O_CREAT, 0o666)
        fill(fd, take_bytes(frame))
        os.close(fd)
    return take_bytes(frame)


def put_file(frame, name):
    """Send the file that a case was to write, and delete it."""
    if not name or not os.path.exists(name):
        return put(frame, 0)
    fd = os.open(name, os.O_RDWR)
    os.unlink(name)
    put_stream(frame, fd, LARGEST_OUTPUT)
    os.close(fd)


def import_libraries(code):
    """Import what the top level does, but for the author's own modules, which may act."""
    extension = 0
    for operation, argument in zip(code.co_code[::2], code.co_code[1::2]):
        argument |= extension
        extension = argument << 8 if operation == opcode.EXTENDED_ARG else 0
        if opcode.opname[operation] == "IMPORT_NAME":
            try:
                __import__(code.co_names[argument])
            except Exception:
                pass


def run(code, module):
    """Run a case, end it as the interpreter would but for its slow tidying up, and return its exit code."""
    try:
        try:
            exec(code, module.__dict__)
            status = 0
        except SystemExit as end:
            status = end.code if isinstance(end.code, int) else int(end.code is not None)
        join_threads()
        atexit._run_exitfuncs()
        flush(sys.stdout, sys.stderr)  # these may be the program's own classes, which need its globals
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
        module.__dict__.clear()  # closes its files
        flush(sys.stdout, sys.stderr)
    except BaseException:
        status = 1
    return status & 255


def join_threads():
    threading = sys.modules.get("threading")
    for thread in threading.enumerate() if threading else ():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()
            return join_threads()  # it may have started others


def new_main():
    module = sys.modules["__main__"] = type(sys)("__main__")
    module.__file__, module.__builtins__ = sys.argv[0], SERVER.__builtins__
    return module


def run_forked(code):
    """Return a case's exit code, which is negative after a signal, and its peak memory."""
    child = os.fork()
    if child == 0:
        try:
            os._exit(run(code, new_main()))
        finally:
            os._exit(1)
    _, status, used = os.wait4(child, 0)
    return os.WEXITSTATUS(status) if os.WIFEXITED(status) else -1, used.ru_maxrss


def open_keeping_streams(file, *arguments, **options):
    return open(file, *arguments, **dict(options, closefd=file not in (0, 1, 2)))


def run_in_place(code):
    """Run a case with no fork, which is ten times as quick. What it changes in a library stays changed."""
    module = new_main()
    module.open = open_keeping_streams
    sys.stdin, output = open(0, closefd=False), open(1, "w", closefd=False)
    sys.stdout = sys.__stdout__ = output
    status = run(code, module)
    if status:  # nothing of it may reach the next case
        getattr(atexit, "_clear", int)()
        module.__dict__.clear()
        flush(output)
    return status, 0


def flush(*streams):
    for stream in streams:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def replace_by_file(fd):
    if hasattr(os, "memfd_create"):
        file = os.memfd_create("stream")
    else:
        file = os.open("stream", os.O_RDWR | os.O_CREAT)
        os.unlink("stream")
    os.dup2(file, fd)
    os.close(file)


def serve():
    del sys.argv[0]
    with open(sys.argv[0], "rb") as source:
        code = compile(source.read(), sys.argv[0], "exec")
    from_judge, to_judge = open(os.dup(0), "rb"), open(os.dup(1), "wb")
    for fd in range(3):
        replace_by_file(fd)
    resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_OUTPUT, LARGEST_OUTPUT))
    del sys.path[0]
    import_libraries(code)
    sys.path.insert(0, os.path.dirname(sys.argv[0]))
    run_case = run_in_place if os.environ.pop("JUDGEKIT_IN_PLACE", "") else run_forked
    if hasattr(gc, "freeze"):  # PyPy has none
        gc.freeze()
    while True:
        size = int.from_bytes(from_judge.read(4) or os._exit(0), "little")
        requests, replies = io.BytesIO(from_judge.read(size)), bytearray()
        began, peak = time.monotonic(), 0
        while requests.tell() < size and len(replies) < BATCH_BYTES and time.monotonic() - began < BATCH_SECONDS:
            wanted = prepare(requests)
            started = time.monotonic()
            status, memory = run_case(code)
            peak = max(peak, memory)
            full = max(os.lseek(fd, 0, os.SEEK_END) for fd in (1, 2)) >= LARGEST_OUTPUT
            put(replies, 1 + (ABANDONED if full else CRASHED if status else FINISHED))
            put(replies, int((time.monotonic() - started) * 1e9))
            put_stream(replies, 1, LARGEST_OUTPUT)
            put(replies, 0)  # draws
            put(replies, max(status, 0))
            put_stream(replies, 2, STDERR_KEPT)
            put_file(replies, wanted)
        put(replies, 0)
        put(replies, peak >> 10 if sys.platform == "darwin" else peak)
        to_judge.write(len(replies).to_bytes(4, "little") + replies)
        to_judge.flush()


serve()
