package format

// Cases is an input of several independent cases, taken apart.
type Cases struct {
	f     *Format
	input *table
	loop  *block
}

// Cases takes an input apart, or returns nil if it is illegal or not of several cases.
func (f *Format) Cases(input []byte) *Cases {
	loop := f.cases()
	if loop == nil || loop.count.variable == nil {
		return nil
	}
	t, violation := f.read(input)
	if violation != nil || t.columns[loop.slot].tables[0].rows < 2 {
		return nil
	}
	return &Cases{f, t, loop}
}

func (c *Cases) all() *table { return c.input.columns[c.loop.slot].tables[0] }

// Len returns the number of cases.
func (c *Cases) Len() int { return c.all().rows }

// First returns an input of the first n cases.
func (c *Cases) First(n int) []byte { return c.between(0, n) }

// Alone returns an input of one case, counted from 1.
func (c *Cases) Alone(n int) []byte { return c.between(n-1, n) }

func (c *Cases) between(from, to int) []byte {
	t := c.input.clone()
	t.columns[c.loop.count.variable.slot].numbers[0] = int64(to - from)
	t.columns[c.loop.slot].tables[0] = c.all().keeping(func(row int) bool { return from <= row && row < to })
	return t.print(nil, c.f.root)
}

// Text returns the lines of one case, counted from 1.
func (c *Cases) Text(n int) []byte { return c.all().printRow(nil, c.loop.nodes, n-1) }
