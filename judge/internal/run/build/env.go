package build

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/run/cache"
	"example.com/judgekit/judge/internal/run/toolchain"
)

// Whatever shapes a build or a run is in its key, or is kept out of it.
var (
	// compilerSettings are part of a compiler's identity.
	compilerSettings = []string{"CC", "CXX", "CGO_CFLAGS", "CGO_CPPFLAGS",
		"CGO_CXXFLAGS", "CGO_LDFLAGS", "GCC_EXEC_PREFIX", "COMPILER_PATH", "SDKROOT"}
	// searchPaths are too, and reach only builds that may use this machine's headers.
	searchPaths = []string{"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"}
	// siteLike changes the rest. A name with no value is removed.
	siteLike = strings.Fields(`LC_ALL=C.UTF-8 LANG=C.UTF-8 LANGUAGE GOGC GOMEMLIMIT GODEBUG GOTRACEBACK
		GOCOMPILEDEBUG RUSTC_BOOTSTRAP RUST_MIN_STACK
		CLASSPATH JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS JDK_JAVAC_OPTIONS CCC_OVERRIDE_OPTIONS
		FORCE_COLOR CLICOLOR_FORCE PYTHON_COLORS
		PYTHONUTF8=1 PYTHONPATH PYTHONUNBUFFERED PYTHONIOENCODING PYTHONOPTIMIZE PYTHONHASHSEED
		PYTHONINSPECT PYTHONWARNINGS PYTHONDEVMODE PYTHONINTMAXSTRDIGITS`)
)

// RunEnv is every program's environment.
var RunEnv = sync.OnceValue(func() []string {
	return Changed(os.Environ(), slices.Concat(siteLike, toolchain.SanitizerEnv)...)
})

// Env returns the environment for a language's compiler, once that is found to work.
func (b *Builder) Env(ctx context.Context, language *lang.Language) ([]string, error) {
	_, err := b.find(ctx, language)
	return b.env(language, false), err
}

func (b *Builder) env(language *lang.Language, ownHeaders bool) []string {
	changes := append([]string{"TMPDIR=" + b.Scratch.Dir, "GOTMPDIR=" + b.Scratch.Dir}, language.Env...)
	if !ownHeaders {
		changes = append(changes, searchPaths...)
	}
	if os.Getenv("GOCACHE") == "" && !hasGoCache() || os.Getenv("GOCACHE") == "off" {
		changes = append(changes, "GOCACHE="+filepath.Join(b.Cache.Dir, cache.GoBuilds))
	}
	if _, err := os.UserHomeDir(); err != nil {
		changes = append(changes, "GOPATH="+cmp.Or(os.Getenv("GOPATH"), filepath.Join(b.Scratch.Dir, "gopath")))
	}
	return Changed(RunEnv(), changes...)
}

var hasGoCache = sync.OnceValue(func() bool {
	home, _ := os.UserCacheDir()
	return home != "" && cache.Writable(filepath.Join(home, "go-build")) == nil
})

// Changed returns an environment with changes: NAME=VALUE sets, and NAME removes.
func Changed(env []string, changes ...string) []string {
	env = slices.Clone(env)
	for _, change := range changes {
		name, _, sets := strings.Cut(change, "=")
		env = slices.DeleteFunc(env, func(entry string) bool { return strings.HasPrefix(entry, name+"=") })
		if sets {
			env = append(env, change)
		}
	}
	return env
}
