package result

// Suggested is what a search for the line to change found.
type Suggested struct {
	Edits []Edit // the best first
	// Tests and RandomCases count what each of them passes.
	Tests, RandomCases int
	// Tried and Untried count the edits that there was time for, and the others.
	Tried, Untried int
	Disagree       bool   // the edits give different answers on some random case
	WhyNot         string // says why there could be no search
}

// An Edit is one small change of the solution: a line as it is, and as it would be. To is "" if the line is deleted.
type Edit struct {
	Line     int
	From, To string
}
