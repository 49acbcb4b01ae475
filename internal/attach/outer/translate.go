package outer

import (
	"cmp"
	"unicode"

	uv "github.com/charmbracelet/ultraviolet"

	"boringterminal/internal/input"
)

// translate returns the library's event as one of ours, or nil if it is of no use.
func translate(event uv.Event) Event {
	switch e := event.(type) {
	case uv.MultiEvent: // F3 with a modifier, which also reads as a cursor report
		return translate(e[0])
	case uv.KeyPressEvent:
		if k := key(e); k.Code != 0 {
			return k
		}
	case uv.MouseClickEvent:
		return mouse(uv.Mouse(e), input.Press)
	case uv.MouseWheelEvent:
		return mouse(uv.Mouse(e), input.Press)
	case uv.MouseReleaseEvent:
		e.Button = cmp.Or(e.Button, uv.MouseLeft) // X10's form does not say which
		return mouse(uv.Mouse(e), input.Release)
	case uv.MouseMotionEvent:
		return mouse(uv.Mouse(e), input.Motion)
	case uv.BackgroundColorEvent:
		return Background{e.Color}
	case uv.FocusEvent:
		return Focus(true)
	case uv.BlurEvent:
		return Focus(false)
	}
	return nil
}

// mouse relies on both sides numbering buttons as X11 does.
func mouse(m uv.Mouse, action input.Action) input.Mouse {
	return input.Mouse{Action: action, Button: input.Button(m.Button), Mods: mods(m.Mod), Col: m.X, Row: m.Y}
}

func key(e uv.KeyPressEvent) input.Key {
	k := input.Key{Code: code(e.Code), Shifted: input.Code(e.ShiftedCode), Base: input.Code(e.BaseCode), Mods: mods(e.Mod), Text: e.Text}
	if k.Base != 0 && k.Shifted == k.Base { // the library copies the one to the other
		k.Shifted = 0
	}
	if lower := input.Code(unicode.ToLower(rune(k.Code))); lower != k.Code {
		k.Code, k.Shifted = lower, k.Code
		k.Mods |= input.Shift
	}
	return k
}

func mods(m uv.KeyMod) (mods input.Mods) {
	// The library's fourth bit is xterm's Meta, which is also how kitty's Super comes with an arrow.
	for bit, mod := range []input.Mods{input.Shift, input.Alt, input.Ctrl, input.Super, input.Hyper, input.Super, input.CapsLock, input.NumLock} {
		if m&(1<<bit) != 0 {
			mods |= mod
		}
	}
	return mods
}

// code returns zero for a key that no program can be sent.
func code(r rune) input.Code {
	switch {
	case r <= unicode.MaxRune:
		return input.Code(r)
	case uv.KeyF1 <= r && r <= uv.KeyF35:
		return input.KeyF1 + input.Code(r-uv.KeyF1)
	case uv.KeyKp0 <= r && r <= uv.KeyKp9:
		return input.KeyPad0 + input.Code(r-uv.KeyKp0)
	}
	return functional[r]
}

var functional = map[rune]input.Code{
	uv.KeyUp: input.KeyUp, uv.KeyDown: input.KeyDown, uv.KeyLeft: input.KeyLeft, uv.KeyRight: input.KeyRight,
	uv.KeyHome: input.KeyHome, uv.KeyEnd: input.KeyEnd, uv.KeyPgUp: input.KeyPageUp, uv.KeyPgDown: input.KeyPageDown,
	uv.KeyInsert: input.KeyInsert, uv.KeyDelete: input.KeyDelete, uv.KeyBegin: input.KeyPadBegin, uv.KeyMenu: input.KeyMenu,

	uv.KeyKpEnter: input.KeyPadEnter, uv.KeyKpEqual: input.KeyPadEqual, uv.KeyKpDecimal: input.KeyPadDecimal,
	uv.KeyKpPlus: input.KeyPadAdd, uv.KeyKpMinus: input.KeyPadSubtract, uv.KeyKpMultiply: input.KeyPadMultiply,
	uv.KeyKpDivide: input.KeyPadDivide, uv.KeyKpSep: input.KeyPadSeparator, uv.KeyKpBegin: input.KeyPadBegin,
	uv.KeyKpUp: input.KeyPadUp, uv.KeyKpDown: input.KeyPadDown, uv.KeyKpLeft: input.KeyPadLeft, uv.KeyKpRight: input.KeyPadRight,
	uv.KeyKpHome: input.KeyPadHome, uv.KeyKpEnd: input.KeyPadEnd, uv.KeyKpPgUp: input.KeyPadPageUp, uv.KeyKpPgDown: input.KeyPadPageDown,
	uv.KeyKpInsert: input.KeyPadInsert, uv.KeyKpDelete: input.KeyPadDelete,
}
