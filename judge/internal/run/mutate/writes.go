package mutate

import (
	"regexp"

	"example.com/judgekit/judge/internal/base/lex"
)

// writingWords are the names, in any of the languages, through which a program may change a file or start another.
var writingWords = regexp.MustCompile(`^(?i)(\w*open(at|file|64|_s)?|[ow]*fstream|filebuf|filesystem|creat|` +
	`create(file\w*|temp)?|` +
	`write_?(file|text|bytes)|remove(all|dirs)|unlink\w*|renam\w+|f?truncate|rmdir|mkdir\w*|chmod|system|sub?process|` +
	`exec\w*|eval|\w*spawn\w*|startprocess|syscall|asm|__asm\w*|__import__|importlib|getattr|ctypes|` +
	`shutil|pathlib|fileio|fileinput|tempfile|logging|sqlite3|zipfile|tarfile|save\w*|tofile|dump|to_csv|memmap|` +
	`deletefile\w*)$`)

var javaWriters = regexp.MustCompile(
	`^(Files?|File[OCW]\w+|Print(Writer|Stream)|Formatter|RandomAccessFile|ProcessBuilder|Runtime|Class|invoke)$`)

// WayToWrite returns a name through which a mutant of a text might change a file, or "".
// It errs towards finding one, as nothing else guards the user's files where a process cannot be confined.
func (l *Language) WayToWrite(text string) string {
	all := l.syntax.Scan(text)
	for i, t := range all {
		isMember, owner := all.At(i-1).Is(".", "->"), all.At(i-2)
		switch {
		case t.Is("_Bundled"): // the user's modules are in quotes
			return "modules of your own"
		case l == Java:
			if javaWriters.MatchString(t.Text) && !(all.At(i+1).Is("(") && all.At(i+2).Is("System", "new")) &&
				(all.At(i-1).Is("new") || all.At(i+1).Is(".") || isMember && all.At(i+1).Is("(")) {
				return t.Text
			}
		case t.Is("open") && all.At(i+2).Is("0") && all.At(i+3).Is(")") && l == Python:
		case t.Kind == lex.Name && writingWords.MatchString(t.Text),
			t.Is("remove", "Remove", "replace", "link", "Link") && (!isMember || owner.Is("os")),
			t.Is("os") && all.At(i+1).Is("as"):
			return t.Text
		}
	}
	return ""
}
