# Runs a program under pdb. Its arguments are the program, the function to stop in or "", and folders of modules.
import os, pdb, sys, traceback

path, stop_at = sys.argv[1:3]
sys.path[:1], sys.argv = [os.path.dirname(path)] + sys.argv[3:], [path]
debugger = pdb.Pdb(stdin=open(os.dup(0)), stdout=open(os.dup(1), "w", 1))
os.dup2(os.open(".stdin", os.O_RDONLY), 0)
sys.stdin = open(0, closefd=False)
with open(path, "rb") as source:
    code, names = compile(source.read(), path, "exec"), {"__name__": "__main__", "__file__": path}
try:
    if stop_at:
        debugger.rcLines += ["tbreak solve", "continue"] * (stop_at == "solve")
        debugger.run(code, names)
    else:
        exec(code, names)
except Exception as crash:
    inner = crash.__traceback__.tb_next
    traceback.print_exception(type(crash), crash, inner)
    debugger.reset()
    debugger.interaction(None, inner)
