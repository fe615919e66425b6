package report

import (
	"bytes"
	"encoding/xml"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/files/safefile"
	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/verdict"
)

// JUnit writes a file with a suite for each problem when the run is over.
type JUnit struct {
	collector
	Path string
}

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitFile struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Seconds string        `xml:"time,attr"`
	Failure *junitMessage `xml:"failure"`
	Error   *junitMessage `xml:"error"`
	Skipped *junitMessage `xml:"skipped"`
}

type junitMessage struct {
	Type    verdict.Verdict `xml:"type,attr"`
	Message string          `xml:"message,attr"`
	Text    string          `xml:",chardata"`
}

func (c *junitCounts) add(test junitCase) {
	c.Tests++
	for count, message := range map[*int]*junitMessage{&c.Failures: test.Failure, &c.Errors: test.Error, &c.Skipped: test.Skipped} {
		if message != nil {
			*count++
		}
	}
}

func (j *JUnit) Close() error {
	var file junitFile
	for _, p := range j.problems {
		suite := junitSuite{Name: Visible(p.Dir), Cases: junitCases(p)}
		for _, test := range suite.Cases {
			suite.add(test)
			file.add(test)
		}
		file.Suites = append(file.Suites, suite)
	}
	text, err := xml.MarshalIndent(file, "", "  ")
	if err != nil {
		return err
	}
	return safefile.Replace(j.Path, bytes.NewBufferString(xml.Header+string(text)+"\n"))
}

func junitCases(p result.Problem) (cases []junitCase) {
	add := func(test result.Test, text string) {
		c := junitCase{Name: Visible(test.Name), Class: Visible(p.Dir), Seconds: strconv.FormatFloat(test.Wall.Seconds(), 'f', 3, 64)}
		switch message := (&junitMessage{test.Verdict, Visible(test.Reason), text}); {
		case test.Verdict == verdict.Error:
			c.Error = message
		case test.Verdict == verdict.Unchecked:
			c.Skipped = message
		case test.Verdict.Against():
			c.Failure = message
		}
		cases = append(cases, c)
	}
	for _, test := range p.Tests {
		add(test, Explanation(result.Problem{Tests: []result.Test{test}}))
	}
	whole := func(name string, v verdict.Verdict) result.Test {
		return result.Test{Name: name, Decision: verdict.Decision{Verdict: v, Reason: Summary(p)}}
	}
	switch {
	case p.Err != nil:
		add(whole("problem", verdict.Error), strings.Join(visibleLines(p.Err.Error()), "\n"))
	case p.Verdict == verdict.CE:
		add(whole("build", verdict.CE), Explanation(p))
	case p.Stress != nil:
		add(whole("stress", p.Verdict), Explanation(p))
	}
	return cases
}
