package link

import (
	"path/filepath"
	"slices"
	"strings"
)

// maxQuestions bounds the paths that one search asks the disk about.
const maxQuestions = 32

// viewed are the kinds of file that an editor cannot show.
var viewed = []string{
	".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".tiff", ".bmp", ".pdf", ".mp4", ".mov", ".webm", ".mp3", ".wav",
	".docx", ".xlsx", ".pptx", ".zip",
}

// findPath returns the longest path that exists and that, with its position, covers offset.
// Text does not say where a path starts or ends, so the disk decides among the candidates.
func (o Origin) findPath(text string, offset int, isFile func(string) bool) (Match, bool) {
	const reach = 1024 // as long as a path gets on macOS
	base := max(0, offset-reach)
	text, offset = text[base:min(len(text), offset+reach)], offset-base
	anchor := offset
	if start := positionStart(text, offset); start > 0 {
		anchor = start - 1
	}

	questions := 0
	exists := func(path string) bool {
		questions++
		return questions <= maxQuestions && isFile(path)
	}
	for _, c := range candidates(text, anchor) {
		at := c.position
		m := Match{Start: base + c.start, End: base + max(c.end, at.end)}
		name := unescape(text[c.start:c.end])
		path := o.absolute(name)
		switch {
		case !filepath.IsAbs(path) || m.End <= base+offset:
			continue
		case !strings.HasSuffix(name, "/") && exists(path):
			if at.line > 0 || !slices.Contains(viewed, strings.ToLower(filepath.Ext(path))) {
				m.Path, m.Line = path, max(at.line, 1)
			}
		case at.end > 0 || !strings.Contains(name, "/") || !exists(path+"/"): // a word alone, such as "docs", is prose
			continue
		}
		m.URI = fileURI(path)
		return m, true
	}
	return Match{}, false
}

// withPosition makes a file's URL that ends in a position, as in Node's stack traces, a link to that line.
func withPosition(m Match, isFile func(string) bool) Match {
	start := positionStart(m.URI, len(m.URI)-1)
	if start < 0 {
		return m
	}
	if _, path := classify(m.URI[:start], ""); path != "" && isFile(path) {
		m.URI, m.Path, m.Line = fileURI(path), path, max(positionAt(m.URI, start).line, 1)
	}
	return m
}

func (o Origin) absolute(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return filepath.Join(o.Home, rest)
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(o.Dir, path)
}
