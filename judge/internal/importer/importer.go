// Package importer reads problems in other tools' formats. It returns a plan
// for a folder, writes nothing there, and runs none of the source's programs.
package importer

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"strings"

	"example.com/judgekit/judge/internal/files/textfile"
	"example.com/judgekit/judge/internal/importer/scaffold"
)

const known = "judge import takes a zip or folder of tests, a Kattis package, or a Competitive Companion JSON file"

// Read recognises a source. What it unpacks goes to scratch.
func Read(ctx context.Context, source, scratch string) (*scaffold.Plan, error) {
	plan, err := read(ctx, source, scratch)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	return plan, nil
}

func read(ctx context.Context, source, scratch string) (*scaffold.Plan, error) {
	info, err := os.Stat(source)
	if errors.Is(err, os.ErrNotExist) {
		return nil, errors.New("no such file or folder; " + known)
	} else if err != nil {
		return nil, err
	}
	if info.IsDir() {
		t, err := readFolder(source)
		if err != nil {
			return nil, err
		}
		return t.plan()
	}
	archive, err := zip.OpenReader(source)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return readOtherFile(source)
	}
	defer archive.Close()
	t, err := readZip(ctx, &archive.Reader, scratch)
	if err != nil {
		return nil, err
	}
	return t.plan()
}

func readOtherFile(source string) (*scaffold.Plan, error) {
	text, err := textfile.Read(source)
	if err == nil && bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		task, err := ParseTask(text)
		if err != nil {
			return nil, err
		}
		return task.Plan(), nil
	}
	if bytes.HasPrefix(text, []byte("PK")) || strings.EqualFold(path.Ext(source), ".zip") {
		return nil, errors.New("the zip is damaged or cut short; download it again")
	}
	return nil, errors.New("not a format that is known; " + known)
}

func (t *tree) plan() (*scaffold.Plan, error) {
	var packages []string
	for _, name := range t.names("") {
		if path.Base(name) == "problem.yaml" {
			packages = append(packages, strings.TrimSuffix(name, "problem.yaml"))
		}
	}
	switch {
	case len(packages) > 1:
		return nil, fmt.Errorf("it holds %d Kattis packages; import one at a time, such as %s", len(packages), packages[0])
	case len(packages) == 1:
		return t.kattis(packages[0])
	}
	return t.plainTests()
}
