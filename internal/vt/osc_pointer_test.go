package vt

import (
	"strings"
	"testing"
)

func TestPointerShapes(t *testing.T) {
	for input, want := range map[string]string{
		"⟪22;pointer⟫":                     "pointer",
		"⟪22;hand2⟫⟪22;rm -rf⟫":            "pointer",
		"⟪22;=wait⟫⟪22;⟫":                  "",
		"⟪22;wait⟫⟪22;>text,help⟫⟪22;<⟫":   "text",
		"⟪22;>wait⟫⟪22;<⟫⟪22;<⟫":           "",
		"⟪22;wait⟫⟦?1049h⟪22;help⟫⟦?1049l": "wait",
		"⟪22;wait⟫^c":                      "",
		"⟪133;C⟫⟪22;wait⟫⟪133;D;137⟫":      "",
		"⟪22;>help" + strings.Repeat(",wait", 16) + "⟫" + strings.Repeat("⟪22;<⟫", 16): "",
	} {
		term, err := Restore(run(6, 4, input).snapshotBytes(), options(nil))
		expect(t, "error", err, nil)
		expect(t, input, term.Pointer(), want)
	}
	term := run(6, 4, "⟪22;?__current__⟫⟪22;xterm⟫⟪22;?__current__,pointer,reboot\a")
	expect(t, "replies", string(term.TakeReplies()), short.Replace("⟪22;0⟫⟪22;text,1,0\a"))
}
