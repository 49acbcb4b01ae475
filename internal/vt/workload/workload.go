// Package workload makes terminal output of the kinds that programs produce,
// for benchmarks and for the profile that guides the compiler.
package workload

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// The size of the screen that the output is meant for.
const Cols, Rows = 120, 40

// A Kind is one kind of output.
type Kind struct {
	Name  string
	Setup string // to send once, first
	piece func(*rand.Rand) string
}

// Kinds lists them all.
var Kinds = []Kind{
	{"log", "", logLine},
	{"short-lines", "", func(r *rand.Rand) string { return fmt.Sprintf("%d\r\n", r.IntN(1000)) }},
	{"coloured", "", colouredLine},
	{"dense-sgr", "\x1b[?1049h", denseScreen},
	{"unicode", "", unicodeLine},
	{"cursor", "\x1b[?1049h", cursorHop},
	{"region", fmt.Sprintf("\x1b[?1049h\x1b[2;%dr\x1b[%[1]dH", Rows-1), logLine},
	{"agent", "", agentFrame},
	{"editor", "\x1b[?1049h", editorRow},
	{"progress", "", progressLine},
	{"indexed", "", indexedLine},
	{"source", "", func(r *rand.Rand) string { return strings.Repeat("\t", r.IntN(4)) + text(r, 1, 70) + "\r\n" }},
}

// Named returns one of the Kinds.
func Named(name string) Kind {
	return Kinds[slices.IndexFunc(Kinds, func(k Kind) bool { return k.Name == name })]
}

// Generate returns at least size bytes, which can be repeated end to end.
func (k Kind) Generate(seed uint64, size int) []byte {
	r := rand.New(rand.NewPCG(seed, 0))
	var out []byte
	for len(out) < size {
		out = append(out, k.piece(r)...)
	}
	return out
}

func pick(r *rand.Rand, from ...string) string { return from[r.IntN(len(from))] }

var words = strings.Fields("GET 200 /api/v2/users took 31ms cache miss for key PASS FAIL main.go:42 retrying in 5s " +
	"level=info msg= compiling linking done [worker-3] -> if err != nil { }")

// text returns between shortest and longest columns of words.
func text(r *rand.Rand, shortest, longest int) string {
	n, s := shortest+r.IntN(longest-shortest), ""
	for len(s) < n {
		s += pick(r, words...) + " "
	}
	return s[:n]
}

func rgb(r *rand.Rand) string {
	return fmt.Sprintf("2;%d;%d;%d", r.IntN(256), r.IntN(256), r.IntN(256))
}

func logLine(r *rand.Rand) string { return text(r, 20, 160) + "\r\n" }

func colouredLine(r *rand.Rand) (s string) {
	for range 5 {
		s += "\x1b[" + pick(r, "1;31", "32", "2", "38;5;141", "4;36", "0") + "m" + text(r, 4, 24) + "\x1b[m"
	}
	return s + "\r\n"
}

// indexedLine gives each character its own colours from the palette, as a picture or a rainbow does.
func indexedLine(r *rand.Rand) (s string) {
	for range 80 {
		s += fmt.Sprintf("\x1b[38;5;%d;48;5;%d;1m%c", r.IntN(256), r.IntN(256), '!'+r.IntN(94))
	}
	return s + "\x1b[m\r\n"
}

func denseScreen(r *rand.Rand) string {
	out := []byte("\x1b[H")
	for range Cols * Rows {
		out = fmt.Appendf(out, "\x1b[38;%s;48;%sm%c", rgb(r), rgb(r), '!'+r.IntN(94))
	}
	return string(out)
}

func unicodeLine(r *rand.Rand) (s string) {
	for range 20 {
		s += pick(r, "設定", "ファイルを", "コンパイル", "오류", "Ошибка", "déjà", "a\u0308", "━━━━━", "✔", "🎉", "👋🏿", "π", " ")
	}
	return s + "\r\n"
}

func cursorHop(r *rand.Rand) string {
	return fmt.Sprintf("\x1b[%d;%dH%c", 1+r.IntN(Rows), 1+r.IntN(Cols), '!'+r.IntN(94))
}

// agentFrame erases a live area, prints one finished line and draws the area again.
func agentFrame(r *rand.Rand) string {
	s := "\x1b[?2026h\x1b]7501;state=working:app=coder:msg=" + base64.StdEncoding.EncodeToString([]byte(text(r, 20, 40))) + "\x1b\\"
	s += strings.Repeat("\x1b[2K\x1b[1A", 11) + "\x1b[2K\x1b[G"
	s += fmt.Sprintf("⏺ \x1b]8;;file:///src/%d.go\x1b\\edit\x1b]8;;\x1b\\ %s\r\n", r.IntN(999), text(r, 40, 80))
	s += "┌" + strings.Repeat("─", 100) + "┐\r\n"
	for range 10 {
		s += "\x1b[2m│\x1b[22m \x1b[38;" + rgb(r) + "m" + text(r, 30, 100) + "\x1b[39m\r\n"
	}
	return s + "\x1b[?2026l"
}

// editorRow overwrites one row of a full-screen program.
func editorRow(r *rand.Rand) string {
	s := fmt.Sprintf("\x1b[%d;1H\x1b[90m%4d │ ", 1+r.IntN(Rows), r.IntN(9999))
	for range 4 {
		s += "\x1b[38;" + rgb(r) + "m" + text(r, 2, 24)
	}
	return s + "\x1b[m\x1b[K"
}

// progressLine redraws a line in place a few times before moving on.
func progressLine(r *rand.Rand) (s string) {
	for i := range 4 {
		s += "\r" + text(r, 20, 50) + " " + strings.Repeat("█", 5*i) + "\x1b[K"
	}
	return s + "\r\n"
}
