package grid

// A Color is the default colour (the zero value), a palette entry or an RGB value.
type Color uint32

const (
	indexedColor Color = 1 << 24
	directColor  Color = 2 << 24
)

// Indexed returns the colour of palette entry i.
func Indexed(i uint8) Color { return indexedColor | Color(i) }

// Direct returns a true colour.
func Direct(r, g, b uint8) Color { return directColor | Color(r)<<16 | Color(g)<<8 | Color(b) }

// Index returns c's palette entry, if it is one.
func (c Color) Index() (uint8, bool) { return uint8(c), c&^0xFFFFFF == indexedColor }

// RGB returns c's value, if it is a true colour.
func (c Color) RGB() (RGB, bool) {
	return RGB{uint8(c >> 16), uint8(c >> 8), uint8(c)}, c&^0xFFFFFF == directColor
}

// Attrs is a set of character attributes, with the underline's style and a tab's width.
type Attrs uint32

// The attributes. The two kinds of protection are not drawn.
const (
	Bold Attrs = 1 << iota
	Faint
	Italic
	Blink
	Inverse
	Invisible
	Strike
	Overline
	Protected // by DECSCA, against selective erasure
	Guarded   // by SPA, against all erasure

	underlineShift       = iota
	underlineMask  Attrs = 7 << underlineShift
)

// An Underline is a style of underline, numbered as in SGR 4:n.
type Underline uint8

// The styles of underline.
const (
	NoUnderline Underline = iota
	SingleUnderline
	DoubleUnderline
	CurlyUnderline
	DottedUnderline
	DashedUnderline
)

// Underline returns the style of underline in a.
func (a Attrs) Underline() Underline { return Underline(a & underlineMask >> underlineShift) }

// WithUnderline returns a with its underline replaced.
func (a Attrs) WithUnderline(u Underline) Attrs {
	return a&^underlineMask | Attrs(u)<<underlineShift&underlineMask
}

// A Style is how a cell looks. The zero value is plain text.
type Style struct {
	Fg, Bg, UnderlineColor Color
	Attrs                  Attrs
}

// same is s == *other, in a form that compiles to no call.
func (s *Style) same(other *Style) bool {
	return s.low()^other.low()|(s.high()^other.high()) == 0
}

// low and high are the halves of a Style, which compile to one load each.
func (s *Style) low() uint64  { return uint64(s.Fg) | uint64(s.Bg)<<32 }
func (s *Style) high() uint64 { return uint64(s.UnderlineColor) | uint64(s.Attrs)<<32 }

func (s *Style) set(low, high uint64) {
	s.Fg, s.Bg, s.UnderlineColor, s.Attrs = Color(low), Color(low>>32), Color(high), Attrs(high>>32)
}

// A StyleChange keeps or replaces each bit of a Style.
type StyleChange struct{ keepLow, keepHigh, setLow, setHigh uint64 }

// NewStyleChange learns what change does by trying it on a style of all ones and one of all zeros.
func NewStyleChange(change func(*Style)) StyleChange {
	const ones = 1<<32 - 1
	keep, set := Style{ones, ones, ones, ones}, Style{}
	change(&keep)
	change(&set)
	return StyleChange{keep.low(), keep.high(), set.low(), set.high()}
}

// KeepStyle changes nothing.
var KeepStyle = StyleChange{keepLow: 1<<64 - 1, keepHigh: 1<<64 - 1}

// Then returns the change that c and next make together.
func (c StyleChange) Then(next StyleChange) StyleChange {
	return StyleChange{
		c.keepLow & next.keepLow, c.keepHigh & next.keepHigh,
		c.setLow&next.keepLow | next.setLow, c.setHigh&next.keepHigh | next.setHigh,
	}
}

// ThenColor is Then for setting the foreground or the background.
func (c StyleChange) ThenColor(background bool, color Color) StyleChange {
	keep, set := uint64(1<<32-1)<<32, uint64(color)
	if background {
		keep, set = ^keep, set<<32
	}
	c.keepLow, c.setLow = c.keepLow&keep, c.setLow&keep|set
	return c
}

// Apply changes s.
func (c *StyleChange) Apply(s *Style) {
	s.set(s.low()&c.keepLow|c.setLow, s.high()&c.keepHigh|c.setHigh)
}

// A Pen is what new cells are written with.
type Pen struct {
	Style
	Link Link
}

// A CursorShape is how the cursor is drawn.
type CursorShape uint8

// The shapes that DECSCUSR selects.
const (
	BlockCursor CursorShape = iota
	UnderlineCursor
	BarCursor
)
