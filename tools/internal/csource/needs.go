package csource

import (
	"slices"
	"strings"
)

// kindOf finds out what a program needs. What only its package's variables allocate is never garbage. Only recursion
// and large values need more than the system's stack.
func (f *File) kindOf() (k kind) {
	all := slices.Concat(f.Own.Functions, f.Library.Functions)
	bodies, isOpen, isDone := map[string]string{}, map[string]bool{}, map[string]bool{}
	for _, function := range all {
		bodies[function.Name] = printed(func(p *printer) { p.statements(function.Body, 0) })
	}
	var reached strings.Builder
	var visit func(name string)
	visit = func(name string) {
		if k.isDeep = k.isDeep || isOpen[name]; !isDone[name] && bodies[name] != "" {
			isOpen[name], isDone[name] = true, true
			reached.WriteString(bodies[name])
			for _, token := range tokens(bodies[name]) {
				visit(token)
			}
			isOpen[name] = false
		}
	}
	for _, function := range f.Own.Functions {
		if function.Name != Start {
			visit(function.Name)
		}
	}
	k.collects = strings.Contains(strings.Join(k.support(reached.String()), ""), "go_alloc")
	visit(Start)
	k.isDeep = k.isDeep || k.collects || f.HasLargeValues || strings.Contains(reached.String(), "GO_CALL")
	return k
}

// tidy drops the statements that only a collector needs, and the braces of a block that ends another.
func (k kind) tidy(list []Stmt) []Stmt {
	list = slices.DeleteFunc(list, func(s Stmt) bool { return s.ForCollector && !k.collects })
	for i := range list {
		s := &list[i]
		if s.Body, s.Else = k.tidy(s.Body), k.tidy(s.Else); s.isBare() && len(s.Body) == 1 && s.Body[0].IsBlock {
			*s = s.Body[0]
		}
	}
	if last := len(list) - 1; last >= 0 && list[last].isBare() {
		return append(list[:last:last], list[last].Body...)
	}
	return list
}

func (s Stmt) isBare() bool { return s.IsBlock && s.Text == "" && s.Comment == "" && s.After == "" }
