package graphics

import (
	"strings"
	"testing"

	"boringterminal/internal/vt/grid"
)

// placeholders makes a line in which # is a placeholder and a digit is its diacritic.
func placeholders(text string, fg, underline grid.Color) grid.Line {
	text = strings.NewReplacer("#", string(placeholderRune), "0", "\u0305", "1", "\u030d", "2", "\u030e").Replace(text)
	var b grid.Builder
	b.AddString(text, &grid.Pen{Style: grid.Style{Fg: fg, UnderlineColor: underline}})
	return b.Line(0)
}

func TestPlaceholders(t *testing.T) {
	r := newRig(t)
	line := func(text string) grid.Line { return placeholders(text, grid.Indexed(42), 0) }
	r.expect("", line("#00"))
	r.show(0, 0, "i=42,U=1,c=4,r=2")
	r.expect("")
	r.expect("42:(10,0)-(50,40)", line(" #00#01#02#"), line(" #1###"))
	r.expect("42:(-10,-20)-(30,20)&(0,0)-(20,20)", line("#11#1"))
	r.expect("42:(0,0)-(40,40)&(0,0)-(10,20) 42:(20,0)-(60,40)&(20,0)-(30,20)", line("#x#"))
	r.expect("", line("#20"), placeholders("#00", grid.Indexed(41), 0))

	// A square in a box of 60x20 is centred. The id's top byte is the third diacritic.
	r.show(0, 0, "i=33620483,p=7,U=1,c=6,r=1")
	id := grid.Direct(1, 2, 3)
	r.expect("33620483:(20,0)-(40,20)", placeholders("#002#####", id, grid.Indexed(7)))
	r.expect("", placeholders("#002#####", id, grid.Indexed(8)))

	r.show(9, 9, "i=1,P=42,H=1,V=1")
	r.expect("")
	r.expect("42:(20,20)-(60,60)&(20,20)-(30,40) 1:(30,40)-(31,41)", nil, line("  #"))
}
