// Package pack turns the commonest output, text with changes of colour in it,
// straight into the cells of a packed line.
//
// This file says what is done, in Go. The kernels do the same with AVX2 and NEON.
package pack

import (
	"unicode/utf8"

	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/parser"
	"boringterminal/internal/vt/scan"
	"boringterminal/internal/vt/sgr"
)

// A Packer works through some output, a line at a time.
type Packer struct {
	Text   []byte
	Pen    *grid.Pen
	Styles *sgr.Cache
	// NothingToErase lets Append skip an ESC [ K that would only blank the
	// rest of the row. grep and GCC send one after each change of colour.
	NothingToErase bool

	Taken   int // how much of Text is dealt with; the caller may add to it
	Printed int // where the last character ended

	allowed kind // what may come next
	job     job
}

// Append adds what it can to b, up to column end. It takes characters that are
// each a cell, one mark straight after each, and the changes to Pen that Styles
// can apply. The link in force in b must be Pen's, and a first character beyond
// ASCII must not be one that joins what b holds already.
func (p *Packer) Append(b *grid.Builder, end int) {
	p.allowed = cell
	if !hasKernel || !p.appendByKernel(b, end) {
		p.appendPortable(b, end)
	}
}

func (p *Packer) appendPortable(b *grid.Builder, end int) {
	for p.Taken < len(p.Text) {
		if l := parser.Ahead(p.Text, p.Taken); l != nil {
			n := p.Styles.Apply(l, &p.Pen.Style)
			if l[2] == 'K' && p.NothingToErase && p.Pen.Bg == 0 && b.Cols() < end {
				n = 3
			} else if n == 0 {
				return
			}
			p.Taken, p.allowed = p.Taken+n, cell
			continue
		}
		rest, room := p.Text[p.Taken:], end-b.Cols()
		char, size := utf8.DecodeRune(rest)
		k := kindOf(char)
		switch {
		case k&p.allowed == 0 || k.width() > room:
			return
		case scan.IsPrintable(rest[0]):
			size = b.AddASCII(rest, room, &p.Pen.Style)
		case size == 1: // bad UTF-8
			return
		case k.width() > 0:
			b.Add(char, k.width(), p.Pen)
		default:
			b.Join(char)
		}
		p.Taken += size
		p.Printed, p.allowed = p.Taken, k.allows()
	}
}
