package vt

// charsets are the four 7-bit character sets G0 to G3 and the shifts between
// them. The zero value is ASCII.
type charsets struct {
	Sets   [4]byte // each set's final byte in SCS; 0 is ASCII
	Locked uint8   // the set in use
	Single uint8   // 2 or 3 if the next character comes from that set
}

const (
	decGraphics = '0'
	british     = 'A'
)

// lineDrawing is DEC Special Graphics, from '_' to '~'.
var lineDrawing = []rune(" ◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·")

func (c *charsets) designate(g, final byte) {
	if final != decGraphics && final != british {
		final = 0
	}
	c.Sets[g&3] = final
}

// plain reports whether translate would change nothing.
func (c *charsets) plain() bool { return c.Sets[c.Locked&3]|c.Single == 0 }

func (c *charsets) translate(char rune) rune {
	g := c.Locked
	if c.Single != 0 {
		g, c.Single = c.Single, 0
	}
	switch set := c.Sets[g&3]; {
	case set == decGraphics && '_' <= char && char <= '~':
		return lineDrawing[char-'_']
	case set == british && char == '#':
		return '£'
	}
	return char
}
