package link

import (
	"regexp"
	"slices"
	"strconv"
)

// positionForms are how programs say where in a file, straight after its path. The first group that matches is the line.
const positionForms = `` +
	`:L?(\d+)(?:[:-]L?\d+)?` + // main.go:7:3, and the range main.go:7-9
	`|\((\d+)(?:, ?\d+)*\)` + // app.ts(7,3)
	`|:\[(\d+),\d+\]` + // Maven's App.java:[7,3]
	`|-(\d+)-` + // grep's lines of context
	`|#L(\d+)(?:C\d+)?(?:-L?\d+(?:C\d+)?)?` + // as on a code host
	`| \(lines? (\d+)(?:-\d+)?\)` + // as agents write
	`|["']?[,:]? (?:on )?lines? (\d+)(?:-\d+)?` // Python's "job.py", line 7; the shell's run.sh: line 7; Perl's and PHP's

// maxPosition is the most bytes that a position takes.
const maxPosition = 32

var (
	anyPosition     = regexp.MustCompile(positionForms)
	leadingPosition = regexp.MustCompile(`^(?:` + positionForms + `)`)
)

// A position names a line, and ends at an offset. The zero value is none.
type position struct{ line, end int }

// positionAt returns the position that starts at an offset.
func positionAt(text string, start int) position {
	text = text[start:min(len(text), start+maxPosition)]
	at := leadingPosition.FindStringSubmatchIndex(text)
	if at == nil {
		return position{}
	}
	group := 2 + slices.IndexFunc(at[2:], func(i int) bool { return i >= 0 })
	line, _ := strconv.ParseInt(text[at[group]:at[group+1]], 10, 32) // too large a number gives the largest
	return position{int(line), start + at[1]}
}

// positionStart returns where the position that covers an offset starts, or -1.
func positionStart(text string, offset int) int {
	base := max(0, offset-maxPosition)
	for _, at := range anyPosition.FindAllStringIndex(text[base:min(len(text), offset+maxPosition)], -1) {
		if base+at[0] <= offset && offset < base+at[1] {
			return base + at[0]
		}
	}
	return -1
}
