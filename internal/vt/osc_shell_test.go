package vt

import (
	"strings"
	"testing"

	"boringterminal/internal/input"
)

func TestAFailedCommandLeavesTheAlternateScreen(t *testing.T) {
	const program = "$ x\r\n⟪133;C⟫⟦?1049h⟦?1003h⟦?25l⟦2;3r⟦31mfull"
	for marks, leaves := range map[string]bool{
		"⟪133;D;137⟫": true,
		"⟪133;D;1⟫":   true,
		"⟪133;D;0⟫":   false,
		"⟪133;D⟫":     false,
		// A shell inside the program, which says so or began its command there.
		"⟪133;C;tmux=1⟫⟪133;D;130;tmux=1⟫": false,
		"⟪133;C⟫⟪133;D;130⟫":               false,
		// The connection to that program drops.
		"⟪133;C;tmux=1⟫⟪133;D;255⟫":   true,
		"⟪133;C⟫⟪133;D;0⟫⟪133;D;255⟫": true,
	} {
		term := run(6, 4, program+marks+"⟪133;A⟫$ ")
		expect(t, marks, term.AlternateScreen(), !leaves)
		expect(t, marks+": mouse", term.InputModes().MouseTracking, choose[input.MouseTracking](leaves, 0, 1003))
		if leaves {
			_, _, _, visible := term.Cursor()
			expect(t, marks+": screen", screenText(term), "$ x|$")
			expect(t, marks+": cursor, margins and pen", visible && term.margins == term.bounds() && cellAt(term, 1, 0).Fg == 0, true)
		}
	}
}

func TestTmuxsMarksCountInsideItsFrames(t *testing.T) {
	var heard recorder
	term := New(6, 4, options(&heard))
	term.send("⟦?2026h⟪133;C;tmux=1;cmdline_url=ls⟫⟪133;D;1;tmux=1⟫")
	expect(t, "events", strings.Join(heard.events, "|"), "start ls|end 1 true")
	expect(t, "synchronized", term.Synchronized(), true)
}

func TestLastOutputSaysWhenItsStartIsGone(t *testing.T) {
	term := New(6, 2, Options{Scrollback: 2})
	term.send("a\r\nb\r\nc\r\nd\r\ne\r\n")
	expect(t, "before any command", lastOutput(term), "")
	term.send("⟪133;C⟫1\r\n2\r\n3\r\n⟪133;D;0⟫")
	expect(t, "whole", lastOutput(term), "1\n2\n3")
	term.send("\r\n")
	expect(t, "cut", lastOutput(term), "…2\n3")
	term.Resize(4, 2)
	expect(t, "after a resize", lastOutput(term), "…2\n3")
	term.Clear()
	expect(t, "cleared", lastOutput(term), "…")
}

func TestNewestLines(t *testing.T) {
	term := run(4, 4, "a\r\nbcdefg\r\n\r\nhijkl\r\n\r\n")
	for n, want := range []string{"", "hijkl\n", "\nhijkl\n", "bcdefg\n\nhijkl\n", "a\nbcdefg\n\nhijkl\n", "a\nbcdefg\n\nhijkl\n"} {
		expect(t, "newest lines", term.NewestLines(n), want)
	}
}
