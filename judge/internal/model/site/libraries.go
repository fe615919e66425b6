package site

import "example.com/judgekit/judge/internal/model/lang"

func pip(module, name string) lang.Library {
	return lang.Library{Name: module, Install: "run: {tool} -m pip install " + name}
}

func goGet(path string) lang.Library {
	return lang.Library{Name: path,
		Install: "in or above its folder, run: go mod init contest, if there is no go.mod, and then: go get " + path +
			"/..."}
}

func cargo(crate, name string) lang.Library {
	const how = `, and add flags = ["-I", "crates/target/release/deps"] to judgekit.toml`
	return lang.Library{Name: crate,
		Install: "run: cargo new crates && cd crates && cargo add " + name + " && cargo build --release" + how}
}

// atCoderLibraries are the commonest of those that AtCoder has.
var atCoderLibraries = map[lang.ID][]lang.Library{
	lang.CPP: {
		{Name: "atcoder", Install: `clone https://github.com/atcoder/ac-library, and add flags = ["-I", "ac-library"] to judgekit.toml`},
		{Name: "boost", Install: "install Boost (Debian: apt install libboost-dev; macOS: brew install boost)"},
	},
	lang.Python: {
		pip("atcoder", "ac-library-python"), pip("numpy", "numpy"), pip("scipy", "scipy"), pip("networkx", "networkx"),
		pip("sortedcontainers", "sortedcontainers"), pip("sympy", "sympy"),
		pip("more_itertools", "more-itertools"), pip("numba", "numba"),
		pip("gmpy2", "gmpy2"), pip("bitarray", "bitarray"), pip("mpmath", "mpmath"),
	},
	lang.Java: {{Name: "ac_library",
		Install: `save its jar from https://github.com/ocha98/ac-library-java/releases in lib, and add flags = ["-I", "lib"] to judgekit.toml`}},
	lang.Go: {goGet("github.com/emirpasic/gods"), goGet("gonum.org/v1/gonum"),
		goGet("github.com/liyue201/gostl"), goGet("golang.org/x/exp")},
	lang.Rust: {cargo("proconio", "proconio"), cargo("itertools", "itertools"),
		cargo("num", "num"), cargo("ac_library", "ac-library-rs")},
}

// Complete adds to a language's options what the site says of it.
func (s *Site) Complete(language lang.ID, options lang.Options) lang.Options {
	options.SiteLibraries, options.SourceSize, options.IsOnWindows = s.Libraries[language], s.SourceSize, s.IsOnWindows
	if s.IsUnknown() { // with no site named, a library that a large one has is taken to be there
		options.UsualLibraries = atCoderLibraries[language]
	}
	return options
}
