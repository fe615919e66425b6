package main

import "fmt"

var (
	global int
	cells  = []int{1, 2, 3, 4, 5, 6, 7, 8}
)

func bump() int {
	global++
	cells[0] += 10
	return global
}

func abs(x int) int {
	if x < 0 {
		x = -x
	}
	return x
}

func pair() (int, int) { return global + 1, bump() }

func main() {
	local, pointed := 1, 1
	grow := func() int { local *= 5; return local }
	set := func(p *int) int { *p += 7; return 0 }
	fmt.Println(global*2+bump(), cells[0]-1+bump(), local+1+grow(), pointed*3+set(&pointed))
	fmt.Println(global+bump(), bump()+global, bump()+global*2+bump())
	fmt.Println(pair())
	global = 0
	cells[global+1] = bump()
	cells[bump()] += 100
	cells[global+2] += bump()
	global += bump()
	local -= grow()
	fmt.Println(cells, global, local, []int{global + 1, bump()}, int32(global)+int32(bump()))
	if global+1 > bump() {
		fmt.Println("read last")
	}

	// A call that changes nothing does not stop a check.
	global = 1 << 62
	fmt.Println(global*2 + abs(local)) // want 4611686018427387904 * 2 does not fit in int64
}
