package page

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/language"
)

// Powers lists the numbers that were read as powers, such as "10^5" for 105. Its value says whether the number might
// be meant as it stood.
type Powers map[string]bool

// String says how each was read.
func (p Powers) String() string {
	var read []string
	for _, power := range slices.Sorted(maps.Keys(p)) {
		read = append(read, strings.Replace(power, "^", "", 1)+" is read as "+power)
	}
	return strings.Join(read, ", ")
}

var (
	flatPower = regexp.MustCompile(
		`(\* ?|\b\d\.|\b)(?:(10)(-\d\d?|[2-9]|1[0-8]|10{2,6})|(2)(1[5-9]|2[0-4]|3[0-2]|6[0-4]))\b([ ,]\d{3}|\.\d)?`)
	// The powers of ten that bounds commonly are. Any other could well be the number as it stands.
	commonPower = regexp.MustCompile(`^10\^([3-9]|1[2-8]|-\d+)$`)

	// Only a flattened power is multiplied, or has 7 or 9 added as a modulus has.
	surelyFlat = regexp.MustCompile(`\* ?10(?:[2-9]|1[0-8])\b|\b109 ?\+ ?[79]\b`)

	flatLimit  = regexp.MustCompile(`(<= ?(?:\d ?\* ?)?)10([4-69]|18)( ?\))`)
	flatHalf   = regexp.MustCompile(`(\pL ?\*? ?\(\pL ?[-+] ?1\))2\b`) // as in n(n-1)2
	notNames   = regexp.MustCompile(`\p{Ll}{3}|[<>]`)
	flatSeries = regexp.MustCompile(`\b([A-Za-z])([012])(?:,\d)?(?:[ ,<=>]*([A-Za-z])[123](?:,\d)?)*` +
		`[ ,<=>]*\.\.\.+[ ,<=>]*([A-Za-z])(\d?\pL(?:,\pL)?(?:[-+]\d)?|\d+)`)
	flatBound  = regexp.MustCompile(`(?:[<>=,|] ?)\b([A-Za-z])[ij]\b ?[<>=!,|)]|\b([A-Za-z])[ij] ?[<>!=]`)
	flatPair   = regexp.MustCompile(`\b([A-Za-z])i(?:,| and) ([A-Za-z])i\b`)
	flatScript = regexp.MustCompile(
		`\b([A-Za-z])(i,j|[ij]{1,2}(?:[-+]1)?|\d(?:,[\d\p{Lu}])?|\p{Lu}(?:,[\d\p{Lu}]|-1)?)\b`)
)

// unflatten restores the powers and subscripts that copying from a browser
// loses, as in "1≤ai≤2⋅105". A text in LaTeX is left alone.
func unflatten(lines []line, lang *language.Language) Powers {
	hasBound := lang.Signs[language.Bounding]
	var all strings.Builder // the lines that bound something
	for _, l := range lines {
		if hasBound.Matches(l.text) && (l.block == 0 || !strings.ContainsAny(l.raw, "^_")) {
			all.WriteString(l.text + "\n")
		}
	}
	text, read := all.String(), Powers{}
	isMarked := slices.ContainsFunc(lines, func(l line) bool {
		return strings.Contains(l.raw, `\le`) || strings.Contains(l.raw, "_{")
	})
	hasPowers := regexp.MustCompile(`\d\^`).MatchString(text)
	for i, l := range lines {
		switch {
		case isMarked || !hasBound.Matches(l.text):
		case hasPowers: // someone has put back only some of them
			lines[i].text = replaceEach(flatLimit, l.text, func(found []string) string {
				read["10^"+found[2]] = true
				return found[1] + "10^" + found[2] + found[3]
			})
		default:
			lines[i].text = replaceEach(flatPower, flatHalf.ReplaceAllString(l.text, "$1/2"), read.restore)
		}
	}
	if !isMarked && !regexp.MustCompile(`\pL_[{\w]`).MatchString(text) && restoreSubscripts(lines, text) ||
		surelyFlat.MatchString(text) {
		return read
	}
	// With no other sign of flattening, one such number may well be meant as it stands.
	common := slices.DeleteFunc(slices.Collect(maps.Values(read)), func(isPlausible bool) bool { return isPlausible })
	if len(common) < 2 {
		for power := range read {
			read[power] = true
		}
	}
	return read
}

// restoreSubscripts reports whether it found any. bounding is the text of the lines that bound something.
func restoreSubscripts(lines []line, bounding string) bool {
	lists := map[string]bool{}
	for _, found := range flatBound.FindAllStringSubmatch(
		strings.NewReplacer(",", ",,", "=", "==").Replace(bounding), -1) {
		lists[found[1]+found[2]] = true
	}
	for _, found := range flatPair.FindAllStringSubmatch(bounding, -1) {
		lists[found[1]], lists[found[2]] = true, true
	}
	for i, l := range lines {
		lines[i].text = replaceEach(flatSeries, l.text, func(found []string) string {
			series := found[0]
			if found[1] != found[4] {
				return series
			}
			lists[found[1]] = true
			head := strings.TrimSuffix(series, found[5])
			return regexp.MustCompile(regexp.QuoteMeta(found[1])+`(\d(?:,\d)?)`).ReplaceAllString(head,
				found[1]+"_{$1}") + "_{" +
				found[5] + "}"
		})
	}
	for i, l := range lines {
		// A capital is a subscript only in a line of names, as in "AN BN".
		isNames := !notNames.MatchString(l.text)
		lines[i].text = replaceEach(flatScript, l.text, func(found []string) string {
			isDigit := found[2][0] <= '9'
			isCapital := !isDigit && found[2] == strings.ToUpper(found[2])
			if isCapital && !isNames || !lists[found[1]] && !(isNames && isDigit) {
				return found[0]
			}
			lists[found[1]] = true
			return found[1] + "_{" + found[2] + "}"
		})
	}
	return len(lists) > 0
}

func (p Powers) restore(found []string) string {
	before, power := found[1], found[2]+found[4]+"^"+found[3]+found[5]
	isAfterPoint := strings.HasSuffix(before, ".")
	if found[6] != "" || before == "0." || isAfterPoint && found[2] == "" { // it is a part of a longer number
		return found[0]
	}
	p[power] = p[power] || isAfterPoint || before == "" && !commonPower.MatchString(power)
	return strings.Replace(before, ".", "*", 1) + power
}

var dottedThousands = regexp.MustCompile(`\b[1-9]\d{0,2}(?:\.\d{3})*\.000\b`)

// joinThousands reads 200.000 as a whole number, where no sample has a decimal.
func (d *Page) joinThousands() {
	if slices.ContainsFunc(d.Samples, func(s Sample) bool { return decimal.MatchString(s.Input) }) {
		return
	}
	for i := range d.lines {
		d.lines[i].text = dottedThousands.ReplaceAllStringFunc(d.lines[i].text, strings.NewReplacer(".", "").Replace)
	}
}

var decimal = regexp.MustCompile(`\d\.\d`)

// replaceEach is ReplaceAllStringFunc for a function that needs the submatches.
func replaceEach(pattern *regexp.Regexp, text string, replace func(found []string) string) string {
	all := pattern.FindAllStringSubmatch(text, -1)
	return pattern.ReplaceAllStringFunc(text, func(string) string {
		found := all[0]
		all = all[1:]
		return replace(found)
	})
}
