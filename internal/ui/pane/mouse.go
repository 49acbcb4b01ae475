package pane

import (
	"image"
	"math"

	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/view"
)

// Report turns a pointer event into one for the program. It returns false for
// motion that the program has not asked for, or could not tell from the last.
func (p *Pane) Report(e kit.Pointer) (input.Mouse, bool) {
	cell, pixel := p.Point(e.At), p.inside(e.At)
	m := input.Mouse{Action: e.Action, Button: e.Button, Mods: e.Mods, Col: cell.Col, Row: cell.Row, X: pixel.X, Y: pixel.Y}
	last := p.reported
	p.reported = m
	if e.Action != input.Motion {
		return m, true
	}
	tracking := p.Modes.MouseTracking
	wanted := tracking == input.TrackMotion || tracking == input.TrackDrags && e.Button != input.ButtonNone
	if p.Modes.MouseEncoding == input.EncodingSGRPixel {
		return m, wanted && (m.X != last.X || m.Y != last.Y)
	}
	return m, wanted && (m.Col != last.Col || m.Row != last.Row)
}

// Wheel adds a turn, times scale, to the fractions left from earlier ones, and returns the whole steps.
func (p *Pane) Wheel(e kit.Pointer, scale float64) (left, up int) {
	return Steps(&p.wheel.x, e.WheelX*scale), Steps(&p.wheel.y, e.WheelY*scale)
}

// Steps adds a turn of the wheel to the rest of earlier ones in that direction, and takes out the whole steps.
func Steps(rest *float64, turn float64) int {
	if *rest*turn < 0 {
		*rest = 0
	}
	whole, fraction := math.Modf(*rest + turn)
	*rest = fraction
	return int(whole)
}

// Begin returns the command for a left press that selects. Further clicks widen
// the unit, Alt takes a rectangle, and Shift extends, unless it is held only to
// keep the mouse from the program.
func (p *Pane) Begin(e kit.Pointer) view.Command {
	command := view.Command{Op: view.SelectBegin, At: p.Point(e.At)}
	switch {
	case e.Clicks == 2:
		command.Unit = view.Words
	case e.Clicks > 2:
		command.Unit = view.Lines
	case e.Mods&input.Alt != 0:
		command.Unit = view.Rectangle
	case e.Mods&input.Shift != 0 && p.HasSelection && p.Modes.MouseTracking == input.TrackNone:
		command.Op = view.SelectExtend
	}
	return command
}

// Overshoot returns how many lines one step of auto-scroll goes while a
// selection is dragged to at: none within the grid, and more the further past
// its top (negative) or bottom.
func (p *Pane) Overshoot(at image.Point) int {
	switch {
	case at.Y < p.Grid.Min.Y:
		return -1 - (p.Grid.Min.Y-at.Y)/p.Cell.Y
	case at.Y >= p.Grid.Max.Y:
		return 1 + (at.Y-p.Grid.Max.Y)/p.Cell.Y
	}
	return 0
}
