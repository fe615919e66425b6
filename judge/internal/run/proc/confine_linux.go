package proc

import (
	"errors"
	"os"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// CanConfine reports whether a process can be kept from writing outside its folder.
// That takes the third version of Landlock, from Linux 6.2, since earlier ones let it truncate any file.
var CanConfine = sync.OnceValue(func() bool {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	return errno == 0 && version >= 3 && os.Getenv("JUDGEKIT_NO_LANDLOCK") == ""
})

const (
	reading = unix.LANDLOCK_ACCESS_FS_EXECUTE | unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_READ_DIR
	writing = (unix.LANDLOCK_ACCESS_FS_TRUNCATE<<1 - 1) &^ reading
)

// confineThread bars this thread, and the processes that it starts, from writing outside a folder. It cannot be undone.
func confineThread(dir string) error {
	handled := uint64(writing)
	rules, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&handled)), 8, 0)
	if errno != 0 {
		return errno
	}
	defer unix.Close(int(rules))
	for path, access := range map[string]uint64{dir: writing, os.DevNull: unix.LANDLOCK_ACCESS_FS_WRITE_FILE} {
		fd, _ := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
		rule := &unix.LandlockPathBeneathAttr{Allowed_access: access, Parent_fd: int32(fd)}
		// A rule that fails only allows less.
		unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, rules, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(rule)),
			0, 0, 0)
		unix.Close(fd)
	}
	err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
	if _, _, errno = unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, rules, 0, 0); errno != 0 {
		return errors.Join(err, errno)
	}
	return nil
}
