package stage

import (
	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/view"
)

// maxWheelSteps bounds what one flick of a trackpad sends to a program.
const maxWheelSteps = 100

// TellProgram reports a pointer event, if the program in the pane has asked for its kind.
func (s *Stage) TellProgram(p *pane.Pane, e kit.Pointer) {
	if report, ok := p.Report(e); ok {
		s.Mouse(p.ID, report)
	}
}

// Wheel scrolls a pane, or passes the turn to its program.
func (s *Stage) Wheel(system action.System, p *pane.Pane, e kit.Pointer) {
	// A program that tracks the mouse chooses its own step, and macOS accelerates the wheel itself.
	lines, toProgram := 3.0, p.Modes.TakesWheel(e.Mods)
	if system == action.Mac || toProgram && p.Modes.MouseTracking > input.TrackPresses {
		lines = 1
	}
	left, up := p.Wheel(e, lines)
	if !toProgram {
		if up != 0 {
			s.Command(p.ID, view.Command{Op: view.Scroll, Count: -up})
		}
		return
	}
	turn := func(steps int, button input.Button) {
		for range min(steps, maxWheelSteps) {
			s.TellProgram(p, kit.Pointer{Action: input.Press, Button: button, Mods: e.Mods, At: e.At})
		}
	}
	turn(up, input.WheelUp)
	turn(-up, input.WheelDown)
	if p.Modes.MouseTracking != input.TrackNone { // as arrow keys, a trackpad's drift would scroll a pager sideways
		turn(left, input.WheelLeft)
		turn(-left, input.WheelRight)
	}
}
