package sync

type Once struct{ done bool }

func (o *Once) Do(f func()) {
	if !o.done {
		o.done = true
		f()
	}
}

// With one thread, a lock has nothing to do.
type Mutex struct{}

func (*Mutex) Lock()   {}
func (*Mutex) Unlock() {}

type Pool struct {
	New   func() any
	spare []any
}

func (p *Pool) Put(x any) { p.spare = append(p.spare, x) }

func (p *Pool) Get() (x any) {
	if last := len(p.spare) - 1; last >= 0 {
		x, p.spare = p.spare[last], p.spare[:last]
	} else if p.New != nil {
		x = p.New()
	}
	return x
}
