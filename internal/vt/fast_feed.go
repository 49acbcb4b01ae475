package vt

import (
	"boringterminal/internal/vt/parser"
	"boringterminal/internal/vt/scan"
)

// feedCommon is the fast path. It takes runs of text, line ends and whole
// control sequences, and returns how much of p was made of those. Anything
// else, or anything cut short, is left to the parser's state machine, which
// could do the whole job alone, slowly.
func (t *Terminal) feedCommon(p []byte) (i int) {
	for p = p[:len(p):len(p)]; uint(i) < uint(len(p)); {
		if l := parser.Ahead(p, i); l != nil {
			if n := t.commonCSI(l); n > 0 {
				i += n
				continue
			}
		}
		b, rest, n := p[i], p[i:], 0
		switch {
		case scan.IsPrintable(b):
			n = t.printASCII(rest)
		case b == '\x1b' && len(rest) > 2 && rest[1] == '[':
			n = t.parser.Seq.Scan(rest[2:])
			if n > 0 {
				t.csi(&t.parser.Seq)
				n += 2
			}
		case b == '\x1b' && len(rest) > 2 && rest[1] == '(' && rest[2] == 'B': // terminfo sends it with each reset of the style
			t.cursor.Charsets.designate(0, 'B')
			n = 3
		case b == '\r':
			t.carriageReturn()
			n = 1
			if len(rest) > 1 && rest[1] == '\n' {
				t.index()
				n = 2 + t.printLines(rest[2:])
			}
		case b == '\n':
			t.control('\n')
			n = 1
		case b == '\t':
			for n = 1; n < len(rest) && rest[n] == '\t'; n++ {
			}
			t.tab(n)
		case b >= 0x80:
			n = t.printText(rest)
		}
		if n == 0 {
			break
		}
		i += n
	}
	return i
}
