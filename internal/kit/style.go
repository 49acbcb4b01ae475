// Package kit holds what the window's surfaces share: units, panels, text
// wrapping, a text field and scrolling.
package kit

import (
	"image"
	"math"

	"boringterminal/internal/action"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/theme"
	"boringterminal/internal/vt/grid"
)

// A Style is what a surface needs to lay itself out.
type Style struct {
	theme.Theme
	scene.Measurer
	Scale float64 // device pixels in a point
	Keys  *action.Keymap

	// Padding is the points around a terminal's cells.
	Padding     image.Point
	CursorShape grid.CursorShape // until a program chooses another
}

// Px converts points to device pixels.
func (s *Style) Px(points int) int { return int(math.Round(float64(points) * s.Scale)) }

// Margins returns the pixels that Padding adds to a terminal's width and height.
func (s *Style) Margins() image.Point { return image.Pt(2*s.Px(s.Padding.X), 2*s.Px(s.Padding.Y)) }

// Hairline is the width of borders and dividers: a point, in whole pixels.
func (s *Style) Hairline() int { return max(int(s.Scale), 1) }

// Columns returns how many columns of text fit in a width. Labels are monospaced.
func (s *Style) Columns(width int, font scene.Font) int {
	return max(width, 0) / max(s.TextWidth("0", font), 1)
}

// Pad returns r less x points on the left and right, and y above and below.
func (s *Style) Pad(r image.Rectangle, x, y int) image.Rectangle {
	by := image.Pt(min(s.Px(x), r.Dx()/2), min(s.Px(y), r.Dy()/2))
	return image.Rectangle{Min: r.Min.Add(by), Max: r.Max.Sub(by)}
}

// A Canvas adds items to a scene.
type Canvas struct {
	*Style
	Scene *scene.Scene
	Clip  image.Rectangle // the zero Rectangle does not clip
}

// Clipped returns a canvas that draws only inside r.
func (c Canvas) Clipped(r image.Rectangle) Canvas {
	c.Clip = r
	return c
}

func (c Canvas) shows(r image.Rectangle) bool {
	return !r.Empty() && (c.Clip == image.Rectangle{} || r.Overlaps(c.Clip))
}

// Box adds a rectangle whose corners have a radius in points. A stroke, in pixels, outlines it instead.
func (c Canvas) Box(r image.Rectangle, color scene.Color, radius int, stroke float32) {
	if c.shows(r) {
		c.Scene.Add(scene.Box{Rect: r, Color: color, Radius: float32(c.Px(radius)), Stroke: stroke, Clip: c.Clip})
	}
}

// Fill adds an opaque rectangle whose corners have a radius in points.
func (c Canvas) Fill(r image.Rectangle, color grid.RGB, radius int) {
	c.Box(r, scene.Solid(color), radius, 0)
}

// Outline adds a hairline just inside r.
func (c Canvas) Outline(r image.Rectangle, color grid.RGB, radius int) {
	c.Box(r, scene.Solid(color), radius, float32(c.Hairline()))
}

// Label adds one line of text, which the caller has disarmed.
func (c Canvas) Label(r image.Rectangle, text string, font scene.Font, color grid.RGB, align scene.Align) {
	if text != "" && c.shows(r) {
		c.Scene.Add(scene.Label{Rect: r, Text: text, Font: font, Color: scene.Solid(color), Align: align, Clip: c.Clip})
	}
}

// Gap is the points that Lead and Trail leave beside their text.
const Gap = 8

// Lead draws text at the left of r, and takes its room and a gap from r.
func (c Canvas) Lead(r *image.Rectangle, text string, font scene.Font, color grid.RGB) {
	if text != "" {
		c.Label(CutLeft(r, c.TextWidth(text, font)), text, font, color, scene.Left)
		CutLeft(r, c.Px(Gap))
	}
}

// Trail draws text at the right of r, and takes its room and a gap from r.
func (c Canvas) Trail(r *image.Rectangle, text string, font scene.Font, color grid.RGB) {
	if text != "" {
		c.Label(CutRight(r, c.TextWidth(text, font)), text, font, color, scene.Right)
		CutRight(r, c.Px(Gap))
	}
}

// Card adds the ground of something that floats above the terminal.
func (c Canvas) Card(r image.Rectangle, radius int) {
	shadow := scene.Color{A: 4}
	if c.Dark {
		shadow.A = 12
	}
	for spread := 1; spread <= 3; spread++ {
		c.Box(r.Inset(-c.Px(2*spread)).Add(image.Pt(0, c.Px(spread))), shadow, radius+2*spread, 0)
	}
	c.Fill(r, c.Panel, radius)
	c.Outline(r, c.Border, radius)
}

// Scrim dims everything drawn so far, to show that an overlay has the keyboard.
func (c Canvas) Scrim() {
	shade := scene.Color{A: 36}
	if c.Dark {
		shade.A = 90
	}
	c.Box(image.Rectangle{Max: c.Scene.Size}, shade, 0, 0)
}

// A Mark is what a session shows beside its title.
type Mark uint8

// The marks, least pressing first.
const (
	NoMark  Mark = iota
	Working      // shown only to a user who asks for it
	Ring
	Dot
)

// Mark draws m in the middle of r. It is the only use of orange.
func (c Canvas) Mark(r image.Rectangle, m Mark) {
	side := min(c.Px(8), r.Dx())
	dot := Centered(r, image.Pt(side, side))
	switch m {
	case Dot:
		c.Fill(dot, c.Attention, 8)
	case Working:
		c.Fill(c.Pad(dot, 1, 1), c.Faint, 8)
	case Ring:
		c.Box(dot, scene.Solid(c.Attention), 8, float32(math.Round(1.5*c.Scale)))
	}
}

// Cross draws a close target, which is lit while the pointer is over it.
func (c Canvas) Cross(r image.Rectangle, lit bool) {
	color := c.Dim
	if lit {
		color = c.Text
		c.Box(r, scene.Translucent(c.Text, 30), 4, 0)
	}
	c.Label(r, "✕", scene.Body, color, scene.Center)
}
