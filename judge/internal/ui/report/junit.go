package report

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/safefile"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
)

type junitCounts struct {
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Skipped  int    `xml:"skipped,attr"`
	Seconds  string `xml:"time,attr"`

	elapsed time.Duration
}

type junitFile struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Python *junitProperty `xml:"properties>property"`
	Cases  []junitCase    `xml:"testcase"`
}

type junitProperty struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Seconds string        `xml:"time,attr"`
	Failure *junitMessage `xml:"failure"`
	Error   *junitMessage `xml:"error"`
	Skipped *junitMessage `xml:"skipped"`

	elapsed time.Duration
}

func seconds(d time.Duration) string { return strconv.FormatFloat(d.Seconds(), 'f', 3, 64) }

type junitMessage struct {
	Type    verdict.Verdict `xml:"type,attr"`
	Message string          `xml:"message,attr"`
	Text    string          `xml:",chardata"`
}

func (c *junitCounts) add(test junitCase) {
	c.Tests++
	c.elapsed += test.elapsed
	c.Seconds = seconds(c.elapsed)
	for count, message := range map[*int]*junitMessage{
		&c.Failures: test.Failure, &c.Errors: test.Error, &c.Skipped: test.Skipped,
	} {
		if message != nil {
			*count++
		}
	}
}

// JUnit writes a file with a suite for each problem.
func JUnit(path string, problems []result.Problem) error {
	none := junitCounts{Seconds: seconds(0)}
	file := junitFile{junitCounts: none}
	for _, p := range problems {
		suite := junitSuite{Name: Visible(p.Header.Dir), junitCounts: none, Cases: junitCases(p)}
		if python := p.Judged().Python; python != "" {
			suite.Python = &junitProperty{"python", string(python)}
		}
		for _, test := range suite.Cases {
			suite.add(test)
			file.add(test)
		}
		file.Suites = append(file.Suites, suite)
	}
	if err := MayWriteJUnit(path); err != nil {
		return err
	}
	return safefile.Replace(path, bytes.NewReader(file.text()))
}

func (file junitFile) text() []byte {
	text, _ := xml.MarshalIndent(file, "", "  ") // these types cannot fail
	return []byte(xml.Header + string(text) + "\n")
}

// MayWriteJUnit refuses a path that holds anything but an untouched earlier
// report: one that is written the same again once it has been read.
func MayWriteJUnit(path string) error {
	there, err := blob.File(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && there.Size() == 0 {
		return nil
	}
	if string(there.Range(0, int64(len(xml.Header)))) == xml.Header {
		var file junitFile
		if text := there.All(); xml.Unmarshal(text, &file) == nil && bytes.Equal(file.text(), text) {
			return nil
		}
	}
	return fmt.Errorf(
		"--junit: %s exists, and is not an earlier report of the judge; remove it, or choose another name", path)
}

func junitCases(p result.Problem) (cases []junitCase) {
	add := func(test result.Test, text string) {
		c := junitCase{Name: Visible(test.Name), Class: Visible(p.Header.Dir),
			Seconds: seconds(test.Wall), elapsed: test.Wall.Round(time.Millisecond)}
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
	for _, test := range testsOf(p) {
		add(test, plain(explainTest(test)))
	}
	for _, s := range p.Judged().Suspects {
		suspect := result.Test{Name: strings.TrimSpace("suspect " + string(s.Kind) + " " + s.Where),
			Decision: verdict.Decision{Verdict: verdict.Unchecked, Reason: s.Doubts.String()}}
		if s.Evidence != nil {
			suspect.Name += " on " + s.Name
		}
		if p.Judged().Strict {
			suspect.Verdict = s.Kind.Verdict()
		}
		add(suspect, plain(explainSuspect(s, true)))
	}
	for _, gap := range p.Judged().Gaps {
		add(result.Test{
			Name: "gap " + string(gap.Kind), Decision: verdict.Decision{Verdict: verdict.Unchecked, Reason: gap.Reason},
		},
			stepOf(p, gap))
	}
	whole := result.Test{Decision: verdict.Decision{Verdict: p.Verdict(), Reason: summary(p)}}
	switch {
	case whole.Verdict == verdict.Error:
		whole.Name = "problem"
		add(whole, strings.Join(visibleLines(p.Err.Error()), "\n"))
	case p.CompilerOutput() != "":
		whole.Name = "build"
		add(whole, plain(explanation(p, true)))
	case p.Judged().Stress != nil:
		whole.Name, whole.Wall = "stress", p.Judged().Stress.Elapsed
		add(whole, plain(explanation(p, true)))
	}
	return cases
}
