package hints

import (
	"errors"
	"fmt"
	"image"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/input"
	"boringterminal/internal/kit/kittest"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/view"
	"boringterminal/internal/vt"
	"boringterminal/internal/wire"
)

func show(t *testing.T, output string) *pane.Pane { return showIn(t, image.Pt(40, 12), output) }

func showIn(t testing.TB, size image.Point, output string) *pane.Pane {
	term := vt.New(size.X, size.Y, vt.Options{})
	_, _ = term.Write([]byte(strings.ReplaceAll(output, "\n", "\r\n")))
	p := &pane.Pane{ID: 1}
	cells := image.Rect(10, 10, 10+10*size.X, 10+20*size.Y)
	p.Put(pane.Box{Frame: cells.Inset(-10), Grid: cells, Cell: image.Pt(10, 20)})
	if err := p.Apply(wire.Frame{First: true, Data: view.New(term).Capture(time.Now()).Data}); err != nil {
		t.Fatal(err)
	}
	return p
}

func onDisk(path string) (bool, error) {
	return slices.Contains([]string{"/app/Makefile", "/app/src/main.go", "/app/My Notes.txt", "/app/src/"}, path), nil
}

// targets returns the texts, with a star before those that open.
func targets(p *pane.Pane, s wire.Session, isFile func(string) (bool, error)) string {
	h := New("", nil)
	h.Add(p, &s)
	var texts []string
	for _, t := range h.Find(isFile) {
		texts = append(texts, map[bool]string{true: "*"}[t.Opens]+t.Text)
	}
	return strings.Join(texts, ", ")
}

func TestTargets(t *testing.T) {
	long := "https://example.com/" + strings.Repeat("x", 40)
	for output, want := range map[string]string{
		"see (https://a.io/x_y?q=1), or\n'http://b.io'.":         "*https://a.io/x_y?q=1, *http://b.io",
		"詳細はhttps://a.io/docsを見て":                                "*https://a.io/docs",
		"to " + long + " now":                                    "*" + long,
		"\x1b]8;;https://hidden.io\x1b\\the docs\x1b]8;;\x1b\\.": "*https://hidden.io",
		"src/main.go:7:3: bad\nMakefile  README  ./src":          "*src/main.go:7:3, *Makefile, *./src",
		"saved My Notes.txt.":                                    "*My Notes.txt",
		"deleted old/gone.py and /no/such":                       "old/gone.py, /no/such",
		"commit 9a27f19 (HEAD), 1234567..0xdeadbe01":             "9a27f19, 1234567, 0xdeadbe01",
		"id 123e4567-e89b-12d3-a456-426614174000":                "123e4567-e89b-12d3-a456-426614174000",
		"sha " + strings.Repeat("ab12", 10):                      strings.Repeat("ab12", 10),
		"https://a.io/commit/9a27f19":                            "*https://a.io/commit/9a27f19",
		"and/or 1/2 12/3/2026 defaced e.g. v1.2 / x9a27f19":      "",
	} {
		if got := targets(show(t, output), wire.Session{Cwd: "/app"}, onDisk); got != want {
			t.Errorf("%q has %q, want %q", output, got, want)
		}
	}
}

func TestADiskIsAskedOnlyIfItIsHereAndAnswers(t *testing.T) {
	p, asked := show(t, "Makefile src/main.go https://a.io 9a27f19"), 0
	hung := func(string) (bool, error) { asked++; return false, errors.New("hung") }
	if got := targets(p, wire.Session{Cwd: "/app", CwdHost: "box"}, hung); asked != 0 || got != "*src/main.go, *https://a.io, 9a27f19" {
		t.Errorf("on another machine: %q, after %d questions", got, asked)
	}
	if got := targets(p, wire.Session{Cwd: "/app"}, hung); asked != 1 || got != "src/main.go, *https://a.io, 9a27f19" {
		t.Errorf("on a hung disk: %q, after %d questions", got, asked)
	}
}

func TestTheNewestLinkIsFoundWhenTheQuestionsRunOut(t *testing.T) {
	var output strings.Builder
	for i := range maxQuestions {
		fmt.Fprintf(&output, "w%d%c", i, " \n"[i%30/29])
	}
	p := showIn(t, image.Pt(200, 150), output.String()+"\nMakefile")
	if got := targets(p, wire.Session{Cwd: "/app"}, onDisk); got != "*Makefile" {
		t.Errorf("found %q", got)
	}
}

func TestALineThatFillsTheScreenIsReadOnce(t *testing.T) {
	p := showIn(t, image.Pt(200, 60), strings.Repeat("see https://a.io/x, ", 590))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	found := strings.Count(targets(p, wire.Session{Cwd: "/app"}, onDisk), "*https://a.io/x")
	runtime.ReadMemStats(&after)
	if used := (after.TotalAlloc - before.TotalAlloc) >> 20; found != 590 || used > 100 {
		t.Errorf("found %d links with %d MiB", found, used)
	}
}

func TestEveryLabelChoosesWhatItIsOn(t *testing.T) {
	for _, n := range []int{1, 26, 27, 52} {
		var hashes []string
		for i := range n {
			hashes = append(hashes, fmt.Sprintf("abc%04d", i))
		}
		p, chosen := show(t, strings.Join(hashes, " ")+" "+hashes[n-1]), ""
		h := New("", func(t Target, _ bool) { chosen = t.Text })
		h.Add(p, &wire.Session{})
		h.Label(h.Find(onDisk))
		clear(p.Lines) // as later output would
		if len(h.hints) != n+1 || h.hints[n].label != "a" || h.hints[n-1].label != "a" {
			t.Fatalf("%d hashes and a repeat have the hints %+v", n, h.hints)
		}
		for _, hint := range h.hints {
			c := kittest.Canvas(420, 260)
			h.Key(input.Key{Code: input.KeyBackspace})
			h.Draw(c, p.Frame)
			done := false
			for _, letter := range "7" + hint.label {
				done = h.Key(input.Key{Code: input.Code(letter)})
			}
			if !done || chosen != hint.Text || kittest.Find(c.Scene, hint.label).Empty() {
				t.Fatalf("label %q chooses %q, want %q, in %s", hint.label, chosen, hint.Text, kittest.Text(c.Scene))
			}
		}
	}
}
