package hints

import (
	"cmp"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"boringterminal/internal/link"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// maxQuestions bounds the paths that the disk is asked about for one pane.
const maxQuestions = 4096

var (
	// word is text that may be, or lie in, a link. Package link decides where that really starts and ends.
	word = regexp.MustCompile(`[\pL\pM\pN_~@%+./-]+`)
	// pathLike is a path by its look alone: rooted, or with a folder and an extension.
	pathLike = regexp.MustCompile(`^(?:(?:~|\.\.?)?/[^/]*\pL.*|[^/]+/.*[^/.]\.\pL\w*)$`)
	hash     = regexp.MustCompile(`(?i)\b(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?:0x)?[0-9a-f]{7,128})\b`)
)

// A Target is something on screen that can be opened or copied.
type Target struct {
	Session wire.ID
	// Text is what to copy: a link's target, or else what is shown.
	Text string
	// Opens says that following Spot, as a click would, may open it.
	Opens bool
	// Spot is filled in only for the one chosen, since it holds a copy of its whole line.
	Spot pane.Spot

	in    *pane.Pane
	at    image.Point
	spans []view.Span
}

// A finder gathers the targets of one pane. It waits for the disk.
type finder struct {
	source
	isFile func(path string) (bool, error)

	known map[string]bool
	hung  bool
	taken map[image.Point]bool // the cells of the targets so far
	found []Target
}

// find returns a pane's targets from the top down.
func find(s source, isFile func(string) (bool, error)) []Target {
	f := finder{source: s, isFile: isFile, known: map[string]bool{}, taken: map[image.Point]bool{}}
	lines := logicalLines(s.frozen.Lines)
	for _, l := range slices.Backward(lines) { // if the questions run out, the newest have been asked
		f.findLinks(l)
	}
	for _, l := range lines {
		f.findText(l)
	}
	slices.SortStableFunc(f.found, func(a, b Target) int {
		return cmp.Or(a.spans[0].Row-b.spans[0].Row, a.spans[0].From-b.spans[0].From)
	})
	return f.found
}

func (f *finder) findLinks(l line) {
	for _, c := range l.cells {
		if c.marked && !f.isTaken(c) {
			f.probe(c, f.spotAt(c))
		}
	}
	var first *pane.Spot // reading a line that fills the screen for each of its words would take seconds
	for _, at := range word.FindAllStringIndex(l.text, -1) {
		text := strings.TrimRight(l.text[at[0]:at[1]], ".")
		mark := max(strings.IndexByte(text, '/'), strings.IndexByte(text, '.'))
		c := l.cellAt(at[0] + max(mark, 0))
		// A probe costs many questions, so a word of prose gets one: whether it names a file.
		if text == "" || c.marked || f.isTaken(c) || !f.frozen.Rect(c.Span).Min.In(f.frozen.Grid) || mark < 0 && !f.exists(filepath.Join(f.dir, text)) {
			continue
		}
		if first == nil {
			spot := f.spotAt(c)
			first = &spot
		}
		f.probe(c, first.Along(c.Row, c.From))
	}
}

func (f *finder) isTaken(c cell) bool { return f.taken[image.Pt(c.From, c.Row)] }

func (f *finder) spotAt(c cell) pane.Spot { return f.frozen.SpotAt(f.frozen.Rect(c.Span).Min) }

// probe adds the link that a click on a cell would follow.
func (f *finder) probe(c cell, spot pane.Spot) {
	found := spot.LinkFrom(link.Origin{Dir: f.dir, Home: os.Getenv("HOME")}, f.exists)
	t := Target{Text: found.URI, Opens: true, at: f.frozen.Rect(c.Span).Min, spans: found.Spans}
	if strings.HasPrefix(found.URI, "file:") {
		t.Text = f.shownText(found.Spans)
	}
	f.add(t)
}

// findText adds what is worth copying though nothing here opens it.
func (f *finder) findText(l line) {
	for _, at := range word.FindAllStringIndex(l.text, -1) {
		if text := strings.TrimRight(l.text[at[0]:at[1]], "."); pathLike.MatchString(text) {
			spans := l.spans(at[0], at[0]+len(text))
			f.add(Target{Text: text, Opens: f.far, at: f.frozen.Rect(spans[0]).Min, spans: spans})
		}
	}
	for _, at := range hash.FindAllStringIndex(l.text, -1) {
		if text := l.text[at[0]:at[1]]; strings.ContainsAny(text, "0123456789") {
			f.add(Target{Text: text, spans: l.spans(at[0], at[1])})
		}
	}
}

// add keeps a target that starts in view and overlaps no other.
func (f *finder) add(t Target) {
	var cells []image.Point
	for _, s := range t.spans {
		for col := s.From; col < s.To; col++ {
			cells = append(cells, image.Pt(col, s.Row))
		}
	}
	if len(cells) == 0 || !f.frozen.Rect(t.spans[0]).Overlaps(f.frozen.Grid) || slices.ContainsFunc(cells, func(c image.Point) bool { return f.taken[c] }) {
		return
	}
	for _, c := range cells {
		f.taken[c] = true
	}
	t.Session, t.in = f.frozen.ID, f.frozen
	f.found = append(f.found, t)
}

func (f *finder) shownText(spans []view.Span) string {
	var text []byte
	for _, s := range spans {
		text = f.frozen.Lines[s.Row].AppendText(text, s.From, s.To)
	}
	return string(text)
}

// exists asks nothing more of a disk that has once not answered, and nothing about another machine's files.
func (f *finder) exists(path string) bool {
	is, asked := f.known[path]
	if asked || f.far || f.hung || len(f.known) == maxQuestions {
		return is
	}
	is, err := f.isFile(path)
	f.known[path], f.hung = is, err != nil
	return is
}
