package view

import "testing"

func TestJumpingBackFindsTheStartOfOutputWhosePromptWasCleared(t *testing.T) {
	r := newRig(t, 8, 2, "\x1b]133;A\a$ x\n\x1b]133;C\a\x1b[H\x1b[2J\x1b[3J1\n2\n3\n\x1b]133;D;0\a\x1b]133;A\a$")
	r.view.Do(Command{Op: JumpToPrompt, Count: -1})
	r.shows("1|2")
}
