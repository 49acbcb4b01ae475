package vt

import (
	"fmt"
	"math"
	"slices"

	"boringterminal/internal/vt/grid"
)

// A transcript is a version byte and then lines. It keeps what a session showed
// for a session that takes its place, without the dead program's modes.
const transcriptVersion = 1

// AppendTranscript appends the last lines, at most limit, of the history, the
// primary screen and, if it is showing, the alternate one.
func (t *Terminal) AppendTranscript(dst []byte, limit int) []byte {
	lines := t.primary.lines()
	if t.AlternateScreen() {
		lines = append(lines, t.alternate.lines()...)
	}
	lines = lines[max(len(lines)-limit, 0):]
	dst = t.history.AppendLines(append(dst, transcriptVersion), t.Top()-int64(limit-len(lines)))
	for _, line := range lines {
		dst = grid.AppendLine(dst, line)
	}
	return dst
}

// lines returns the rows down to the last that holds text, which runs on into nothing.
func (s *screen) lines() (lines []grid.Line) {
	for _, row := range s.rows[:s.used(-1)] {
		lines = append(lines, row.Line())
	}
	if last := len(lines) - 1; last >= 0 {
		lines[last] = slices.Clone(lines[last])
		lines[last].End()
	}
	return lines
}

// LoadTranscript fills a new terminal with a transcript, wrapped at its own
// width, and leaves the cursor on the next line. On an error t is unchanged.
func (t *Terminal) LoadTranscript(data []byte) error {
	if len(data) == 0 || data[0] != transcriptVersion {
		return fmt.Errorf("the saved scrollback is not of version %d", transcriptVersion)
	}
	h := grid.NewHistory(0, t.history.Limit())
	data = data[1:]
	for len(data) > 0 {
		line, rest, err := grid.CutLine(data)
		if err != nil {
			return fmt.Errorf("the saved scrollback has a %w", err)
		}
		h.Restore(line)
		data = rest
	}
	h.EndLine()
	h.Reflow(t.cols, math.MaxInt64)
	top := max(h.End()-int64(t.rows-1), h.First())
	t.history, t.cursor = h, cursor{Y: int(h.End() - top)}
	t.refill(top, t.cols, t.rows)
	return nil
}
