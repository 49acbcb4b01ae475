package input

import "testing"

func TestMouse(t *testing.T) {
	at := func(a Action, b Button, mods Mods) Mouse {
		return Mouse{Action: a, Button: b, Mods: mods, Col: 4, Row: 2, X: 44, Y: 50}
	}
	modes := func(tracking MouseTracking, e MouseEncoding) Modes {
		return Modes{MouseTracking: tracking, MouseEncoding: e}
	}
	sgr := modes(TrackButtons, EncodingSGR)
	scroll := Modes{AlternateScroll: true, AlternateScreen: true, AppCursor: true, Kitty: KittyMask}
	for _, c := range []struct {
		name  string
		event Mouse
		modes Modes
		want  string
	}{
		{"no tracking", at(Press, ButtonLeft, 0), modes(TrackNone, EncodingSGR), ""},
		{"press", at(Press, ButtonLeft, NumLock), sgr, "\x1b[<0;5;3M"},
		{"release", at(Release, ButtonRight, 0), sgr, "\x1b[<2;5;3m"},
		{"modifiers", at(Press, ButtonMiddle, Alt|Ctrl), sgr, "\x1b[<25;5;3M"},
		{"wheel", at(Press, WheelDown, 0), sgr, "\x1b[<65;5;3M"},
		{"wheel release", at(Release, WheelDown, 0), sgr, ""},
		{"back button", at(Press, ButtonBack, 0), sgr, "\x1b[<128;5;3M"},
		{"unknown button", at(Press, 12, 0), sgr, ""},
		{"drag under 1000", at(Motion, ButtonLeft, 0), sgr, ""},
		{"drag under 1002", at(Motion, ButtonLeft, 0), modes(TrackDrags, EncodingSGR), "\x1b[<32;5;3M"},
		{"hover under 1002", at(Motion, ButtonNone, 0), modes(TrackDrags, EncodingSGR), ""},
		{"hover under 1003", at(Motion, ButtonNone, 0), modes(TrackMotion, EncodingSGR), "\x1b[<35;5;3M"},
		{"pixels", at(Release, ButtonLeft, 0), modes(TrackButtons, EncodingSGRPixel), "\x1b[<0;45;51m"},
		{"urxvt", at(Release, ButtonLeft, 0), modes(TrackButtons, EncodingURXVT), "\x1b[35;5;3M"},
		{"X10 release", at(Release, ButtonLeft, 0), modes(TrackButtons, EncodingX10), "\x1b[M#%#"},
		{"X10 last column", Mouse{Button: ButtonLeft, Col: 222}, modes(TrackButtons, EncodingX10), "\x1b[M \xff!"},
		{"X10 press too far", Mouse{Button: ButtonLeft, Col: 223}, modes(TrackButtons, EncodingX10), ""},
		{"X10 release too far", Mouse{Action: Release, Button: ButtonLeft, Col: 300}, modes(TrackButtons, EncodingX10), "\x1b[M#\xff!"},
		{"UTF-8", Mouse{Button: ButtonLeft, Col: 300}, modes(TrackButtons, EncodingUTF8), "\x1b[M \u014d!"},
		{"mode 9 has no modifiers", at(Press, ButtonRight, Ctrl), modes(TrackPresses, EncodingX10), "\x1b[M\"%#"},
		{"mode 9 has no releases", at(Release, ButtonRight, 0), modes(TrackPresses, EncodingX10), ""},
		{"alternate scroll", at(Press, WheelUp, 0), scroll, "\x1bOA"},
		{"alternate scroll on the main screen", at(Press, WheelUp, 0), Modes{AlternateScroll: true}, ""},
	} {
		if got := string(AppendMouse(nil, c.event, c.modes)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
	if !sgr.TakesMouse(Ctrl) || sgr.TakesMouse(Shift) || scroll.TakesMouse(0) {
		t.Error("buttons belong to a tracking program unless Shift is held")
	}
	if !sgr.TakesWheel(0) || !scroll.TakesWheel(0) || scroll.TakesWheel(Shift) || (Modes{}).TakesWheel(0) {
		t.Error("the wheel belongs to a tracking or alternate-scrolling program unless Shift is held")
	}
}
