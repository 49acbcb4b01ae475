package pane

import (
	"strings"

	"boringterminal/internal/link"
	"boringterminal/internal/vt/grid"
)

// A rowBreak is where a program that wraps its own text may have cut a word in two:
//
//	│ See https://example.com/a/lo │   stop is the column after "lo"
//	│ ng/path for more.            │   resume is the column of "ng"
type rowBreak struct{ stop, resume int }

// maxBorder is the room that a box's right side takes: a line, with a space on either side.
const maxBorder = 3

// breakBetween reports whether the last word of a row may go on in the next. It must reach the
// right edge, and the next row must start no further right than it does, with no URL of its own.
func breakBetween(above, below grid.Line, cols int) (rowBreak, bool) {
	var wordStart, stop int
	bordered := false
	for r := above.Reader(); r.Next(); {
		switch {
		case isBorder(r.Rune):
			bordered = true
		case r.Rune > ' ':
			if r.Col != stop {
				wordStart = r.Col
			}
			stop, bordered = r.Col+r.Width, false
		}
	}
	if stop < cols && (!bordered || stop < cols-maxBorder) {
		return rowBreak{}, false
	}

	resume := -1
	var text strings.Builder
	for r := below.Reader(); r.Next(); {
		if r.Rune > ' ' && !isBorder(r.Rune) {
			if resume < 0 {
				resume = r.Col
			}
			text.Write(r.Text())
		} else if resume >= 0 {
			break
		}
	}
	_, ownURL := link.FindURL(text.String(), 0)
	return rowBreak{stop, resume}, resume >= 0 && resume <= wordStart && !ownURL
}

func isBorder(r rune) bool { return r == '│' || r == '┃' || r == '║' }
