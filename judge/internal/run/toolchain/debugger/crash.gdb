# Selects the innermost frame whose source is on this machine, and not among the system's headers.
python
import os
frame = gdb.selected_thread() and gdb.newest_frame()
while frame:
    path = frame.find_sal().symtab and frame.find_sal().symtab.fullname()
    if path and os.path.exists(path) and not path.startswith("/usr/") and "rustlib" not in path:
        frame.select()
        frame.newer() and gdb.execute("frame")
        break
    frame = frame.older()
end
