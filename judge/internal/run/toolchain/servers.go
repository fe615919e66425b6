package toolchain

import (
	_ "embed"

	"example.com/judgekit/judge/internal/model/lang"
)

// A Server is a worker for a program that needs no rewriting.
type Server struct {
	Language        lang.ID // of the server itself; "" is the program's
	Kind            ServerKind
	Text            []byte
	Flags, RunFlags []string
	// ProgramFlags, if set, give a build of the program that it runs more quickly.
	ProgramFlags []string
}

// A ServerKind says how each case gets a fresh program.
type ServerKind int

const (
	// Preloaded is a library that is loaded into the program. It stops before the initialisers, and forks there.
	Preloaded ServerKind = iota
	// Script forks too. Its first argument is the program's script.
	Script
	// Loading loads the program's classes again. Its arguments are their path and the main one.
	Loading
)

var (
	//go:embed forkserver/server.c
	nativeServer []byte
	//go:embed forkserver/server.py
	pythonServer []byte

	nativeForks = &Server{Text: nativeServer, Flags: []string{"-O2", "-shared", "-fPIC"}}
	rustForks   = &Server{Language: lang.C, Text: nativeServer, Flags: nativeForks.Flags}
	pythonForks = &Server{Kind: Script, Text: pythonServer}
)
