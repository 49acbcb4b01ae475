package wire

import "encoding/json"

// A Message is the service's control packet. One field is set.
type Message struct {
	Reply     *Reply     `json:"reply,omitempty"`
	Update    *Update    `json:"update,omitempty"`
	Select    *Select    `json:"select,omitempty"`
	Raise     *Raise     `json:"raise,omitempty"`
	Clipboard *Clipboard `json:"clipboard,omitempty"`
	Notice    *Notice    `json:"notice,omitempty"`
	// Upgraded is the hello of the binary that has taken over this connection. First frames follow.
	Upgraded *Hello `json:"upgraded,omitempty"`
	// Pause is how the first release's service announces an upgrade. The client answers OpPaused, reads
	// to the end of the stream, connects again, repeats its unanswered requests and sends OpResumed.
	Pause bool `json:"pause,omitempty"`
	// Stopping says that the service was told to stop, so the client must not start another.
	Stopping bool `json:"stopping,omitempty"`
}

// A Reply answers the request with the same Seq.
type Reply struct {
	Seq uint64 `json:"seq"`
	// More says that this is a part: some of a long Text or Sessions, or one Change.
	More  bool   `json:"more,omitempty"`
	Error *Error `json:"error,omitempty"`

	ID       ID        `json:"id,omitempty"`
	Group    string    `json:"group,omitempty"` // that a new session's worktree asks for
	Sessions []Session `json:"sessions,omitempty"`
	Text     []byte    `json:"text,omitempty"`
	Change   *Change   `json:"change,omitempty"`
	Matches  []Matches `json:"matches,omitempty"`
	Status   *Status   `json:"status,omitempty"`
	// Layout is the encoded layout, and Windows the last OpWindows, for OpAttach and OpJoin.
	Layout  json.RawMessage `json:"arrangement,omitempty"`
	Windows []byte          `json:"layout,omitempty"`
}

// Matches counts what a search found in one session.
type Matches struct {
	ID    ID  `json:"id"`
	Count int `json:"count"`
	// Newest is the newest line that holds a match, from shortly before that.
	Newest string `json:"newest,omitempty"`
}

// An Error is the service's refusal: one line that names the cause and the remedy.
type Error struct {
	// Code is set for the errors that a client may want to tell apart.
	Code    string `json:"code,omitempty"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

// Is makes errors.Is match errors by their codes.
func (e *Error) Is(target error) bool {
	other, ok := target.(*Error)
	return ok && e.Code != "" && e.Code == other.Code
}

// Errors to compare with errors.Is.
var (
	ErrNoSession    = &Error{Code: "no-session", Message: "no such session"}
	ErrUnreachable  = &Error{Code: "unreachable", Message: "the host is unreachable"}
	ErrWindowExists = &Error{Code: "window-exists", Message: "a window is open already"}
)

// An Update says what has changed since the last one.
type Update struct {
	Order   []ID      `json:"order"`
	Changed []Session `json:"changed,omitempty"`
	// Layout is the encoded layout, if that has changed.
	Layout json.RawMessage `json:"arrangement,omitempty"`
	// More says that the rest of Changed, and Order, are in the next.
	More bool `json:"more,omitempty"`
}

// Select asks the window to select a session, which an earlier Sessions has listed.
type Select struct {
	ID ID `json:"id"`
}

// Raise asks for a window to come to the front, because the program was launched again.
type Raise struct {
	// NewWindow asks for another window, with a terminal area of Cols by Rows if those are not 0.
	NewWindow bool `json:"new_window,omitempty"`
	Cols      int  `json:"cols,omitempty"`
	Rows      int  `json:"rows,omitempty"`
	// Select is the session for it to show, if any.
	Select ID `json:"select,omitempty"`
}

// Clipboard is a program's OSC 52 write.
type Clipboard struct {
	ID      ID     `json:"id"`
	Text    string `json:"text"`
	Primary bool   `json:"primary,omitempty"`
}

// A Notice is a problem that the user should hear of, in one line.
type Notice struct {
	// ID is the session that it concerns, if any.
	ID   ID     `json:"id,omitempty"`
	Text string `json:"text"`
	// Shell is the config's shell, if it concerns that: another value puts the notice out of date.
	Shell string `json:"shell,omitempty"`
}
