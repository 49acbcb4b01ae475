package wire

// An Op names a request.
type Op string

// The requests, each with the fields that it reads. Those on a session read ID too.
const (
	OpOpen   Op = "open"   // Open
	OpList   Op = "list"   //
	OpGet    Op = "get"    // History, Lines, LastOutput
	OpSend   Op = "send"   // Data, Paste, Keys, Enter, If
	OpWait   Op = "wait"   // Until
	OpEvents Op = "events" //
	OpFocus  Op = "focus"  //
	OpClose  Op = "close"  // Undoable
	OpRename Op = "rename" // Text
	OpResume Op = "resume" //
	OpMove   Op = "move"   // Order
	OpEdit   Op = "edit"   // Edit
	OpUnread Op = "unread" //
	OpSearch Op = "search" // Text, Regexp
	OpStatus Op = "status" //
	OpStop   Op = "stop"   // Force
	OpRaise  Op = "raise"  // Raise, if any
	OpCancel Op = "cancel" // Cancel
)

// The requests that concern a worktree, a closing that can be undone, and other machines.
const (
	OpReopen         Op = "reopen"          // the session last closed with Undoable
	OpRemoveWorktree Op = "remove-worktree" // the one that session ID is in

	OpHostAdd     Op = "host-add"     // Host
	OpHostConnect Op = "host-connect" // Host: its Name and Env
	OpHostWait    Op = "host-wait"    // Host: its Name
	OpHostRemove  Op = "host-remove"  // Host: its Name
)

// The requests that another machine's service makes of this one, beside those of any client.
const (
	// OpLink is OpJoin over a slow link: the list comes only as Updates, and chatter less often.
	OpLink Op = "link" // Text: a name for the link, which replaces an older one of that name
	// OpCarry makes a second connection the carrier of a link's images, so that they delay nothing.
	OpCarry Op = "carry" // Text: the link's name
	// OpSync is answered after an Update with all that has changed.
	OpSync Op = "sync"
)

// The requests that have a connection hear of every change, as Updates. It may then show sessions.
const (
	OpAttach  Op = "attach" // as the one process that has the windows
	OpJoin    Op = "join"   // as any other
	OpTheme   Op = "theme"  // Theme
	OpWindows Op = "layout" // Data: the windows' selections and geometry, which the service keeps unread
)

// The requests of a viewer, which all read Viewer.
const (
	OpShow      Op = "show"       // Show
	OpLeave     Op = "leave"      // the viewer has gone
	OpCredit    Op = "credit"     //
	OpKey       Op = "key"        // Key, Block
	OpMouse     Op = "mouse"      // Mouse
	OpPaste     Op = "paste"      // Data, Block
	OpWrite     Op = "write"      // Data, Block: typed byte for byte
	OpPasteHeld Op = "paste-held" // what the typing guard kept
	OpCommand   Op = "command"    // Command
)

// The first release's service closes connections when it is upgraded. See [Message.Pause].
const (
	OpPaused  Op = "paused"  // the client writes nothing more
	OpResumed Op = "resumed" // follows the requests that were repeated
)

// A Request is a client's control packet. The service acts on a connection's requests in order.
type Request struct {
	// Seq is repeated in the reply. With 0 there is none, and a failure comes back as a notice.
	Seq    uint64   `json:"seq,omitempty"`
	Op     Op       `json:"op"`
	ID     ID       `json:"id,omitempty"`
	Viewer ViewerID `json:"viewer,omitempty"`

	Open     *Open   `json:"open,omitempty"`
	Until    []State `json:"until,omitempty"`
	Text     string  `json:"text,omitempty"`
	Regexp   bool    `json:"regexp,omitempty"`
	Order    []ID    `json:"order,omitempty"`
	Edit     *Edit   `json:"edit,omitempty"`
	Raise    *Raise  `json:"raise,omitempty"`
	Host     *Host   `json:"host,omitempty"`
	Undoable bool    `json:"undoable,omitempty"`
	Force    bool    `json:"force,omitempty"`
	Cancel   uint64  `json:"cancel,omitempty"`

	History    bool `json:"history,omitempty"`
	Lines      int  `json:"lines,omitempty"`
	LastOutput bool `json:"last_output,omitempty"`

	Data  []byte `json:"data,omitempty"`
	Paste bool   `json:"paste,omitempty"`
	Keys  []Key  `json:"keys,omitempty"`
	Enter bool   `json:"enter,omitempty"`
	If    State  `json:"if,omitempty"`

	Show    *Show    `json:"show,omitempty"`
	Theme   *Theme   `json:"theme,omitempty"`
	Key     *Key     `json:"key,omitempty"`
	Mouse   *Mouse   `json:"mouse,omitempty"`
	Command *Command `json:"command,omitempty"`
	// Block, if not zero, is the block that the input answers. The session refuses it if that has changed.
	Block uint64 `json:"block,omitempty"`
}
