package view

import (
	"bytes"
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"

	"boringterminal/internal/vt"
)

const (
	// maxInstructions bounds the work for each character, as "a{1000}b{1000}" is short to type.
	maxInstructions = 2000
	// A paragraph of more than pieceLines is searched in pieces, none of more than twice that.
	pieceLines = 128
)

// A pattern finds a regular expression in paragraphs: lines as they were printed, before they
// wrapped. A match belongs to its paragraph's first line. Empty matches do not count.
type pattern struct {
	regexp  *regexp.Regexp
	counter *counter
	text    []byte
}

// escapes are the parts of an expression whose capitals are not text to be found.
var escapes = regexp.MustCompile(`\\[pPx]\{[^}]*\}|\\[pP].|\\x..|\\.|\(\?P?<\w+>|\(\?[a-zU-]+`)

// newPattern ignores case as a plain search does. Its error is short, and repeats none of expression.
func newPattern(expression string) (*pattern, error) {
	if len(expression) > maxQuery {
		return nil, errTooLarge
	}
	if IgnoresCase(escapes.ReplaceAllString(expression, "")) {
		expression = "(?i)" + expression
	}
	parsed, err := syntax.Parse(expression, syntax.Perl)
	if problem, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, errors.New(problem.Code.String())
	}
	program, err := syntax.Compile(parsed.Simplify())
	if err != nil || len(program.Inst) > maxInstructions {
		return nil, errTooLarge
	}
	compiled, err := regexp.Compile(expression)
	return &pattern{regexp: compiled, counter: newCounter(program)}, err
}

var errTooLarge = errors.New(syntax.ErrLarge.String())

func (p *pattern) clone() finder {
	return &pattern{regexp: p.regexp, counter: newCounter(p.counter.program)}
}

// startsPiece reports whether line n is the first of a paragraph, or of a piece of a long one.
func startsPiece(t *vt.Terminal, n int64) bool {
	if !t.Continues(n - 1) {
		return true
	}
	if n%pieceLines != 0 {
		return false
	}
	for above := n - pieceLines; above < n; above++ {
		if !t.Continues(above) {
			return false
		}
	}
	return true
}

func (p *pattern) reach(t *vt.Terminal, n int64) int64 {
	for !startsPiece(t, n) {
		n--
	}
	return n
}

// read returns the text of the piece that starts at line n, or nil if none does.
func (p *pattern) read(t *vt.Terminal, n int64) []byte {
	if !startsPiece(t, n) {
		return nil
	}
	line := t.Line(n)
	p.text = line.AppendText(p.text[:0], 0, vt.MaxCols)
	for n++; line.Wrapped() && !startsPiece(t, n); n++ {
		line = t.Line(n)
		p.text = line.AppendText(p.text, 0, vt.MaxCols)
	}
	if line.Wrapped() {
		return p.text
	}
	return bytes.TrimRight(p.text, " ")
}

func (p *pattern) count(t *vt.Terminal, n int64) int { return p.counter.count(p.read(t, n)) }

func (p *pattern) spans(t *vt.Terminal, n int64) (spans []span) {
	w := newWalker(t, n)
	for _, match := range p.matches(p.read(t, n)) {
		spans = append(spans, w.span(match[0], match[1]))
	}
	return spans
}

// matches returns the start and end of each that is not empty.
func (p *pattern) matches(text []byte) [][]int {
	return slices.DeleteFunc(p.regexp.FindAllIndex(text, -1), func(match []int) bool { return match[0] == match[1] })
}
