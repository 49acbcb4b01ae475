package wire

// A Message is the service's control packet. One field is set.
type Message struct {
	Reply     *Reply     `json:"reply,omitempty"`
	Update    *Update    `json:"update,omitempty"`
	Select    *Select    `json:"select,omitempty"`
	Raise     *Raise     `json:"raise,omitempty"`
	Clipboard *Clipboard `json:"clipboard,omitempty"`
	Notice    *Notice    `json:"notice,omitempty"`
	// Pause announces an upgrade. The client answers OpPaused, reads to the end of the stream,
	// connects again and repeats its unanswered requests, none of which has had any effect.
	// Then it sends OpResumed.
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
	Sessions []Session `json:"sessions,omitempty"`
	Text     []byte    `json:"text,omitempty"`
	Change   *Change   `json:"change,omitempty"`
	Matches  []Matches `json:"matches,omitempty"`
	Status   *Status   `json:"status,omitempty"`
	Layout   []byte    `json:"layout,omitempty"`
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
	ErrWindowExists = &Error{Code: "window-exists", Message: "a window is open already"}
)

// An Update tells the window what has changed since the last one. [Client] turns it into [Sessions].
type Update struct {
	Order   []ID      `json:"order"`
	Changed []Session `json:"changed,omitempty"`
	// More says that the rest of Changed, and Order, are in the next.
	More bool `json:"more,omitempty"`
}

// An Event is something that the window must act on: one of [Sessions], [Frame], [Select],
// [Raise], [Clipboard], [Notice], [Lost], [Reconnected] and [Stopped]. The receiver owns it.
type Event interface{ event() }

// Sessions is the whole list, in order. It comes only when something in it has changed.
type Sessions []Session

// Select asks the window to select a session, which an earlier Sessions has listed.
type Select struct {
	ID ID `json:"id"`
}

// Raise asks the window to come to the front, because it was launched again.
type Raise struct{}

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

// Lost says that the service has gone. The client keeps trying to reach or start one, and drops
// input meanwhile. An upgrade is not a loss: it delays input and drops none.
type Lost struct{ Err error }

// Reconnected follows a loss or an upgrade. The last Show, Theme and layout have been sent again,
// so Sessions and first frames are on their way.
type Reconnected struct{}

// Stopped is the last event: `service stop` has ended every session, or another window has taken over.
type Stopped struct{ Err error }

func (Sessions) event()    {}
func (Frame) event()       {}
func (Select) event()      {}
func (Raise) event()       {}
func (Clipboard) event()   {}
func (Notice) event()      {}
func (Lost) event()        {}
func (Reconnected) event() {}
func (Stopped) event()     {}
