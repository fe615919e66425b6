package skeleton

import (
	"maps"
	"slices"
	"testing"
)

func TestALineIsOursOnlyBesideItsNeighbour(t *testing.T) {
	kept := LinesKept([]byte("read(n)\nfor i in n:\n    read(a)\n\nsolve\n"), []byte("# mine\nread(n)\nfor i in n :\n  read(a)\n\nfor i in n:\n    add(a)\n"))
	if got := slices.Sorted(maps.Keys(kept)); !slices.Equal(got, []int{2, 3, 4, 5}) {
		t.Errorf("got %v", got)
	}
}
