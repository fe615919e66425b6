package statement

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// powers maps each flattened number that was read as a power, such as "10^5", to
// whether the number as it stood, 105, is plausible too.
type powers map[string]bool

func (p powers) describe() string {
	var read []string
	for _, power := range slices.Sorted(maps.Keys(p)) {
		read = append(read, strings.Replace(power, "^", "", 1)+" is read as "+power)
	}
	return strings.Join(read, ", ")
}

var (
	flatPower = regexp.MustCompile(`(\* ?|\b)(?:(10)(-\d\d?|[2-9]|1[0-8]|10{2,6})|(2)(1[5-9]|2[0-4]|3[0-2]|6[0-4]))\b([ ,]\d{3}|\.\d)?`)
	// The powers of ten that bounds commonly are. Any other could well be the number as it stands.
	commonPower = regexp.MustCompile(`^10\^([3-9]|1[2-8]|-\d+)$`)
	hasBound    = regexp.MustCompile(`(?i)[<>]|exceed|at most|between|up to|error|erreur|entre|dépasse|au plus`)

	flatSeries = regexp.MustCompile(`\b(\pL)([012])(?:,\d)?(?:[ ,<=>]*(\pL)[123](?:,\d)?)*[ ,<=>]*\.\.\.[ ,<=>]*(\pL)(\d?\pL(?:,\pL)?(?:[-+]\d)?|\d+)`)
	flatBound  = regexp.MustCompile(`(?:[<>=,|] ?)\b(\pL)[ij]\b ?[<>=!,|)]|\b(\pL)[ij] ?[<>!=]`)
	flatScript = regexp.MustCompile(`\b(\pL)(i,j|[ij]{1,2}(?:[-+]1)?|\d(?:,[\d\p{Lu}])?|\p{Lu}(?:,[\d\p{Lu}]|-1)?)\b`)
)

// unflatten restores the powers and subscripts that copying from a browser
// loses, as in "1≤ai≤2⋅105". A text that has any of its own is left alone.
func unflatten(lines []line) powers {
	var all strings.Builder
	for _, l := range lines {
		if l.block == 0 || !strings.ContainsAny(l.raw, "^_") {
			all.WriteString(l.text + "\n")
		}
	}
	text, read := all.String(), powers{}
	isMarked := slices.ContainsFunc(lines, func(l line) bool { return strings.Contains(l.raw, `\le`) || strings.Contains(l.raw, "_{") })
	if !isMarked && !regexp.MustCompile(`\d\^`).MatchString(text) {
		for i, l := range lines {
			if hasBound.MatchString(l.text) {
				lines[i].text = flatPower.ReplaceAllStringFunc(l.text, read.restore)
			}
		}
	}
	if isMarked || regexp.MustCompile(`\pL_[{\w]`).MatchString(text) {
		return read
	}
	lists := map[string]bool{}
	for _, found := range flatBound.FindAllStringSubmatch(strings.NewReplacer(",", ",,", "=", "==").Replace(text), -1) {
		lists[found[1]+found[2]] = true
	}
	for i, l := range lines {
		lines[i].text = flatSeries.ReplaceAllStringFunc(l.text, func(series string) string {
			found := flatSeries.FindStringSubmatch(series)
			if found[1] != found[4] {
				return series
			}
			lists[found[1]] = true
			head := strings.TrimSuffix(series, found[5])
			return regexp.MustCompile(regexp.QuoteMeta(found[1])+`(\d(?:,\d)?)`).ReplaceAllString(head, found[1]+"_{$1}") + "_{" + found[5] + "}"
		})
	}
	for i, l := range lines {
		// A capital is a subscript only in a line of names, as in "AN BN".
		isNames := !regexp.MustCompile(`\p{Ll}{3}|[<>]`).MatchString(l.text)
		lines[i].text = flatScript.ReplaceAllStringFunc(l.text, func(word string) string {
			found := flatScript.FindStringSubmatch(word)
			if isCapital := found[2] == strings.ToUpper(found[2]) && found[2][0] > '9'; isCapital && !isNames || !lists[found[1]] && !(isNames && found[2][0] <= '9') {
				return word
			}
			lists[found[1]] = true
			return found[1] + "_{" + found[2] + "}"
		})
	}
	return read
}

func (p powers) restore(number string) string {
	found := flatPower.FindStringSubmatch(number)
	if found[6] != "" { // it is the start of a longer number
		return number
	}
	power := found[2] + found[4] + "^" + found[3] + found[5]
	p[power] = p[power] || found[1] == "" && !commonPower.MatchString(power)
	return found[1] + power
}
