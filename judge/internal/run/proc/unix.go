//go:build unix

package proc

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/measured"
)

// ExecutableSuffix ends the name of a program's file.
const ExecutableSuffix = ""

// OutputHasCRLF says that programs here may end their lines with CR LF.
const OutputHasCRLF = false

// CanFork says that a process here can copy itself.
const CanFork = true

// Detach starts a process of the lowest priority, which may outlive the judge.
func Detach(spec Spec) error {
	defer ownChildren()()
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer null.Close()
	pid, err := forkExec(spec, spec.Argv, []*os.File{null, null, null}, &syscall.SysProcAttr{Setpgid: true})
	if err != nil {
		return err
	}
	syscall.Setpriority(syscall.PRIO_PGRP, pid, 19)
	release := spare(pid)
	go func() {
		wait4(pid, 0)
		release()
	}()
	return nil
}

// drain reads what a pipe holds now. The bound ends it if a stray still writes.
func drain(pipe *os.File, chunk []byte, take func([]byte)) {
	raw, err := pipe.SyscallConn()
	if err != nil {
		return
	}
	raw.Control(func(fd uintptr) {
		for range 64 {
			n, _ := syscall.Read(int(fd), chunk)
			if n <= 0 {
				return
			}
			take(chunk[:n])
		}
	})
}

// A child inherits its stack limit, and exec lays memory out by it, so the
// judge holds the wanted limit itself while it forks.
var stack struct {
	sync.Mutex
	usual   unix.Rlimit
	current unix.Rlimit
}

var prepare = sync.OnceFunc(func() {
	unix.Getrlimit(unix.RLIMIT_STACK, &stack.usual)
	stack.current = stack.usual
	var core unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_CORE, &core) == nil {
		core.Cur = 0
		unix.Setrlimit(unix.RLIMIT_CORE, &core)
	}
	adoptOrphans()
})

func forkExec(spec Spec, argv []string, files []*os.File, sys *syscall.SysProcAttr) (pid int, err error) {
	prepare()
	attributes := &syscall.ProcAttr{Dir: spec.Dir, Env: spec.Env, Sys: sys}
	for _, file := range files {
		attributes.Files = append(attributes.Files, file.Fd())
	}
	wanted := stack.usual
	if spec.Precise {
		spec.Stack = units.StackFor(spec.Limits.Memory)
	}
	if spec.Stack > 0 {
		wanted.Cur = min(uint64(spec.Stack), uint64(cmp.Or(spec.MostStack, spec.Stack)), wanted.Max)
	}
	stack.Lock()
	defer stack.Unlock()
	if wanted != stack.current && unix.Setrlimit(unix.RLIMIT_STACK, &wanted) == nil {
		stack.current = wanted
	}
	// macOS refuses the call from any thread but the first, and a linked size outranks it.
	if spec.MostStack > 0 && (wanted != stack.current || runtime.GOOS == "darwin") {
		return 0, errors.New("this system does not let the stack be limited")
	}
	return syscall.ForkExec(argv[0], argv, attributes)
}

func wait4(pid, options int) (status syscall.WaitStatus, used syscall.Rusage, err error) {
	for err = syscall.EINTR; err == syscall.EINTR; {
		_, err = syscall.Wait4(pid, &status, options, &used)
	}
	return status, used, err
}

func resultOf(status syscall.WaitStatus, used *syscall.Rusage) measured.Run {
	if signal := status.Signal(); status.Signaled() {
		return measured.Run{CPU: cpuOf(used), Signal: fmt.Sprintf("%s (%v)", unix.SignalName(signal), signal)}
	}
	return measured.Run{CPU: cpuOf(used), ExitCode: status.ExitStatus()}
}

func cpuOf(used *syscall.Rusage) time.Duration {
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}

func (p *process) kill() {
	syscall.Kill(-p.group, syscall.SIGKILL)
	syscall.Kill(p.pid, syscall.SIGKILL) // it may have left its group
}

// Private reports whether only the current user can write to a folder.
func Private(info os.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Getuid() && info.IsDir() && info.Mode().Perm()&0o022 == 0
}
