# Runs to the crash, and selects the innermost frame of the program's own.
def main():
    dlv_command("continue")
    for i, frame in enumerate(stacktrace(-1, 50).Locations):
        if frame.Location.Function and frame.Location.Function.Name_.startswith("main."):
            return dlv_command("frame %d" % i)
