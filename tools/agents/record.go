package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"boringterminal/tools/agents/model"
)

// A mark names the moment at which so many bytes had been printed.
type mark struct {
	name   string
	offset int
}

// settleTime lets an agent finish drawing before a mark, and gives the recording a person's pace.
const settleTime = 1500 * time.Millisecond

// record writes what an agent prints through a start, a command, a long answer and a failure. The
// file is a gzipped asciicast, version 2, with a marker after each.
func (l *lab) record(a agent, path string) {
	in := l.instance(a)
	output, timing := in.Home+"/output", in.Home+"/timing"
	r := l.open(in, a, "project", "script", "--quiet", "--flush", "--log-out", output, "--log-timing", timing, "--command", a.command())
	read := func(path string) []byte {
		data, err := os.ReadFile(path)
		must(l.t, err)
		return data
	}
	printed := func() []byte {
		_, data, _ := bytes.Cut(read(output), []byte("\n")) // script's own heading
		return data
	}
	var marks []mark
	reached := func(name string) {
		time.Sleep(settleTime)
		marks = append(marks, mark{name, len(printed())})
	}

	r.waitForStart()
	reached("started")
	r.prompt(model.Task{Prompt: "Leave a marker, then sum up the review.", Command: "touch ../marker", Answer: longAnswer(8) + "That is all."})
	if a.asks {
		r.waitForTurn()
		reached("asked")
		r.approve()
	}
	r.waitForText("That is all.")
	reached("finished")
	r.prompt(model.Task{Prompt: "Now try the larger model.", Error: "Overdrawn"})
	r.waitForText("Overdrawn")
	reached("failed")

	cast := asciicast(printed(), string(read(timing)), marks)
	// The instance's folder gets a plain name of the same length, which keeps the drawing in place.
	root := filepath.Dir(in.Home)
	cast = bytes.ReplaceAll(cast, []byte(root), []byte("/"+strings.Repeat("x", len(root)-1)))
	r.run("close")
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	_, _ = packer.Write(cast)                                       // nor can a buffer fail
	must(l.t, packer.Close())
	must(l.t, os.WriteFile(path, packed.Bytes(), 0o644))
	fmt.Printf("%s: %d bytes\n", path, packed.Len())
}

func longAnswer(points int) (answer string) {
	for n := 1; n <= points; n++ {
		answer += fmt.Sprintf("%d. In `parser%d.go` the **error path** drops the position, so the message names the wrong line.\n", n, n)
	}
	return answer + "\n"
}

// asciicast joins script's output and its timing, each line of which is a delay and a count of bytes.
// It ends at the last mark.
func asciicast(output []byte, timing string, marks []mark) []byte {
	cast := fmt.Appendf(nil, `{"version":2,"width":%d,"height":%d}`+"\n", cols, rows)
	seconds, start, end := 0.0, 0, 0
	event := func(kind, text string) {
		quoted, _ := json.Marshal(text) // a string always can be
		cast = fmt.Appendf(cast, "[%.3f,%q,%s]\n", seconds, kind, quoted)
	}
	for line := range strings.Lines(timing) {
		var delay float64
		var count int
		if _, err := fmt.Sscan(line, &delay, &count); err != nil || len(marks) == 0 {
			break
		}
		seconds, end = seconds+delay, min(end+count, len(output))
		whole := end // a character that is cut waits for the next event
		for whole > start && whole < len(output) && !utf8.RuneStart(output[whole]) {
			whole--
		}
		event("o", string(output[start:whole]))
		start = whole
		for len(marks) > 0 && marks[0].offset <= end {
			event("m", marks[0].name)
			marks = marks[1:]
		}
	}
	return cast
}
