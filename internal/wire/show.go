package wire

import "boringterminal/internal/vt/grid"

// A ViewerID numbers the viewers of one connection: each window, the inbox's preview, a text client.
// The first release's window is viewer 0.
type ViewerID uint32

// Show is everything that one viewer shows. Each replaces the last.
type Show struct {
	// Panes are the sessions on screen, at most MaxPanes. Only these send frames.
	Panes []Pane `json:"panes,omitempty"`
	// Selected is the pane that keys go to. It is focused while Keyboard is true.
	Selected ID   `json:"selected,omitempty"`
	Keyboard bool `json:"keyboard,omitempty"`
	// Cols and Rows are the whole terminal area, which hidden and new sessions take.
	Cols int `json:"cols"`
	Rows int `json:"rows"`
	// Hidden gives other sizes to hidden sessions, such as the panes of a split.
	Hidden []Pane `json:"hidden,omitempty"`
	// CellWidth and CellHeight are in pixels.
	CellWidth  int `json:"cell_width"`
	CellHeight int `json:"cell_height"`

	Role Role `json:"role,omitempty"`
	// Claim takes the sessions' sizes at once, as typing would.
	Claim bool `json:"claim,omitempty"`
	// Credits is how many frames of each session may be on their way. 0 means [Credits].
	Credits int `json:"credits,omitempty"`
}

// A Pane is a session and its size in cells.
type Pane struct {
	ID   ID  `json:"id"`
	Cols int `json:"cols"`
	Rows int `json:"rows"`
}

// A Role says what showing a session does to it.
type Role string

// The roles.
const (
	// Sizing is a window's: of such viewers, the last to type sets the session's size.
	Sizing Role = ""
	// Guest sets the size only while no Sizing viewer shows the session.
	Guest Role = "guest"
	// Passive neither sets the size nor focuses.
	Passive Role = "passive"
)

// Theme is what programs are told when they ask for colours.
type Theme struct {
	Palette grid.Palette `json:"palette"`
	Dark    bool         `json:"dark"`
}
