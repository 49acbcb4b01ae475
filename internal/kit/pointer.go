package kit

import (
	"image"

	"boringterminal/internal/input"
)

// A Pointer is one mouse event, in device pixels.
type Pointer struct {
	Action input.Action // Press, Release or Motion; a turn of the wheel is a Motion
	Button input.Button
	Mods   input.Mods
	At     image.Point
	// Clicks counts a run of presses in one place: 2 is a double click.
	Clicks int
	// WheelX and WheelY are notches of the wheel, or fractions of one from a
	// trackpad. Positive is toward the left and the top.
	WheelX, WheelY float64
}

// Pressed reports whether p is a press of that button.
func (p Pointer) Pressed(b input.Button) bool { return p.Action == input.Press && p.Button == b }

// Nowhere is the position of a pointer that has left the window.
var Nowhere = image.Pt(-1<<20, -1<<20)

// A Shape is how the pointer is drawn.
type Shape uint8

// The shapes.
const (
	Arrow Shape = iota
	IBeam
	Hand
	ResizeSideways
	ResizeUpright
	Crosshair
)

// ShapeNamed returns the nearest shape to one that a program asks for by its name in CSS.
func ShapeNamed(name string) Shape {
	switch name {
	case "text", "vertical-text":
		return IBeam
	case "pointer", "grab", "grabbing":
		return Hand
	case "crosshair", "cell":
		return Crosshair
	case "ew-resize", "col-resize", "e-resize", "w-resize":
		return ResizeSideways
	case "ns-resize", "row-resize", "n-resize", "s-resize":
		return ResizeUpright
	}
	return Arrow
}
