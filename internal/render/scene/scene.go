// Package scene describes what a window shows, as plain data.
//
// A window builds a whole Scene whenever it wakes, and package render works out
// what changed. Nothing here touches OpenGL or fonts, so the code that lays out
// a sidebar or a dialog can be tested by reading the items that it returns.
//
// All coordinates are device pixels, from the window's top left corner.
package scene

import (
	"image"
	"image/color"

	"boringterminal/internal/vt/grid"
)

// A Scene is one picture of a window. The renderer keeps no reference to it,
// nor to the lines in it, so both may be reused as soon as it has been drawn.
type Scene struct {
	Size       image.Point // of the framebuffer
	Background grid.RGB
	Items      []Item // back to front
}

// Add puts items in front of those that are there.
func (s *Scene) Add(items ...Item) { s.Items = append(s.Items, items...) }

// An Item is a Box, a Label or a *Grid.
type Item interface{ item() }

func (Box) item()   {}
func (Label) item() {}
func (*Grid) item() {}

// A Color has straight (not premultiplied) alpha. The zero Color draws nothing.
type Color = color.NRGBA

// Solid returns c as an opaque Color.
func Solid(c grid.RGB) Color { return Translucent(c, 0xff) }

// Translucent returns c with the given alpha.
func Translucent(c grid.RGB, alpha uint8) Color { return Color{R: c.R, G: c.G, B: c.B, A: alpha} }

// A Box is a rectangle, filled or outlined, with anti-aliased round corners.
// A square whose radius is half its side is a dot, or with a Stroke a ring.
type Box struct {
	Rect   image.Rectangle
	Color  Color
	Radius float32         // of the corners; at most half the shorter side is used
	Stroke float32         // width of an outline inside Rect; 0 fills the box
	Clip   image.Rectangle // the zero Rectangle does not clip
}

// A Label is one line of interface text, centred vertically in Rect and clipped
// to it. Text that is too wide is cut at a cluster and ends in an ellipsis.
type Label struct {
	Rect  image.Rectangle
	Text  string
	Font  Font
	Color Color
	Align Align
	Clip  image.Rectangle // the zero Rectangle does not clip
}

// A Font is one of the few kinds of interface text. They follow the display's
// scale, but not the terminal's font size.
type Font uint8

// Body is 13 points and Small a little less.
const (
	Body Font = iota
	BodyBold
	Small
	SmallBold
)

// Align places a label's text horizontally.
type Align uint8

// The ways to align text that is narrower than its label.
const (
	Left Align = iota
	Center
	Right
)

// A Measurer tells layout code how much room a Label needs. The answer never
// depends on which fallback fonts have been found, so layouts do not shift.
type Measurer interface {
	TextWidth(text string, font Font) int
	LineHeight(font Font) int
}
