package proc

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/measured"
)

const pollInterval = 10 * time.Millisecond

// ExecutableSuffix ends the name of a program's file.
const ExecutableSuffix = ".exe"

// OutputHasCRLF says that programs here may end their lines with CR LF.
const OutputHasCRLF = true

var (
	resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")
	memoryInfo    = windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")
)

// A process lives in a job object, which counts its children's time too, and
// ends them all when it is closed.
type process struct {
	os          *os.Process
	handle, job windows.Handle
	mu          sync.Mutex
	// members are the job's processes that have been seen, by ID. An open handle
	// keeps a process's peak readable after it ends.
	members map[uintptr]windows.Handle
}

// jobMembers is JOBOBJECT_BASIC_PROCESS_ID_LIST.
type jobMembers struct {
	_, listed uint32
	ids       [64]uintptr
}

// jobAccounting is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION.
type jobAccounting struct {
	userTime, kernelTime int64 // in 100 ns
	_                    [2]int64
	_                    [4]uint32
}

// memoryCounters is PROCESS_MEMORY_COUNTERS.
type memoryCounters struct {
	size, _        uint32
	peakWorkingSet uintptr
	_              [7]uintptr
}

func start(spec Spec, files [3]*os.File) (p *process, err error) {
	p = &process{members: map[uintptr]windows.Handle{}}
	// It starts suspended, so that it has no child before it is in the job.
	sys := &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP}
	p.os, err = os.StartProcess(spec.Argv[0], spec.Argv,
		&os.ProcAttr{Dir: spec.Dir, Env: spec.Env, Files: files[:], Sys: sys})
	if err != nil {
		return nil, err
	}
	if err := p.confine(); err != nil {
		p.os.Kill()
		p.os.Wait()
		p.release()
		return nil, err
	}
	return p, nil
}

func (p *process) confine() (err error) {
	if p.job, err = windows.CreateJobObject(nil, nil); err != nil {
		return err
	}
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME |
		windows.PROCESS_QUERY_INFORMATION | windows.PROCESS_VM_READ
	if p.handle, err = windows.OpenProcess(access, false, uint32(p.os.Pid)); err != nil {
		return err
	}
	limits := new(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION)
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
		windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	err = jobInformation(setJobInformation, p.job, windows.JobObjectExtendedLimitInformation, limits)
	if err = errors.Join(err, windows.AssignProcessToJobObject(p.job, p.handle)); err != nil {
		return err
	}
	if status, _, _ := resumeProcess.Call(uintptr(p.handle)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// x/sys takes these pointers as uintptr, which does not keep them in place.
var (
	setJobInformation   = windows.NewLazySystemDLL("kernel32.dll").NewProc("SetInformationJobObject")
	queryJobInformation = windows.NewLazySystemDLL("kernel32.dll").NewProc("QueryInformationJobObject")
)

func jobInformation[T jobAccounting | jobMembers | windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION](call *windows.LazyProc,
	job windows.Handle, class uintptr, info *T) error {
	if ok, _, err := call.Call(uintptr(job), class, uintptr(unsafe.Pointer(info)), unsafe.Sizeof(*info), 0); ok == 0 {
		return err
	}
	return nil
}

func (p *process) sample(bool) usage {
	var account jobAccounting
	jobInformation(queryJobInformation, p.job, windows.JobObjectBasicAccountingInformation, &account)
	var list jobMembers
	jobInformation(queryJobInformation, p.job, windows.JobObjectBasicProcessIdList, &list) // a longer list is cut
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, id := range list.ids[:min(int(list.listed), len(list.ids))] {
		if p.members[id] == 0 {
			p.members[id], _ = windows.OpenProcess(windows.PROCESS_QUERY_INFORMATION|windows.PROCESS_VM_READ,
				false, uint32(id))
		}
	}
	used := usage{cpu: time.Duration(account.userTime+account.kernelTime) * 100, memory: peakOf(p.handle)}
	for _, member := range p.members {
		used.memory = max(used.memory, peakOf(member))
	}
	return used
}

func peakOf(process windows.Handle) units.Size {
	counters := memoryCounters{size: uint32(unsafe.Sizeof(memoryCounters{}))}
	memoryInfo.Call(uintptr(process), uintptr(unsafe.Pointer(&counters)), uintptr(counters.size))
	return units.Size(counters.peakWorkingSet)
}

func (p *process) wait() (measured.Run, error) {
	state, err := p.os.Wait()
	if err != nil {
		return measured.Run{}, err
	}
	used := p.sample(false)
	result := measured.Run{CPU: used.cpu, Memory: used.memory, ExitCode: state.ExitCode()}
	if code := uint32(result.ExitCode); code>>28 == 0xC {
		result.Signal = fmt.Sprintf("exception %#x", code)
	}
	return result, nil
}

func (p *process) kill() { windows.TerminateJobObject(p.job, 1) }

func (p *process) release() time.Duration {
	p.kill()
	for _, member := range p.members {
		windows.CloseHandle(member)
	}
	windows.CloseHandle(p.handle)
	windows.CloseHandle(p.job)
	return 0
}

// CanFork says that a process here can copy itself.
const CanFork = false

// Detach starts a process of the lowest priority, which may outlive the judge.
func Detach(spec Spec) error {
	flags := uint32(windows.CREATE_NO_WINDOW | windows.CREATE_NEW_PROCESS_GROUP | windows.IDLE_PRIORITY_CLASS)
	command := &exec.Cmd{Path: spec.Argv[0], Args: spec.Argv, Dir: spec.Dir,
		Env: spec.Env, SysProcAttr: &syscall.SysProcAttr{CreationFlags: flags}}
	if err := command.Start(); err != nil {
		return err
	}
	return command.Process.Release()
}

// drain is never needed: ending the job closes every writer.
func drain(*os.File, []byte, func([]byte)) {}

// Private reports whether only the current user can write to a folder. Each
// user has their own temporary folder here.
func Private(info os.FileInfo) bool { return info.IsDir() }
