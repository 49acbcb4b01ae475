package vt

import "boringterminal/internal/vt/parser"

// Colours, cursor positions, and the erasing and moving up that redraw a live
// area are nearly all of the control sequences in a flood. Their usual
// spellings are recognised here, with no list of parameters.

// commonCSI carries out the sequence in l and returns its length, or returns 0
// for any that is left to csi. It changes no mode, charset or link.
func (t *Terminal) commonCSI(l *parser.Lookahead) int {
	w := l.Word(2)
	n, _ := l.Params()
	switch l[2+n] {
	case 'H':
		row, i := parser.ShortNumber(uint32(w))
		w >>= i * 8 & 63
		col, j := parser.ShortNumber(uint32(w >> 8))
		if byte(w) == ';' && i+1+j == n && i|j < 4 {
			t.moveTo(int(row)-1, int(col)-1)
			return n + 3
		}
	case 'K':
		if n == 0 || n == 1 && l[2]-'0' <= 2 {
			t.eraseLine(int(l[2]-'0')*n, false)
			return n + 3
		}
	case 'A':
		if count, size := parser.ShortNumber(uint32(w)); size == n && n < 4 {
			t.moveUp(max(int(count), 1))
			return n + 3
		}
	default:
		if l.MayBeSGR() {
			if size := t.styles.Apply(l, &t.cursor.Pen.Style); size > 0 {
				return size
			}
			t.styles.Learn(l)
		}
	}
	return 0
}
