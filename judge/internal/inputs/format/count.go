package format

// A Count is arithmetic over named whole numbers, read as a format reads it.
type Count struct{ e *expr }

// ParseCount reads an expression that may use the given names, or returns nil.
func ParseCount(maths string, names []string) (count *Count) {
	f, line := new(Format), new(Line)
	for _, name := range names {
		f.newHidden(nil, line).name = name
	}
	catch(func() {
		count = &Count{f.bind(f.parseExpr(line, normalize(maths)), line, func(use *expr) *variable { return f.mustFind(line, use.name)[0] })}
	})
	return count
}

// Value returns the count for some values, if it has one.
func (c *Count) Value(values map[string]int64) (n int64, ok bool) {
	var known []interval
	for _, v := range variablesOf(c.e) {
		value, ok := values[v.name]
		if !ok {
			return 0, false
		}
		known = append(known, make([]interval, v.id+1-len(known))...)
		known[v.id] = point(value)
	}
	result := c.e.eval(known)
	return result.lo, result.isPoint()
}
