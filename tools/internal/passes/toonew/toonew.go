// Package toonew finds language features and library calls that the judge's Go
// does not have, and loop variables that behave differently there.
package toonew

import (
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/analysis/passes/stdversion"
	"golang.org/x/tools/go/ast/inspector"

	"example.com/judgekit/tools/internal/load"
)

// New returns the analyzer for a judge with a Go such as "1.13".
func New(judge string) *analysis.Analyzer {
	return &analysis.Analyzer{Name: "toonew", Doc: "newer than the judge's Go",
		Run: func(pass *analysis.Pass) (any, error) {
			checkLanguage(pass, judge)
			checkLibrary(pass, judge)
			if older(judge, "1.22") {
				checkLoopVariables(pass, judge)
			}
			return nil, nil
		}}
}

func older(a, b string) bool { return version.Compare("go"+a, "go"+b) < 0 }

var advice = regexp.MustCompile(` \((-lang was|file declares|file is|module is).*`)

// checkLanguage asks the type checker again, as that version.
func checkLanguage(pass *analysis.Pass, judge string) {
	reported := map[string]bool{}
	config := types.Config{GoVersion: "go" + judge, FakeImportC: true, Error: func(err error) {
		// Once for each feature: generic code would repeat it on every line.
		if fault, ok := err.(types.Error); ok && strings.Contains(fault.Msg, "requires go1") && !reported[fault.Msg] {
			reported[fault.Msg] = true
			pass.Reportf(fault.Pos, "%s, so the site's Go %s will not compile it; write it the older way",
				advice.ReplaceAllString(fault.Msg, ""), judge)
		}
	}, Importer: load.ImporterFunc(func(path string) (*types.Package, error) {
		if i := slices.IndexFunc(pass.Pkg.Imports(), func(p *types.Package) bool { return p.Path() == path }); i >= 0 {
			return pass.Pkg.Imports()[i], nil
		}
		return types.Unsafe, nil
	})}
	config.Check("main", pass.Fset, pass.Files, nil)
}

// checkLibrary runs go vet's stdversion on the files, as if each declared the judge's Go.
func checkLibrary(pass *analysis.Pass, judge string) {
	info := types.Info{Uses: pass.TypesInfo.Uses, FileVersions: map[*ast.File]string{}}
	var files []*ast.File
	for _, file := range pass.Files {
		bare := &ast.File{Name: file.Name, Decls: file.Decls} // a comment could mark it as generated
		files, info.FileVersions[bare] = append(files, bare), "go"+judge
	}
	// It passes over a package that is older than 1.21.
	recent, _ := (&types.Config{GoVersion: "go1.21"}).Check("main", pass.Fset, nil, nil)
	stdversion.Analyzer.Run(&analysis.Pass{
		Pkg: recent, TypesInfo: &info, ResultOf: map[*analysis.Analyzer]any{inspect.Analyzer: inspector.New(files)},
		Report: func(d analysis.Diagnostic) {
			pass.Reportf(d.Pos, "%s, so the site's Go %s will not compile it; write it yourself, or use an older call",
				advice.ReplaceAllString(d.Message, ""), judge)
		},
	})
}

// checkLoopVariables finds a loop variable that is kept for later. Before Go
// 1.22 all rounds share it, so the program compiles and gives other answers.
// It returns each loop variable's loop.
func checkLoopVariables(pass *analysis.Pass, judge string) map[types.Object]ast.Node {
	info, loopVariables := pass.TypesInfo, map[types.Object]ast.Node{}
	declare := func(loop ast.Node, names ...ast.Expr) {
		for _, name := range names {
			if name, ok := name.(*ast.Ident); ok && info.Defs[name] != nil {
				loopVariables[info.Defs[name]] = loop
			}
		}
	}
	keep := func(statement ast.Node, values ...ast.Expr) {
		for _, value := range values {
			if address, ok := value.(*ast.UnaryExpr); ok && address.Op == token.AND {
				if _, isName := address.X.(*ast.Ident); !isName {
					continue
				}
			} else if _, isLiteral := value.(*ast.FuncLit); !isLiteral {
				continue
			}
			for node := range ast.Preorder(value) {
				name, _ := node.(*ast.Ident)
				if loop := loopVariables[info.Uses[name]]; loop != nil && loop.Pos() < statement.Pos() {
					pass.Reportf(name.Pos(), "on the site's Go %s every round of the loop shares %s, "+
						"so this will see its last value; add %[2]s := %[2]s first", judge, name.Name)
					break
				}
			}
		}
	}
	for _, file := range pass.Files {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.RangeStmt:
				declare(node, node.Key, node.Value)
			case *ast.ForStmt:
				if start, ok := node.Init.(*ast.AssignStmt); ok {
					declare(node, start.Lhs...)
				}
			case *ast.DeferStmt:
				keep(node, node.Call.Fun)
			case *ast.GoStmt:
				keep(node, node.Call.Fun)
			case *ast.CallExpr:
				if types.ExprString(node.Fun) == "append" {
					keep(node, node.Args...)
				}
			case *ast.AssignStmt:
				if _, intoElement := node.Lhs[0].(*ast.IndexExpr); intoElement {
					keep(node, node.Rhs...)
				}
			}
		}
	}
	return loopVariables
}

// Library returns the analyzer that finds only library names that are too new.
func Library(judge string) *analysis.Analyzer {
	return &analysis.Analyzer{Name: "toonew", Doc: "newer than the judge's library",
		Run: func(pass *analysis.Pass) (any, error) {
			checkLibrary(pass, judge)
			return nil, nil
		}}
}

// SharedLoops returns the analyzer that finds every loop variable whose sharing
// might show: first those that are surely kept, then any that a closure or a
// pointer can reach.
func SharedLoops(judge string) *analysis.Analyzer {
	return &analysis.Analyzer{Name: "toonew", Doc: "may differ under the judge's Go",
		Run: func(pass *analysis.Pass) (any, error) {
			if !older(judge, "1.22") {
				return nil, nil
			}
			loops := checkLoopVariables(pass, judge)
			for node := range ast.Preorder(pass.Files[0]) {
				if !takesAddresses(pass.TypesInfo, node) {
					continue
				}
				for inner := range ast.Preorder(node) {
					name, _ := inner.(*ast.Ident)
					if loop := loops[pass.TypesInfo.Uses[name]]; loop != nil && loop.Pos() < node.Pos() {
						pass.Reportf(name.Pos(),
							"on the site's Go %s every round of the loop shares %s", judge, name.Name)
					}
				}
			}
			return nil, nil
		}}
}

func takesAddresses(info *types.Info, node ast.Node) bool {
	switch node := node.(type) {
	case *ast.FuncLit:
		return true
	case *ast.UnaryExpr:
		return node.Op == token.AND
	case *ast.SliceExpr:
		_, ofArray := info.TypeOf(node.X).Underlying().(*types.Array)
		return ofArray
	case *ast.SelectorExpr:
		return info.Selections[node] != nil && info.Selections[node].Kind() == types.MethodVal
	}
	return false
}
