// Package recording holds what real coding agents printed, and when, as tools/agents recorded it.
package recording

import (
	"compress/gzip"
	"embed"
	"encoding/json"
	"io"
	"strings"
	"time"
)

//go:embed *.cast.gz
var files embed.FS

// Agents names the recordings.
var Agents = []string{"claude", "codex", "gemini", "opencode", "pi"}

// A Recording goes through a start, a command that needs approval, a long answer and a failure.
type Recording struct {
	Cols, Rows int
	events     []event
}

type event struct {
	at     time.Duration
	marker bool // text names the moment, and was not printed
	text   string
}

// Read reads a gzipped asciicast: a heading, and then a line of [seconds, kind, text] for each event.
func Read(agent string) (r Recording, err error) {
	file, err := files.Open(agent + ".cast.gz")
	if err != nil {
		return r, err
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		return r, err
	}
	decoder := json.NewDecoder(text)
	var heading struct{ Width, Height int }
	err = decoder.Decode(&heading)
	r.Cols, r.Rows = heading.Width, heading.Height
	for err == nil && decoder.More() {
		var seconds float64
		var kind, text string
		err = decoder.Decode(&[]any{&seconds, &kind, &text})
		r.events = append(r.events, event{time.Duration(seconds * float64(time.Second)), kind == "m", text})
	}
	return r, err
}

// Until returns what was printed before a marker: "started", "asked", "finished" or "failed".
func (r Recording) Until(marker string) string {
	var output strings.Builder
	for _, e := range r.events {
		if !e.marker {
			output.WriteString(e.text)
		} else if e.text == marker {
			break
		}
	}
	return output.String()
}

// Play prints the recording at its own pace.
func (r Recording) Play(w io.Writer) error {
	start := time.Now()
	for _, e := range r.events {
		if e.marker {
			continue
		}
		time.Sleep(e.at - time.Since(start))
		if _, err := io.WriteString(w, e.text); err != nil {
			return err
		}
	}
	return nil
}
