package vt

import (
	"fmt"
	"math"

	"boringterminal/internal/vt/grid"
)

// A transcript is a version byte and then lines. It keeps what a session showed
// for a session that takes its place, without the dead program's modes.
const transcriptVersion = 1

// AppendTranscript appends the last lines, at most limit, of the history and the primary screen.
func (t *Terminal) AppendTranscript(dst []byte, limit int) []byte {
	rows := t.primary.rows[:t.primary.used(-1)]
	rows = rows[max(len(rows)-limit, 0):]
	dst = t.history.AppendLines(append(dst, transcriptVersion), t.Top()-int64(limit-len(rows)))
	for _, row := range rows {
		dst = grid.AppendLine(dst, row.Line())
	}
	return dst
}

// LoadTranscript fills a new terminal with a transcript, wrapped at its own
// width, and leaves the cursor on the next line. On an error t is unchanged.
func (t *Terminal) LoadTranscript(data []byte) error {
	if len(data) == 0 || data[0] != transcriptVersion {
		return fmt.Errorf("the saved scrollback is not of version %d", transcriptVersion)
	}
	h := grid.NewHistory(0, t.history.Limit())
	for data = data[1:]; len(data) > 0; {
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
