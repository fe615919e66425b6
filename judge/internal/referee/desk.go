package referee

import (
	"os"
	"path/filepath"
	"sync"

	"example.com/judgekit/judge/internal/build"
	"example.com/judgekit/judge/internal/files/blob"
	"example.com/judgekit/judge/internal/files/textfile"
	"example.com/judgekit/judge/internal/proc"
	"example.com/judgekit/judge/internal/units"
)

// A Desk is scratch space for one run at a time.
type Desk struct {
	*Referee
	dir string
}

// NewDesk takes a desk; Close gives it back.
func (r *Referee) NewDesk() (*Desk, error) {
	dir, err := r.Scratch.Take()
	return &Desk{Referee: r, dir: dir}, err
}

func (d *Desk) Close() { d.Scratch.Give(d.dir) }

// Spare names a scratch file.
func (d *Desk) Spare(name string) string { return filepath.Join(d.dir, name) }

// RunEnv is every program's environment. It drops the settings that would make
// a run here unlike one on the site.
var RunEnv = sync.OnceValue(func() []string {
	return build.Changed(os.Environ(), "GOGC=", "GOMEMLIMIT=", "GODEBUG=", "GOTRACEBACK=", "PYTHONPATH=", "PYTHONUNBUFFERED=", "PYTHONUTF8=1")
})

// spec prepares a run in an empty folder.
func (d *Desk) spec(program *build.Program, limits units.Limits, arguments ...string) (proc.Spec, error) {
	dir, err := d.emptyFolder("work")
	return proc.Spec{Argv: program.Command(limits.Memory, arguments...), Dir: dir, Env: RunEnv(), Limits: limits}, err
}

func (d *Desk) emptyFolder(name string) (string, error) {
	dir := d.Spare(name)
	if entries, err := os.ReadDir(dir); err == nil && len(entries) == 0 {
		return dir, nil
	}
	if err := os.RemoveAll(dir); err != nil {
		return "", err
	}
	return dir, os.Mkdir(dir, 0o777)
}

// supply gives a run the problem's files, if it uses any, and standard input.
func (d *Desk) supply(spec *proc.Spec, input blob.Blob, onStdin bool) (err error) {
	config := d.Problem.Config
	if config.Output != "" {
		spec.OutputFile = filepath.Join(spec.Dir, string(config.Output))
	}
	if config.Input != "" {
		if err := input.Copy(filepath.Join(spec.Dir, string(config.Input))); err != nil {
			return err
		}
	}
	if onStdin {
		spec.Stdin, err = d.open(input, "stdin")
	}
	return err
}

func (d *Desk) open(content blob.Blob, spare string) (*os.File, error) {
	path, err := content.Path(d.Spare(spare))
	if err != nil {
		return nil, err
	}
	return os.Open(path)
}

// takeOutputFile moves a run's file to where the next run will not remove it.
func (d *Desk) takeOutputFile(spec proc.Spec, name string) (blob.Blob, error) {
	// A program that met a full disk may not have said so.
	if err := blob.Of([]byte("room")).Copy(d.Spare("room")); err != nil {
		return blob.Blob{}, err
	}
	if info, err := os.Stat(spec.OutputFile); err != nil || !info.Mode().IsRegular() {
		return blob.Blob{}, os.ErrNotExist
	}
	if err := os.Rename(spec.OutputFile, d.Spare(name)); err != nil {
		return blob.Blob{}, err
	}
	output, err := blob.File(d.Spare(name))
	if err == nil && proc.OutputHasCRLF {
		return textfile.WithoutReturns(output, d.Spare(name+".lf"))
	}
	return output, err
}
