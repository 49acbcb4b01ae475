package view

import (
	"unicode"

	"boringterminal/internal/vt"
	"boringterminal/internal/vt/grid"
)

// A Motion moves copy mode's cursor.
type Motion string

// The motions, with vi's keys for them. A line is one as it was printed, across its wraps,
// but Up and Down go by rows. A big word ends only at a space.
const (
	Left              Motion = "left"               // h
	Right             Motion = "right"              // l
	Up                Motion = "up"                 // k
	Down              Motion = "down"               // j
	NextWord          Motion = "next-word"          // w
	PreviousWord      Motion = "previous-word"      // b
	WordEnd           Motion = "word-end"           // e
	NextBigWord       Motion = "next-big-word"      // W
	PreviousBigWord   Motion = "previous-big-word"  // B
	BigWordEnd        Motion = "big-word-end"       // E
	LineStart         Motion = "line-start"         // 0
	FirstText         Motion = "first-text"         // ^
	LineEnd           Motion = "line-end"           // $
	Top               Motion = "top"                // gg
	Bottom            Motion = "bottom"             // G
	ViewTop           Motion = "view-top"           // H
	ViewMiddle        Motion = "view-middle"        // M
	ViewBottom        Motion = "view-bottom"        // L
	PageUp            Motion = "page-up"            // Ctrl-B
	PageDown          Motion = "page-down"          // Ctrl-F
	HalfPageUp        Motion = "half-page-up"       // Ctrl-U
	HalfPageDown      Motion = "half-page-down"     // Ctrl-D
	PreviousParagraph Motion = "previous-paragraph" // {
	NextParagraph     Motion = "next-paragraph"     // }
	PreviousPrompt    Motion = "previous-prompt"
	NextPrompt        Motion = "next-prompt"
	OtherEnd          Motion = "other-end" // o, of the selection
)

// Move returns the command for a motion, made count times or else once.
func Move(motion Motion, count int) Command {
	return Command{Op: CopyMove, Query: string(motion), Count: count}
}

// A kind is what a character is to the motions by words.
type kind uint8

const (
	space kind = iota
	letter
	sign
	secondHalf // of a wide character
)

// A place walks over a terminal's text. A line that is not wrapped ends in one space.
type place struct {
	grid.Pos
	term  *vt.Terminal
	kinds []kind // of its line's columns
}

func (p *place) moveTo(to grid.Pos) {
	p.Pos, p.kinds = to, p.kinds[:0]
	for r := p.term.Line(to.Line).Reader(); r.Next(); {
		k := sign
		if r.Rune == 0 || unicode.IsSpace(r.Rune) {
			k = space
		} else if r.Rune == '_' || unicode.IsLetter(r.Rune) || unicode.IsNumber(r.Rune) {
			k = letter
		}
		p.kinds = append(p.kinds, k, secondHalf)[:r.Col+r.Width]
	}
	if len(p.kinds) == 0 || !p.term.Continues(to.Line) {
		p.kinds = append(p.kinds, space)
	}
}

func (p *place) kind(big bool) kind {
	switch {
	case p.Col >= len(p.kinds):
		return space
	case big && p.kinds[p.Col] == sign:
		return letter
	}
	return p.kinds[p.Col]
}

// step goes to the next character, or by -1 the previous one, and reports whether there is one.
func (p *place) step(by int) bool {
	col := min(p.Col, len(p.kinds)) + by
	if within(col, 0, len(p.kinds)-1) && p.kinds[col] == secondHalf {
		col += by
	}
	switch line := p.Line + int64(by); {
	case within(col, 0, len(p.kinds)-1):
		p.Col = col
	case line < p.term.First() || line >= p.term.End():
		return false
	case by > 0:
		p.moveTo(grid.Pos{Line: line})
	default:
		p.moveTo(grid.Pos{Line: line, Col: vt.MaxCols + 1})
		return p.step(-1)
	}
	return true
}

// skip steps over characters of one kind, and reports whether another came.
func (p *place) skip(k kind, big bool, by int) bool {
	for p.kind(big) == k {
		if !p.step(by) {
			return false
		}
	}
	return true
}

func (p *place) move(motion Motion) {
	t := p.term
	switch motion {
	case Left, Right:
		p.sideways(motion == Right)
	case NextWord, NextBigWord:
		big, from := motion == NextBigWord, p.Pos
		if !p.skip(p.kind(big), big, 1) || !p.skip(space, big, 1) {
			p.moveTo(from)
		}
	case PreviousWord, PreviousBigWord:
		p.toWordEdge(motion == PreviousBigWord, -1)
	case WordEnd, BigWordEnd:
		p.toWordEdge(motion == BigWordEnd, 1)
	case LineStart:
		p.moveTo(grid.Pos{Line: paragraphAround(t, p.Line).from.Line})
	case FirstText:
		p.move(LineStart)
		for p.Col < len(p.kinds)-1 && p.kinds[p.Col] == space {
			p.Col++
		}
	case LineEnd:
		p.moveTo(grid.Pos{Line: paragraphAround(t, p.Line).to.Line})
		for p.Col = len(p.kinds) - 1; p.Col > 0 && (p.kinds[p.Col] == space || p.kinds[p.Col] == secondHalf); {
			p.Col--
		}
	case Top:
		p.moveTo(grid.Pos{Line: t.First()})
	case Bottom:
		p.moveTo(grid.Pos{Line: lastText(t)})
	case PreviousParagraph:
		p.toLine(-1, func(n int64) bool { return isBlank(t, n) && !isBlank(t, n+1) })
	case NextParagraph:
		p.toLine(1, func(n int64) bool { return isBlank(t, n) && !isBlank(t, n-1) })
	case PreviousPrompt:
		p.toLine(-1, func(n int64) bool { return t.Line(n).Flags()&grid.Prompt != 0 })
	case NextPrompt:
		p.toLine(1, func(n int64) bool { return t.Line(n).Flags()&grid.Prompt != 0 })
	}
}

// sideways crosses a wrap, and goes past the text as far as the edge, which a rectangle needs.
func (p *place) sideways(right bool) {
	cols, _ := p.term.Size()
	switch {
	case right && (p.term.Continues(p.Line) || p.Col+1 < len(p.kinds)):
		p.step(1)
	case right:
		p.Col = min(p.Col+1, cols-1)
	case p.Col >= len(p.kinds):
		p.Col--
	case p.Col > 0 || p.term.Continues(p.Line-1):
		p.step(-1)
	}
}

// toWordEdge goes to the nearest end of a word after p, or by -1 the nearest start before it.
func (p *place) toWordEdge(big bool, by int) {
	from := p.Pos
	if !p.step(by) || !p.skip(space, big, by) {
		p.moveTo(from)
	} else if p.skip(p.kind(big), big, by) {
		p.step(-by)
	}
}

// toLine goes to the start of the nearest line that is wanted, or else to that end of the text.
func (p *place) toLine(by int64, wanted func(n int64) bool) {
	n, last := p.Line, max(lastText(p.term), p.Line)
	for p.term.First() <= n+by && n+by <= last {
		n += by
		if wanted(n) {
			break
		}
	}
	p.moveTo(grid.Pos{Line: n})
}

func isBlank(t *vt.Terminal, n int64) bool { return t.Line(n).String() == "" }

// lastText returns the last line that is not blank, or else the first.
func lastText(t *vt.Terminal) int64 {
	last := t.End() - 1
	for last > t.First() && isBlank(t, last) {
		last--
	}
	return last
}
