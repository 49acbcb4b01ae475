package wire

import (
	"encoding/json"

	"boringterminal/internal/input"
	"boringterminal/internal/view"
	"boringterminal/internal/vt/grid"
)

// An Op names a request.
type Op string

// The requests, each with the fields that it reads. Those on a session read ID too.
const (
	OpOpen    Op = "open"    // Open
	OpList    Op = "list"    //
	OpGet     Op = "get"     // History
	OpSend    Op = "send"    // Data, Enter
	OpWait    Op = "wait"    // Until
	OpEvents  Op = "events"  //
	OpFocus   Op = "focus"   //
	OpClose   Op = "close"   //
	OpRename  Op = "rename"  // Text
	OpResume  Op = "resume"  //
	OpMove    Op = "move"    // Order
	OpUnread  Op = "unread"  //
	OpSearch  Op = "search"  // Text
	OpStatus  Op = "status"  //
	OpStop    Op = "stop"    // Force
	OpRaise   Op = "raise"   //
	OpCancel  Op = "cancel"  // Cancel
	OpPaused  Op = "paused"  // answers Message.Pause: the client writes nothing more
	OpResumed Op = "resumed" // after a pause, follows the requests that were repeated

	OpAttach  Op = "attach"  // makes the connection the window, which the rest are for
	OpShow    Op = "show"    // Show
	OpTheme   Op = "theme"   // Theme
	OpLayout  Op = "layout"  // Data
	OpCredit  Op = "credit"  //
	OpKey     Op = "key"     // Key
	OpMouse   Op = "mouse"   // Mouse
	OpPaste   Op = "paste"   // Data
	OpCommand Op = "command" // Command
)

// A Request is a client's control packet. The service acts on a connection's requests in order.
type Request struct {
	// Seq is repeated in the reply. With 0 there is none, and a failure reaches the window as a notice.
	Seq uint64 `json:"seq,omitempty"`
	Op  Op     `json:"op"`
	ID  ID     `json:"id,omitempty"`

	Open    *Open         `json:"open,omitempty"`
	History bool          `json:"history,omitempty"`
	Data    []byte        `json:"data,omitempty"`
	Enter   bool          `json:"enter,omitempty"`
	Until   []State       `json:"until,omitempty"`
	Text    string        `json:"text,omitempty"`
	Order   []ID          `json:"order,omitempty"`
	Force   bool          `json:"force,omitempty"`
	Cancel  uint64        `json:"cancel,omitempty"`
	Show    *Show         `json:"show,omitempty"`
	Theme   *Theme        `json:"theme,omitempty"`
	Key     *input.Key    `json:"key,omitempty"`
	Mouse   *input.Mouse  `json:"mouse,omitempty"`
	Command *view.Command `json:"command,omitempty"`

	Paste      bool        `json:"paste,omitempty"`
	Keys       []input.Key `json:"keys,omitempty"`
	If         State       `json:"if,omitempty"`
	Lines      int         `json:"lines,omitempty"`
	LastOutput bool        `json:"last_output,omitempty"`
}

// Open describes a new session.
type Open struct {
	// Command is the program and its arguments. Empty means the user's login shell.
	Command []string `json:"-"`
	// Env is the client's environment, usually os.Environ().
	Env []string `json:"-"`
	// Cwd is an absolute folder, which must exist. Empty means Beside's, or else home.
	Cwd string `json:"-"`
	// Beside is the session whose folder to start in when Cwd is empty.
	Beside ID `json:"beside,omitempty"`
	// After places the session after this one in the list. 0 means last.
	After ID `json:"after,omitempty"`
	// Name is as if given by Rename.
	Name string `json:"name,omitempty"`
	// Cols and Rows are the first size. 0 means the window's, or 80x24 if there has been none.
	Cols int `json:"cols,omitempty"`
	Rows int `json:"rows,omitempty"`
	// KeepSize stops the session following the window's size until it is first shown: `open --size`.
	KeepSize bool `json:"keep_size,omitempty"`
	// Focus has the window select the session, now or when it next attaches.
	Focus bool `json:"focus,omitempty"`
	// IfEmpty opens nothing, and answers id 0, if there is a session already.
	IfEmpty bool `json:"if_empty,omitempty"`
	// Login runs Command with the environment that the login shell makes.
	Login bool `json:"login,omitempty"`
}

// openJSON carries as bytes what the system does not require to be UTF-8, which JSON would mangle.
type openJSON struct {
	*openFields
	Command [][]byte `json:"command,omitempty"`
	Env     [][]byte `json:"env,omitempty"`
	Cwd     []byte   `json:"cwd,omitempty"`
}

type openFields Open

// MarshalJSON implements json.Marshaler.
func (o *Open) MarshalJSON() ([]byte, error) {
	return json.Marshal(openJSON{(*openFields)(o), convert[[]byte](o.Command), convert[[]byte](o.Env), []byte(o.Cwd)})
}

// UnmarshalJSON implements json.Unmarshaler.
func (o *Open) UnmarshalJSON(data []byte) error {
	raw := openJSON{openFields: (*openFields)(o)}
	if err := json.Unmarshal(data, &raw); err != nil {
		return err
	}
	o.Command, o.Env, o.Cwd = convert[string](raw.Command), convert[string](raw.Env), string(raw.Cwd)
	return nil
}

func convert[To, From string | []byte](list []From) (out []To) {
	for _, item := range list {
		out = append(out, To(item))
	}
	return out
}

// Show is everything that the window shows. Each replaces the last.
type Show struct {
	// Panes are the sessions on screen, at most MaxPanes. Only these send frames.
	Panes []Pane `json:"panes,omitempty"`
	// Selected is the pane that keys go to. It is focused while Keyboard is true.
	Selected ID   `json:"selected,omitempty"`
	Keyboard bool `json:"keyboard,omitempty"`
	// Cols and Rows are the whole terminal area, which hidden and new sessions take.
	Cols int `json:"cols"`
	Rows int `json:"rows"`
	// Hidden gives other sizes to hidden sessions, such as the halves of a pair.
	Hidden []Pane `json:"hidden,omitempty"`
	// CellWidth and CellHeight are in pixels.
	CellWidth  int `json:"cell_width"`
	CellHeight int `json:"cell_height"`
}

// MaxPanes is how many sessions the window can show at once.
const MaxPanes = 2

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

// MaxLayout bounds the window's layout blob.
const MaxLayout = 1 << 20
