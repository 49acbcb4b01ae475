// Package saved is what the windows leave with the service, which keeps it
// unread: how many there are, and each one's selection and geometry.
package saved

import (
	"encoding/json"
	"errors"
	"fmt"

	"boringterminal/internal/wire"
)

// version changes only when a field changes its meaning; added fields are ignored by older windows.
const version = 1

// MaxWindows bounds the windows, each of which costs an OpenGL context and a framebuffer.
const MaxWindows = 32

// A Window is one window as it was left.
type Window struct {
	Selected wire.ID `json:"selected,omitempty"`
	// Width is the sidebar's in points, or zero for the usual one.
	Width  int  `json:"width,omitempty"`
	Hidden bool `json:"hidden,omitempty"`
	// Zoom is added to the configured font size.
	Zoom int `json:"zoom,omitempty"`
	// Cols and Rows are the terminal area's size, for a window that has no Place.
	Cols  int   `json:"cols,omitempty"`
	Rows  int   `json:"rows,omitempty"`
	Place Place `json:"place,omitzero"`
	// Exact says that the command line has just asked for Cols and Rows.
	Exact bool `json:"-"`
}

// A Place is where a window is while it is not maximised, in the window system's units. The zero Place is unknown.
type Place struct {
	X         int  `json:"x"`
	Y         int  `json:"y"`
	Width     int  `json:"width"`
	Height    int  `json:"height"`
	Maximized bool `json:"maximized,omitempty"`
}

// blob has the front window's fields at the top, where the first release kept its only one's.
type blob struct {
	Version int `json:"version"`
	Window
	Others []Window `json:"others,omitempty"`
}

// ErrNewer means that a blob is in a later format, and should be left as it is.
var ErrNewer = errors.New("the saved layout is from a newer version")

// Decode returns the windows, the front one first. There is always one, even with an error.
func Decode(data []byte) ([]Window, error) {
	var b blob
	if len(data) > 0 {
		if err := json.Unmarshal(data, &b); err != nil {
			return []Window{{}}, fmt.Errorf("the saved layout is damaged: %w", err)
		}
	}
	if b.Version > version {
		return []Window{{}}, ErrNewer
	}
	return append([]Window{b.Window}, b.Others[:min(len(b.Others), MaxWindows-1)]...), nil
}

// Encode returns the blob for one window or more.
func Encode(windows []Window) []byte {
	data, _ := json.Marshal(blob{version, windows[0], windows[1:]}) // numbers and booleans cannot fail
	return data
}
