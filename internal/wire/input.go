package wire

import (
	"boringterminal/internal/input"
	"boringterminal/internal/view"
)

// These types fix the protocol's names for what other packages define, whose comments apply. Each is
// converted whole, so a change there fails to compile here instead of changing the protocol.

// A Key is an input.Key.
type Key struct {
	Code    input.Code   `json:"code,omitempty"`
	Shifted input.Code   `json:"shifted,omitempty"`
	Base    input.Code   `json:"base,omitempty"`
	Latin   input.Code   `json:"latin,omitempty"`
	Layered bool         `json:"layered,omitempty"`
	Dead    bool         `json:"dead,omitempty"`
	Mac     bool         `json:"mac,omitempty"`
	Mods    input.Mods   `json:"mods,omitempty"`
	Action  input.Action `json:"action,omitempty"`
	Text    string       `json:"text,omitempty"`
}

// A Mouse is an input.Mouse.
type Mouse struct {
	Action input.Action `json:"action,omitempty"`
	Button input.Button `json:"button,omitempty"`
	Mods   input.Mods   `json:"mods,omitempty"`
	Col    int          `json:"col,omitempty"`
	Row    int          `json:"row,omitempty"`
	X      int          `json:"x,omitempty"`
	Y      int          `json:"y,omitempty"`
}

// A Command is a view.Command.
type Command struct {
	Op    view.Op   `json:"op"`
	Count int       `json:"count,omitempty"`
	At    Point     `json:"at,omitzero"`
	Unit  view.Unit `json:"unit,omitempty"`
	Query string    `json:"query,omitempty"`
}

// A Point is a view.Point.
type Point struct {
	Row   int  `json:"row"`
	Col   int  `json:"col"`
	Right bool `json:"right,omitempty"`
}

// viewCommand has the fields that a view.Command is taken to have.
type viewCommand struct {
	Op    view.Op
	Count int
	At    view.Point
	Unit  view.Unit
	Query string
}

// CommandOf returns c as it travels.
func CommandOf(c view.Command) *Command {
	f := viewCommand(c)
	return &Command{f.Op, f.Count, Point(f.At), f.Unit, f.Query}
}

// ForView undoes CommandOf.
func (c *Command) ForView() view.Command {
	return view.Command(viewCommand{c.Op, c.Count, view.Point(c.At), c.Unit, c.Query})
}

// KeysOf returns keys as they travel.
func KeysOf(keys []input.Key) (travelling []Key) {
	for _, key := range keys {
		travelling = append(travelling, Key(key))
	}
	return travelling
}
