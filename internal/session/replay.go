package session

import (
	"io"
	"time"

	"boringterminal/internal/attention"
	"boringterminal/internal/config"
	"boringterminal/internal/osc7501"
	"boringterminal/internal/vt"
)

// A ReplayResult is where a recording leaves a session. Its JSON is what `replay --json` promises.
type ReplayResult struct {
	Title string `json:"title"`
	Cwd   string `json:"cwd"`
	attention.Summary
	Records []osc7501.Record `json:"records"`
	// Screen and History have a string for each row, without its trailing blanks.
	Screen  []string `json:"screen"`
	History []string `json:"history,omitzero"`
	Cursor  Cursor   `json:"cursor"`
	// Replies is what the terminal wrote back, up to maxReplayReplies.
	Replies string `json:"replies"`
	Links   []Link `json:"links"`
}

// A Cursor is a place on the screen, counted from 1.
type Cursor struct {
	Row int `json:"row"`
	Col int `json:"col"`
}

// A Link is an OSC 8 link on the screen, with the text of all its cells.
type Link struct {
	Text string `json:"text"`
	URI  string `json:"uri"`
}

const maxReplayReplies = 4 << 20

// Replay runs recorded output through the code that a live session runs, unfocused.
// It touches no file that the recording names.
func Replay(recording io.Reader, cols, rows int, settings config.Config) (ReplayResult, error) {
	c := newCore(Size{Cols: cols, Rows: rows}.Clamped(), new(SettingsFrom(settings)), noObserver{}, vt.Options{})
	var replies []byte
	for buffer := make([]byte, bufferSize); ; {
		n, err := recording.Read(buffer)
		if more := c.write(buffer[:n]); len(replies)+len(more) <= maxReplayReplies {
			replies = append(replies, more...)
		}
		if err == io.EOF {
			return c.result(replies), nil
		} else if err != nil {
			return ReplayResult{}, err
		}
	}
}

func (c *core) result(replies []byte) ReplayResult {
	t, summary := c.term, c.tracker.Summary()
	var never time.Time // a recording has no times
	summary.Reason.Since, summary.BlockedSince, summary.WorkingSince = never, never, never
	row, col, _, _ := t.Cursor()
	return ReplayResult{
		Title: t.Title(), Cwd: t.Cwd(), Summary: summary, Records: c.tracker.Records(),
		Screen: rowTexts(t, t.Top(), t.End()), History: rowTexts(t, t.First(), t.Top()),
		Cursor: Cursor{row + 1, col + 1}, Replies: string(replies), Links: screenLinks(t),
	}
}

func rowTexts(t *vt.Terminal, from, to int64) []string {
	texts := make([]string, 0, to-from)
	for n := from; n < to; n++ {
		texts = append(texts, t.Line(n).String())
	}
	return texts
}

func screenLinks(t *vt.Terminal) []Link {
	links, texts, index := []Link{}, [][]byte{}, map[string]int{}
	for n := t.Top(); n < t.End(); n++ {
		for cell := t.Line(n).Reader(); cell.Next(); {
			if len(cell.Link) == 0 {
				continue
			}
			i, seen := index[string(cell.Link)]
			if !seen {
				i, index[string(cell.Link)] = len(links), len(links)
				links, texts = append(links, Link{URI: cell.Link.URI()}), append(texts, nil)
			}
			texts[i] = append(texts[i], cell.Text()...)
			if cell.Rune == 0 {
				texts[i] = append(texts[i], ' ')
			}
		}
	}
	for i := range links {
		links[i].Text = string(texts[i])
	}
	return links
}
