package referee

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/measured"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/cache"
	"example.com/judgekit/judge/internal/run/proc"
)

// A Workspace is the scratch folder of one run. Its first fault is kept, and
// returned by run, so that a run is prepared without a check at each step.
type Workspace struct {
	scratch *cache.Scratch
	dir     string
	lent    []blob.Blob // whose files a process has been told of
	err     error
}

func (r *Referee) newWorkspace() *Workspace {
	dir, err := r.Builder.Scratch.Take()
	return &Workspace{scratch: r.Builder.Scratch, dir: dir, err: err}
}

func (w *Workspace) close() {
	if w.dir != "" {
		w.scratch.Give(w.dir)
	}
	runtime.KeepAlive(w.lent)
}

// try does a step of preparation, unless an earlier one failed.
func (w *Workspace) try(step func() error) {
	if w.err == nil {
		w.err = step()
	}
}

func (w *Workspace) emptyFolder(name string) string {
	dir := filepath.Join(w.dir, name)
	w.try(func() error {
		if entries, err := os.ReadDir(dir); err == nil && len(entries) == 0 {
			return nil
		}
		return errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o777))
	})
	return dir
}

// file returns the path of a file with the content.
func (w *Workspace) file(content blob.Blob, name string) (path string) {
	w.lent = append(w.lent, content)
	w.try(func() (err error) {
		path, err = content.Path(filepath.Join(w.dir, name))
		return err
	})
	return path
}

func (w *Workspace) stdin(content blob.Blob) (file *os.File) {
	path := w.file(content, "stdin")
	w.try(func() (err error) {
		file, err = os.Open(path)
		return err
	})
	return file
}

// pipe returns one that is filled as it is read. Its writer ends once the reading end is closed.
func (w *Workspace) pipe(content blob.Blob) (from *os.File) {
	w.try(func() (err error) {
		var to *os.File
		from, to, err = os.Pipe()
		go func() { content.WriteTo(to); to.Close() }()
		return err
	})
	return from
}

// spec prepares a run in an empty folder.
func (w *Workspace) spec(program *build.Program, limits units.Limits, arguments ...string) proc.Spec {
	return specIn(w.emptyFolder("work"), program, limits, arguments...)
}

func specIn(dir string, program *build.Program, limits units.Limits, arguments ...string) proc.Spec {
	return proc.Spec{Argv: program.Command(limits.Memory, arguments...), Dir: dir,
		Env: build.RunEnv(), Limits: limits, Stack: program.Options.Stack, MostStack: program.Options.MostStack,
		Confined: program.Options.IsChanged}
}

// provide copies the content of folders to where a run starts, the last on top. "" is no folder.
func (w *Workspace) provide(spec proc.Spec, folders ...string) {
	for _, folder := range slices.DeleteFunc(folders, func(folder string) bool { return folder == "" }) {
		w.try(func() error {
			return fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
				if err != nil || entry.IsDir() {
					return cmp.Or(err, os.MkdirAll(filepath.Join(spec.Dir, name), 0o777))
				}
				content, err := blob.File(filepath.Join(folder, name))
				if err != nil {
					return err
				}
				return content.Copy(filepath.Join(spec.Dir, name))
			})
		})
	}
}

// useFiles gives a run the problem's input file, and watches its output file.
func (w *Workspace) useFiles(spec *proc.Spec, config problem.Config, input blob.Blob) {
	if config.Output != "" {
		spec.OutputFile = filepath.Join(spec.Dir, string(config.Output))
	}
	if config.Input != "" {
		w.try(func() error { return input.Copy(filepath.Join(spec.Dir, string(config.Input))) })
	}
}

// run runs a process, and returns its standard output.
func (w *Workspace) run(ctx context.Context, spec proc.Spec) (run measured.Run, output blob.Blob, err error) {
	if w.err != nil {
		spec.Stdin.Close()
		return run, output, w.err
	}
	output, err = blob.Collect(w.scratch.Dir, func(to io.Writer) (err error) {
		spec.Stdout = to
		run, err = proc.Run(ctx, spec)
		return err
	})
	if err == nil && proc.OutputHasCRLF {
		output, err = textfile.WithoutReturns(output, w.scratch.Dir)
	}
	return run, output, err
}

// written returns a file that a run wrote, or else os.ErrNotExist.
func (w *Workspace) written(path string) (blob.Blob, error) {
	// A program that met a full disk may not have said so.
	if err := blob.Text("room").Copy(filepath.Join(w.dir, "room")); err != nil {
		return blob.Blob{}, err
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return blob.Blob{}, os.ErrNotExist
	}
	output, err := blob.Snapshot(path, w.scratch.Dir)
	if err == nil && proc.OutputHasCRLF {
		return textfile.WithoutReturns(output, w.scratch.Dir)
	}
	return output, err
}
