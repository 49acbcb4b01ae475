package link

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxQuestions bounds the paths that one search asks the disk about.
const maxQuestions = 32

// position is how programs say where in a file, straight after its path. The first group that matches is the line.
var position = regexp.MustCompile(`` +
	`:(\d+)(?:[:-]\d+)?` + // main.go:7:3, and the range main.go:7-9
	`|\((\d+)(?:, ?\d+)*\)` + // app.ts(7,3)
	`|#L(\d+)(?:-L?\d+)?` + // as on a code host
	`|["']?[,:]? (?:on )?line (\d+)`) // Python's "job.py", line 7; the shell's run.sh: line 7; Perl's and PHP's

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
	positions := map[int]linePosition{}
	anchor := offset
	for _, at := range position.FindAllStringSubmatchIndex(text, -1) {
		positions[at[0]] = readPosition(text, at)
		if at[0] <= offset && offset < at[1] && at[0] > 0 {
			anchor = at[0] - 1
		}
	}

	questions := 0
	exists := func(path string) bool {
		questions++
		return questions <= maxQuestions && isFile(path)
	}
	for _, c := range candidates(text, anchor, positions) {
		at := positions[c.end]
		m := Match{Start: base + c.start, End: base + max(c.end, at.end)}
		name := strings.ReplaceAll(text[c.start:c.end], `\ `, " ")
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

// A linePosition is a match of position.
type linePosition struct{ line, end int }

func readPosition(text string, at []int) linePosition {
	group := 2 + slices.IndexFunc(at[2:], func(i int) bool { return i >= 0 })
	line, _ := strconv.ParseInt(text[at[group]:at[group+1]], 10, 32) // too large a number gives the largest
	return linePosition{int(line), at[1]}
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
