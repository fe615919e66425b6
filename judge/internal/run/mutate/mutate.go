// Package mutate lists small edits of a program, and writes one program that can run as any of them.
//
// A source is cut into units: statements, conditions and initial values. Each unit becomes a switch
// between its text as written and as each of its edits leaves it. The program's one argument chooses
// an edit, and says how many units it may pass, so that an edit which loops soon ends. With no edit
// chosen, it prints a trace of the units that it reaches, as a traced build does; site 0 counts its steps.
//
// Edits are made on tokens, with no knowledge of types. Those that do not compile are dropped by
// the lines of the compiler's errors.
package mutate

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/tools/instrument"
)

// An Edit is one small change of a source.
type Edit struct {
	Kind Kind
	Line int // in the main file
	// Number and Unit count from 1.
	Number, Unit int

	start, end int
	to         string
}

// Argument makes the program run as an edit, for up to so many steps. The zero Edit changes nothing.
func (e Edit) Argument(steps uint64) string { return fmt.Sprintf("%d,%d,%d", e.Unit, e.Number, steps) }

// A Set is the edits of a source.
type Set struct {
	Edits []Edit

	language *Language
	ownLine  func(int) int
	text     string
	tokens   tokens
	units    []unit
	refused  map[int]bool // the units that stay as they are, by their numbers
	owners   []Edit       // what each line of the last Program holds; only Unit is set outside an edit
}

const (
	// More edits than this are thinned out, as each costs time to compile.
	mostEdits = 1500
	mostUnits = 1<<16 - 1
	// A longer unit is a table, and each of its edits would copy it.
	longestUnit = 400
)

// Find lists the edits of a text. ownLine turns one of its lines into the
// main file's, or into 0 if it is not to be edited.
// units are for a language whose compiler lists them.
func Find(language *Language, text string, units []instrument.Unit, ownLine func(int) int) *Set {
	s := &Set{language: language, ownLine: ownLine, text: text, tokens: tokens(language.syntax.Code(text)),
		refused: map[int]bool{}}
	f := &unitFinder{tokens: s.tokens, text: text}
	for _, u := range units {
		f.found = append(f.found, unit{Unit: u, next: u.End})
	}
	if language.findUnits != nil {
		language.findUnits(f)
	}
	s.units = f.found[:min(len(f.found), mostUnits)]
	e := &editor{tokens: s.tokens, Language: language, text: text, scopes: scopesOf(language, s.tokens)}
	line, counted := 1, 0
	for i, u := range s.units {
		if line, counted = line+strings.Count(text[counted:u.Start], "\n"), u.Start; u.End-u.Start > longestUnit {
			continue
		}
		seen := map[string]bool{text[u.Start:u.End]: true}
		for _, edit := range e.editsOf(u) {
			edit.Unit, edit.Line = i+1, ownLine(line+strings.Count(text[u.Start:edit.start], "\n"))
			if edited := s.edited(edit, u.Start, u.End); edit.Line > 0 && !seen[edited] {
				edit.Number, seen[edited] = len(s.Edits)+1, true
				s.Edits = append(s.Edits, edit)
			}
		}
	}
	s.Edits = Thin(s.Edits, mostEdits)
	return s
}

// Thin keeps up to so many edits, spread over the whole program, and in their order.
func Thin(edits []Edit, most int) []Edit {
	draw := func(e Edit) int {
		n := int(crc32.ChecksumIEEE(fmt.Append(nil, e.Number)) >> 4)
		if e.Kind.Odds() < 100 { // there are many, and few are a fix
			n *= 4
		}
		return n
	}
	kept := slices.SortedFunc(slices.Values(edits), func(a, b Edit) int { return draw(a) - draw(b) })
	kept = kept[:min(len(kept), most)]
	slices.SortFunc(kept, func(a, b Edit) int { return a.Number - b.Number })
	return kept
}

func (s *Set) edited(e Edit, start, end int) string {
	return s.text[start:e.start] + e.to + s.text[e.end:end]
}

// Apply returns the source with one edit made.
func (s *Set) Apply(e Edit) []byte { return []byte(s.edited(e, 0, len(s.text))) }

// Describe returns an edit's lines before and after, each as one line.
func (s *Set) Describe(e Edit) (from, to string) {
	rest, _, _ := strings.Cut(s.text[e.end:], "\n")
	start, end := strings.LastIndexByte(s.text[:e.start], '\n')+1, e.end+len(rest)
	from, to = s.text[start:end], s.edited(e, start, end)
	if e.Kind == Deletion && strings.TrimSpace(to) == e.to {
		to = ""
	}
	return strings.Join(strings.Fields(from), " "), strings.Join(strings.Fields(to), " ")
}

// Program returns the text that holds all the edits.
func (s *Set) Program() []byte {
	var out strings.Builder
	s.owners = []Edit{{}, {}}
	write := func(owner Edit, text string) {
		out.WriteString(text)
		s.owners = append(s.owners, slices.Repeat([]Edit{owner}, strings.Count(text, "\n"))...)
	}
	at, head, tail := s.language.withHelpers(s.text)
	write(Edit{}, s.text[:at]+head)
	edits := s.Edits
	for i, u := range s.units {
		if u.Start < at || s.refused[i+1] {
			continue
		}
		fill := func(template string, e Edit, code string) {
			write(e, strings.NewReplacer("{unit}", strconv.Itoa(e.Unit), "{edit}", strconv.Itoa(e.Number),
				"{type}", u.Type, "{indent}", u.indent, "{code}", code,
				"{written}", s.text[u.Start:u.End]).Replace(template))
		}
		form, own := s.language.switches[u.Kind], Edit{Unit: i + 1}
		write(Edit{}, s.text[at:u.Start])
		s.owners[len(s.owners)-1] = own
		fill(form.start, own, s.text[u.Start:u.End])
		for ; len(edits) > 0 && edits[0].Unit <= own.Unit; edits = edits[1:] {
			if edits[0].Unit == own.Unit {
				fill(form.edit, edits[0], s.edited(edits[0], u.Start, u.End))
			}
		}
		fill(form.end, own, s.text[u.Start:u.End])
		at = u.next
	}
	return []byte(out.String() + s.text[at:] + tail)
}

// Drop takes out the edits on some lines of the last Program. Where there are none, it
// takes out the units there. It reports whether the next Program will differ.
func (s *Set) Drop(lines []int) bool {
	edits, units := map[int]bool{}, map[int]bool{}
	for _, line := range lines {
		if line >= len(s.owners) {
			continue
		} else if owner := s.owners[line]; owner.Number > 0 {
			edits[owner.Number] = true
		} else if owner.Unit > 0 {
			units[owner.Unit] = true
		}
	}
	if len(edits) == 0 {
		for number := range units {
			s.refused[number] = true
		}
	}
	s.Edits = slices.DeleteFunc(s.Edits, func(e Edit) bool { return edits[e.Number] || s.refused[e.Unit] })
	if len(edits)+len(units) == 0 && s.language == Java { // a method has a greatest size
		s.Edits = Thin(s.Edits, len(s.Edits)/2)
		return lines != nil
	}
	return len(edits)+len(units) > 0
}
