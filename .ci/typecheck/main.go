// Typecheck type-checks every package and its tests for other systems. It works
// from source, which takes seconds where compiling for each takes a minute.
package main

import (
	"log"
	"os"

	"golang.org/x/tools/go/packages"
)

func main() {
	for _, system := range os.Args[1:] {
		config := &packages.Config{Mode: packages.LoadAllSyntax, Tests: true, Env: append(os.Environ(), "GOOS="+system, "CGO_ENABLED=0")}
		loaded, err := packages.Load(config, "./...")
		if err != nil {
			log.Fatal(err)
		}
		if len(loaded) == 0 || packages.PrintErrors(loaded) > 0 {
			log.Fatalf("the source does not type-check for %s", system)
		}
	}
}
