package vt

import (
	"slices"
	"strings"
)

// maxPointerStack is the least that kitty's protocol allows. Past it the oldest goes.
const maxPointerStack = 16

// pointers are the shapes of the mouse pointer, as CSS names them.
var pointers = strings.Fields(`alias cell copy crosshair default e-resize ew-resize grab grabbing help move n-resize
	ne-resize nesw-resize no-drop not-allowed ns-resize nw-resize nwse-resize pointer progress s-resize se-resize
	sw-resize text vertical-text w-resize wait zoom-in zoom-out`)

// xPointers are the names that programs written for xterm use.
var xPointers = map[string]string{
	"left_ptr": "default", "arrow": "default", "top_left_arrow": "default", "xterm": "text", "ibeam": "text",
	"hand": "pointer", "hand1": "pointer", "hand2": "pointer", "cross": "crosshair", "tcross": "crosshair",
	"sb_h_double_arrow": "ew-resize", "col-resize": "ew-resize", "sb_v_double_arrow": "ns-resize", "row-resize": "ns-resize",
	"watch": "wait", "fleur": "move", "question_arrow": "help", "plus": "cell",
}

// IsPointer reports whether Pointer can return name.
func IsPointer(name string) bool { return name == "" || slices.Contains(pointers, name) }

// pointerNamed returns a string of ours, so that nothing of a program's sequence is kept.
func pointerNamed(name string) (shape string, ok bool) {
	if i := slices.Index(pointers, name); i >= 0 {
		return pointers[i], true
	}
	shape, ok = xPointers[name]
	return shape, ok
}

// Pointer returns the CSS name of the mouse pointer that the program has asked for, or "".
func (t *Terminal) Pointer() string {
	if stack := t.screen.pointers; len(stack) > 0 {
		return stack[len(stack)-1]
	}
	return ""
}

// pointerCommand is OSC 22. To xterm's setting of a shape, kitty adds pushing, popping and asking.
func (t *Terminal) pointerCommand(args string) {
	stack := t.screen.pointers
	below := stack[:max(len(stack)-1, 0)]
	switch {
	case strings.HasPrefix(args, "?"):
		t.reportPointers(args[1:])
	case strings.HasPrefix(args, "<"):
		stack = below
	case strings.HasPrefix(args, ">"):
		for name := range strings.SplitSeq(args[1:], ",") {
			if shape, ok := pointerNamed(name); ok {
				stack = append(stack[max(len(stack)+1-maxPointerStack, 0):], shape)
			}
		}
	default:
		name := strings.TrimPrefix(args, "=")
		if shape, ok := pointerNamed(name); ok || name == "" {
			stack = append(below, shape)
		}
	}
	t.screen.pointers = stack
}

func (t *Terminal) reportPointers(names string) {
	var answers []string
	for name := range strings.SplitSeq(names, ",") {
		_, known := pointerNamed(name)
		answer := choose(known, "1", "0")
		switch name {
		case "__current__":
			answer = choose(t.Pointer() == "", "0", t.Pointer())
		case "__default__":
			answer = "text"
		case "__grabbed__":
			answer = "default"
		}
		answers = append(answers, answer)
	}
	t.replyOSC("\x1b]22;%s", strings.Join(answers, ","))
}
