package view

import (
	"bytes"

	"boringterminal/internal/vt/grid"
)

// An edit makes a row's new line out of its old one. It is a series of steps, each of
// three numbers and some bytes: pass over so many of the old bytes, keep so many, add so many.
//
//	old   "$ ech   main"
//	new   "$ echo  main"      pass 0, keep 5, add "o"; pass 1, keep 6, add ""
//
// It goes through the old line once, so a line grows by no more than the edit's size.

const (
	minRun     = 4  // keeping fewer bytes costs as much as adding them
	sampleSize = 16 // of what is looked for between two changes
	maxSplits  = 3  // deep, which bounds the time for a line
)

// A run is bytes that two lines share: where they start in each, and how many.
type run struct{ from, to, size int }

func appendEdit(dst []byte, old, line grid.Line) []byte {
	var space [2 << maxSplits]run
	runs := appendRuns(space[:0], body(old), body(line), run{from: grid.HeaderSize, to: grid.HeaderSize}, maxSplits)
	var kept run
	passed := 0
	for _, next := range append(runs, run{to: len(line)}) {
		added := line[kept.to+kept.size : next.to]
		dst = append(appendNumbers(dst, kept.from-passed, kept.size, len(added)), added...)
		passed, kept = kept.from+kept.size, next
	}
	return dst
}

// body leaves out the header, which holds the line's width and so changes with most edits.
func body(line grid.Line) []byte { return line[min(len(line), grid.HeaderSize):] }

// appendRuns appends, in order, runs that old and text share. They start at the offsets in at.
func appendRuns(runs []run, old, text []byte, at run, splits int) []run {
	head := sharedPrefix(old, text)
	old, text = old[head:], text[head:]
	tail := sharedSuffix(old, text)
	old, text = old[:len(old)-tail], text[:len(text)-tail]

	runs = appendRun(runs, run{at.from, at.to, head})
	at = run{from: at.from + head, to: at.to + head}
	if middle := len(text) / 2; splits > 0 && middle >= sampleSize {
		if i := bytes.Index(old, text[middle:][:sampleSize]); i >= 0 {
			runs = appendRuns(runs, old[:i], text[:middle], at, splits-1)
			runs = appendRuns(runs, old[i:], text[middle:], run{from: at.from + i, to: at.to + middle}, splits-1)
		}
	}
	return appendRun(runs, run{at.from + len(old), at.to + len(text), tail})
}

func appendRun(runs []run, r run) []run {
	if r.size < minRun {
		return runs
	}
	return append(runs, r)
}

func sharedPrefix(a, b []byte) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

func sharedSuffix(a, b []byte) (n int) {
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}

// applyEdit returns new bytes, which are not yet known to be a Line.
func applyEdit(old, edit []byte) (line []byte, ok bool) {
	line = make([]byte, 0, len(old)+len(edit))
	for len(edit) > 0 {
		var passed, kept, added int
		edit, ok = cutNumbers(edit, &passed, &kept, &added)
		if !ok || passed+kept > len(old) || added > len(edit) {
			return nil, false
		}
		line = append(append(line, old[passed:][:kept]...), edit[:added]...)
		old, edit = old[passed+kept:], edit[added:]
	}
	return line, true
}
