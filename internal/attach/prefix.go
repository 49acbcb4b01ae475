package attach

import (
	"fmt"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
)

// DefaultPrefix is telnet's. Neither tmux, screen nor an agent uses it, and a phone can type it.
const DefaultPrefix = "ctrl+]"

// A Prefix is the key that makes the next one a command.
type Prefix struct {
	// control is the byte that it sends, which is all that many terminals say of a key.
	control byte
	name    string
}

// ParsePrefix reads a key as the config file names it.
func ParsePrefix(text string) (Prefix, error) {
	k, err := action.ParseKey(text)
	if err != nil {
		return Prefix{}, err
	}
	control, ok := controlByte(k)
	if !ok || control == '\r' || control == '\t' || control == 0x1b || control == '\b' {
		return Prefix{}, fmt.Errorf("%q cannot be the prefix: choose ctrl with a letter or one of ] \\ ^ _ space, but not h, i or m", text)
	}
	return Prefix{control, action.Chord{Mods: k.Mods, Key: k.Code}.Display(action.Linux)}, nil
}

func (p Prefix) matches(k input.Key) bool {
	control, ok := controlByte(k)
	return ok && control == p.control
}

func controlByte(k input.Key) (byte, bool) {
	sent := input.AppendKey(nil, k, input.Modes{AltSendsEscape: true})
	if len(sent) != 1 || sent[0] >= ' ' {
		return 0, false
	}
	return sent[0], true
}

// letter returns a key's code, or its Latin letter where the terminal tells that.
func letter(k input.Key) input.Code {
	if k.Code > 0x7f && k.Base != 0 {
		return k.Base
	}
	return k.Code
}
