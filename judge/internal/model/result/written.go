package result

// A Written says what went into a problem folder.
type Written struct {
	Dir, Origin, Solution      string
	Tests                      int
	Wrote, Kept, Unused, Notes []string
	Samples                    []Sample
	NeedsSample                bool
	IsDraft                    bool     // the format is one
	IsSolved                   bool     // the solution was there, and is no skeleton
	Format                     string   // if it was written
	Added                      []string // the lines that problem.toml gained
}

// A Sample is the text of a test.
type Sample struct{ Input, Answer string }

// An Added says where a test went.
type Added struct {
	Dir, Name    string
	Wrote, Notes []string
}
