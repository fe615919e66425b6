package toolarge

import (
	"fmt"
	"go/types"

	"golang.org/x/tools/go/analysis"
)

// Limits are the judge's, in bytes. Zero is none.
type Limits struct {
	Judge          string
	RefusesGo      bool
	Memory, Source int64
	// Pasted is the size of the source as it will be pasted.
	Pasted int64
}

// New returns the analyzer for a judge. A diagnostic's category is its severity.
func New(limits Limits) *analysis.Analyzer {
	return &analysis.Analyzer{Name: "toolarge", Doc: "does not fit the judge",
		Run: func(pass *analysis.Pass) (any, error) {
			scope := pass.Pkg.Scope()
			start := pass.Files[0].Package
			if main := scope.Lookup("main"); main != nil {
				start = main.Pos()
			}
			if limits.RefusesGo {
				pass.Report(analysis.Diagnostic{Pos: start, Category: "note",
					Message: limits.Judge + " does not take Go; paste what judge export prints"})
			}
			if limits.Source > 0 && limits.Pasted > limits.Source {
				pass.Reportf(start,
					"the source has %d bytes, and %s will refuse more than %d; remove unused code and tables",
					limits.Pasted, limits.Judge, limits.Source)
			}
			var largest *types.Var
			var most, total int64
			for _, name := range scope.Names() {
				if global, ok := scope.Lookup(name).(*types.Var); ok {
					size := pass.TypesSizes.Sizeof(global.Type())
					if total += size; size > most {
						largest, most = global, size
					}
				}
			}
			if limits.Memory > 0 && total > limits.Memory {
				pass.Report(analysis.Diagnostic{Pos: largest.Pos(), Category: "warning", Message: fmt.Sprintf(
					"global arrays take %d KB (%s takes %d KB), so filling them will pass the limit of %d KB; "+
						"use smaller bounds or element types", total>>10, largest.Name(), most>>10, limits.Memory>>10)})
			}
			return nil, nil
		}}
}
