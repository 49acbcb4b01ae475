package uni

// A class is a Grapheme_Cluster_Break value, subdivided where the rules also
// look at Extended_Pictographic or Indic_Conjunct_Break.
type class uint8

const (
	cr class = iota
	lf
	control
	extend
	conjunctExtend
	linker
	zwj
	regional
	prepend
	spacingMark
	hangulL
	hangulV
	hangulT
)

// No two of these ever join, and nearly all text is made of them.
const (
	other class = 16 + iota
	hangulLV
	hangulLVT
	pictographic
	consonant
)

// A State is what the rules of UAX #29 need to remember about the cluster so
// far. The zero value is the start of the text.
type State uint8

const (
	atStart State = iota // also after a control: nothing joins
	afterOther
	afterCR
	afterPrepend
	afterL
	afterV
	afterT
	afterOneRegional
	inPictograph
	afterPictographZWJ
	inConsonant
	afterLinker
)

const joinBit = 0x80

// transitions holds step's answer for every state and class.
var transitions = func() (table [16][32]uint8) {
	for s := range table {
		for c := range table[s] {
			next, joins := step(State(s), class(c))
			table[s][c] = uint8(next)
			if joins {
				table[s][c] |= joinBit
			}
		}
	}
	return table
}()

// Next takes one more code point and reports whether it joins the cluster.
func (s State) Next(p Props) (next State, joins bool) {
	t := transitions[s&15][p&31]
	return State(t &^ joinBit), t >= joinBit
}

func step(s State, c class) (next State, joins bool) {
	switch {
	case s == inPictograph && c == zwj:
		next = afterPictographZWJ
	case s == inPictograph && (c == extend || c == conjunctExtend || c == linker):
		next = inPictograph
	case (s == inConsonant || s == afterLinker) && c == linker:
		next = afterLinker
	case (s == inConsonant || s == afterLinker) && (c == conjunctExtend || c == zwj):
		next = s
	case s == afterOneRegional && c == regional:
		next = afterOther
	default:
		next = stateAfter(c)
	}
	return next, continues(s, c)
}

func stateAfter(c class) State {
	switch c {
	case lf, control:
		return atStart
	case cr:
		return afterCR
	case prepend:
		return afterPrepend
	case hangulL:
		return afterL
	case hangulV, hangulLV:
		return afterV
	case hangulT, hangulLVT:
		return afterT
	case regional:
		return afterOneRegional
	case pictographic:
		return inPictograph
	case consonant:
		return inConsonant
	}
	return afterOther
}

// continues applies the numbered rules of UAX #29 in order.
func continues(s State, c class) bool {
	switch {
	case s == afterCR: // GB3, GB4
		return c == lf
	case s == atStart, c == cr, c == lf, c == control: // GB4, GB5
		return false
	case extend <= c && c <= zwj, c == spacingMark, s == afterPrepend: // GB9, GB9a, GB9b
		return true
	}
	switch s {
	case afterL: // GB6
		return c == hangulL || c == hangulV || c == hangulLV || c == hangulLVT
	case afterV: // GB7
		return c == hangulV || c == hangulT
	case afterT: // GB8
		return c == hangulT
	case afterLinker: // GB9c
		return c == consonant
	case afterPictographZWJ: // GB11
		return c == pictographic
	case afterOneRegional: // GB12, GB13
		return c == regional
	}
	return false
}
