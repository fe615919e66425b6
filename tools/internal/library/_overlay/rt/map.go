package rt

// A Map chains its entries by index. They never move, so a range survives
// insertions and deletions.
type Map[K comparable, V any] struct {
	entries []entry[K, V]
	buckets []int32 // 1 + the first entry of each chain
	free    int32   // 1 + the first deleted entry
	first   int     // no entry before it is live
	count   int
}

type entry[K comparable, V any] struct {
	key   K
	value V
	next  int32
	live  bool
}

func NewMap[K comparable, V any]() *Map[K, V] { return new(Map[K, V]) }

func (m *Map[K, V]) bucket(key K) *int32 { return &m.buckets[Hash(key)&uint64(len(m.buckets)-1)] }

func (m *Map[K, V]) find(key K) *entry[K, V] {
	if m == nil || m.count == 0 {
		return nil
	}
	for i := *m.bucket(key); i != 0; {
		e := &m.entries[i-1]
		if e.key == key {
			return e
		}
		i = e.next
	}
	return nil
}

func (m *Map[K, V]) Len() int {
	if m == nil {
		return 0
	}
	return m.count
}

func (m *Map[K, V]) Get(key K) (value V) {
	if e := m.find(key); e != nil {
		return e.value
	}
	return value
}

func (m *Map[K, V]) Lookup(key K) (value V, found bool) {
	if e := m.find(key); e != nil {
		return e.value, true
	}
	return value, false
}

func (m *Map[K, V]) Set(key K, value V) { *m.Slot(key) = value }

// Slot returns a key's value, adding it if need be. It lasts until the next insertion.
func (m *Map[K, V]) Slot(key K) *V {
	if e := m.find(key); e != nil {
		return &e.value
	} else if m == nil {
		panic("assignment to entry in nil map")
	}
	i := int(m.free - 1)
	if i >= 0 {
		m.free = m.entries[i].next
	} else {
		if i = len(m.entries); i == cap(m.entries) {
			m.grow()
		}
		m.entries = m.entries[:i+1]
	}
	head := m.bucket(key)
	m.entries[i] = entry[K, V]{key: key, next: *head, live: true}
	*head, m.first = int32(i+1), min(m.first, i)
	m.count++
	return &m.entries[i].value
}

func (m *Map[K, V]) grow() {
	old := m.entries
	m.entries = make([]entry[K, V], len(old), max(2*len(old), 2))
	copy(m.entries, old)
	m.buckets = make([]int32, cap(m.entries))
	for i := range m.entries {
		head := m.bucket(m.entries[i].key)
		m.entries[i].next, *head = *head, int32(i+1)
	}
}

func (m *Map[K, V]) Delete(key K) {
	e := m.find(key)
	if e == nil {
		return
	}
	link := m.bucket(key)
	for &m.entries[*link-1] != e {
		link = &m.entries[*link-1].next
	}
	*link, *e, m.free = e.next, entry[K, V]{next: m.free}, *link // what it held is garbage now
	m.count--
}

func (m *Map[K, V]) Clear() {
	if m != nil {
		*m = Map[K, V]{}
	}
}

// Next returns the first live entry after i, or -1.
func (m *Map[K, V]) Next(i int) int {
	if m == nil {
		return -1
	}
	for i = max(i+1, m.first); i < len(m.entries); i++ {
		if m.entries[i].live {
			return i
		} else if i == m.first {
			m.first++
		}
	}
	return -1
}

func (m *Map[K, V]) Key(i int) K   { return m.entries[i].key }
func (m *Map[K, V]) Value(i int) V { return m.entries[i].value }
