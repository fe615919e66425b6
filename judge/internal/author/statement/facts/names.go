package facts

import (
	"regexp"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/layout"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// A variable is a field of the chosen layout.
type variable struct {
	*layout.Field
	in     *layout.Row // the repeat round it, or nil
	isText bool
	// The statement may speak of it by a noun that stands beside its name, or among the words on its line.
	ownNouns, lineNouns []string
}

func (v *variable) isList() bool      { return v.Count.IsSet() }
func (v *variable) isSeries() bool    { return v.isList() || v.in != nil }
func (v *variable) ref() *syntax.Expr { return syntax.Ref(v.Name) }

// size returns a number itself, or a text's length.
func (v *variable) size() *syntax.Expr {
	if v.isText {
		return syntax.Apply(syntax.Abs, v.ref())
	}
	return v.ref()
}

func (r *Reader) position(name string) int {
	return slices.IndexFunc(r.variables, func(v *variable) bool { return v.Name == name })
}

// resolve returns the variables that a name may mean in a sentence. It tries an exact match first, then looser ones.
func (r *Reader) resolve(name *syntax.Expr, s *page.Sentence) (found []*variable) {
	fixed := page.Fixed(name)
	isAnyElement := fixed == name.Text || len(name.Subscripts) == 1 && len(fixed) == 2 && name.Subscripts[0] > "9"
	for _, matches := range []func(*variable) bool{
		func(v *variable) bool { return page.Joined(v.Stated) == page.Joined(name) },
		func(v *variable) bool { return page.Fixed(v.Stated) == fixed },
		func(v *variable) bool { return page.Fixed(v.Stated) == name.Text && (v.isSeries() || v.isText) },
		func(v *variable) bool { return v.Stated.Text == name.Text && isAnyElement },
		func(v *variable) bool {
			return strings.EqualFold(page.Fixed(v.Stated), fixed) && s.Section != language.Story && !r.isDefined(name) &&
				(s.Section != language.Input || s.HasKind(page.Comparison) || s.Has(language.Total))
		},
	} {
		for _, v := range r.variables {
			switch {
			case v.Stated == nil || !matches(v) ||
				slices.ContainsFunc(found, func(other *variable) bool { return other.Name == v.Name }):
			case len(found) == 0 || v.Sentence < 0 || page.Fixed(found[0].Stated) != page.Fixed(v.Stated) ||
				s.Section != language.Input:
				found = append(found, v)
			case v.Sentence <= s.Index: // a name that is introduced again means the newer from then on
				found[0] = v
			}
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// isDefined reports a name with a meaning of its own, as N has in "let N be the sum of n".
func (r *Reader) isDefined(name *syntax.Expr) bool {
	return slices.ContainsFunc(r.page.Sentences, func(s *page.Sentence) bool {
		return s.Is(0, language.Defines) &&
			slices.ContainsFunc(s.Tokens, func(t page.Token) bool { return t.IsName() && t.Expr.Equal(name) })
	})
}

// namedAt returns the variables that a token names.
func (r *Reader) namedAt(s *page.Sentence, i int) (named []*variable) {
	if t := s.At(i); t.Kind == page.Word && len(t.Text) > 1 && r.position(t.Text) >= 0 {
		return r.resolve(syntax.Ref(t.Text), s)
	}
	if t := s.At(i); t.Kind == page.Word && t.Expr != nil && strings.Contains(t.Text, "-coordinate") {
		return r.resolve(t.Expr, s)
	}
	for _, name := range s.At(i).Names() {
		named = append(named, r.resolve(name, s)...)
	}
	if s.IsArticle(i) {
		return nil
	}
	return named
}

// mentions reports whether a sentence introduces or names a variable.
func (r *Reader) mentions(s *page.Sentence, v *variable) bool {
	for i := range s.Tokens {
		if slices.Contains(r.namedAt(s, i), v) {
			return true
		}
	}
	return v.Sentence == s.Index
}

// isPlace reports a letter that is an index and no value of the input: i, j, k, or a subscript of the sentence.
func (r *Reader) isPlace(e *syntax.Expr, s *page.Sentence) bool {
	if e.Op != syntax.Name || len(e.Text) != 1 || e.Text < "a" || e.Subscripts != nil || r.position(e.Text) >= 0 {
		return false
	}
	return strings.Contains("ijk", e.Text) && r.resolve(e, s) == nil ||
		slices.ContainsFunc(s.Tokens, func(t page.Token) bool {
			return slices.ContainsFunc(t.Names(), func(name *syntax.Expr) bool {
				return slices.Contains(name.Subscripts, e.Text)
			})
		})
}

// A translation is some formulas in the layout's names.
type translation struct {
	// versions has the formulas once for each variable that a name may mean. It is nil if a name is unknown.
	versions [][]*syntax.Expr
	about    []*variable
}

var innerSubscript = regexp.MustCompile(`_(?:\{[^{}]*\}|[\pL\d]+)`)

func (r *Reader) translate(s *page.Sentence, formulas ...*syntax.Expr) (t translation) {
	names := syntax.Find(syntax.Name, formulas...)
	// A subscript is kept only where it tells two elements apart, or is a fixed index.
	keeps := syntax.Find(syntax.Ellipsis, formulas...) != nil || slices.ContainsFunc(names, func(a *syntax.Expr) bool {
		return r.isPlace(a, s) || slices.ContainsFunc(names, func(b *syntax.Expr) bool {
			return a.Text == b.Text && !a.Equal(b) && slices.Equal(r.resolve(a, s), r.resolve(b, s))
		})
	})
	hasCharacter := syntax.Find(syntax.Quote, formulas...) != nil
	for version, versions, isKnown := 0, 1, true; version < versions; version++ {
		rename := func(name *syntax.Expr) *syntax.Expr {
			found := r.resolve(name, s)
			if found == nil || r.isPlace(name, s) {
				e, about := r.otherMeaning(name, s)
				t.about, isKnown = append(t.about, about...), isKnown && e != nil
				return e
			}
			v := found[min(version, len(found)-1)]
			versions, t.about = max(versions, len(found)), append(t.about, v)
			e := v.ref()
			if v.isText && hasCharacter ||
				v.isSeries() && page.Fixed(v.Stated) == name.Text && (keeps || r.isOneElement(name, s)) {
				e.Subscripts = r.subscriptsOf(name, s)
			}
			return e
		}
		var renamed []*syntax.Expr
		for _, e := range formulas {
			renamed = append(renamed, e.Replace(rename))
		}
		if !isKnown {
			return translation{}
		}
		t.versions = append(t.versions, renamed)
	}
	return t
}

// subscriptsOf returns a name's subscripts in the layout's names.
func (r *Reader) subscriptsOf(name *syntax.Expr, s *page.Sentence) (all []string) {
	for _, subscript := range name.Subscripts {
		if found := r.resolve(syntax.SplitName(subscript), s); found != nil && len(subscript) > 1 {
			subscript = found[0].Name
		}
		all = append(all, innerSubscript.ReplaceAllString(subscript, ""))
	}
	return all
}

// isOneElement reports a name such as a_1 or a_n.
func (r *Reader) isOneElement(name *syntax.Expr, s *page.Sentence) bool {
	return len(page.Fixed(name)) == len(name.Text)+1 &&
		(layout.IsNumber(name.Subscripts[0]) || r.position(name.Subscripts[0]) >= 0)
}

// otherMeaning reads a name that is no variable: as a place, a product
// such as HW, or a text's length. Else it returns nil.
func (r *Reader) otherMeaning(name *syntax.Expr, s *page.Sentence) (*syntax.Expr, []*variable) {
	if r.isPlace(name, s) {
		return name, nil
	}
	if len(name.Text) == 2 {
		a, b := r.resolve(syntax.Ref(name.Text[:1]), s), r.resolve(syntax.Ref(name.Text[1:]), s)
		if a != nil && name.Text[1] == 'i' && a[0].isSeries() { // copying has flattened a_i
			return a[0].ref(), a[:1]
		} else if a != nil && b != nil {
			return syntax.Apply(syntax.Multiply, a[0].ref(), b[0].ref()), nil
		}
	}
	for _, v := range r.variables {
		for more := int64(-1); v.isText && v.Length != nil && more <= 1; more++ {
			if v.Length.Plus(more).Is(page.Fixed(name)) {
				return v.size().Plus(more), []*variable{v}
			}
		}
	}
	return nil, nil
}

// isCounter reports a variable that says how long a list is, or how many lines repeat.
func (r *Reader) isCounter(v *variable) bool {
	return slices.ContainsFunc(r.variables, func(other *variable) bool {
		return other.Count.N.Is(v.Name) || other.in != nil && other.in.Count.N.Is(v.Name)
	})
}
