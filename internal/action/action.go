// Package action is the one table of what the window can do. Keys, the menu bar, the list
// of shortcuts and the config file all read it, so they cannot disagree.
package action

import "slices"

// An ID names an action. It is also its name in the config file, after "key-".
type ID string

// None is no action: the key belongs to the session.
const None ID = ""

// The actions. The table below says what each is called and which keys run it.
const (
	OpenConfig ID = "open-config"
	Quit       ID = "quit"

	NewSession     ID = "new-session"
	CloseSession   ID = "close-session"
	Reopen         ID = "reopen"
	NewWorktree    ID = "new-worktree"
	RemoveWorktree ID = "remove-worktree"
	Rename         ID = "rename"
	MarkUnread     ID = "mark-unread"
	Resume         ID = "resume"
	ResumeAll      ID = "resume-all"
	MoveUp         ID = "move-up"
	MoveDown       ID = "move-down"
	NewGroup       ID = "new-group"
	MoveToGroup    ID = "move-to-group"
	LeaveGroup     ID = "leave-group"
	ToggleGroup    ID = "toggle-group"
	Pair           ID = "pair"
	SplitDown      ID = "split-down"
	EvenPanes      ID = "even-panes"
	Separate       ID = "separate"
	ZoomPane       ID = "zoom-pane"
	AddHost        ID = "add-host"
	Ports          ID = "ports"

	Copy           ID = "copy"
	CopyLastOutput ID = "copy-last-output"
	Paste          ID = "paste"
	PasteHeld      ID = "paste-held"
	SelectAll      ID = "select-all"
	Clear          ID = "clear"
	Find           ID = "find"
	FindNext       ID = "find-next"
	FindPrevious   ID = "find-previous"
	FindEverywhere ID = "find-everywhere"
	ToggleRegexp   ID = "toggle-regexp"
	CopyMode       ID = "copy-mode"
	OpenHint       ID = "open-hint"
	CopyHint       ID = "copy-hint"
	EditScrollback ID = "edit-scrollback"

	ToggleSidebar  ID = "toggle-sidebar"
	ZoomIn         ID = "zoom-in"
	ZoomOut        ID = "zoom-out"
	ZoomReset      ID = "zoom-reset"
	PageUp         ID = "page-up"
	PageDown       ID = "page-down"
	ScrollToTop    ID = "scroll-to-top"
	ScrollToBottom ID = "scroll-to-bottom"
	PreviousPrompt ID = "previous-prompt"
	NextPrompt     ID = "next-prompt"
	JumpToUnread   ID = "jump-to-unread"

	Inbox           ID = "inbox"
	MostUrgent      ID = "most-urgent"
	GoBack          ID = "go-back"
	PreviousSession ID = "previous-session"
	NextSession     ID = "next-session"
	FocusLeft       ID = "focus-left"
	FocusRight      ID = "focus-right"
	FocusUp         ID = "focus-up"
	FocusDown       ID = "focus-down"
	Session1        ID = "session-1"
	Session2        ID = "session-2"
	Session3        ID = "session-3"
	Session4        ID = "session-4"
	Session5        ID = "session-5"
	Session6        ID = "session-6"
	Session7        ID = "session-7"
	Session8        ID = "session-8"
	Session9        ID = "session-9"

	NewWindow       ID = "new-window"
	MoveToNewWindow ID = "move-to-new-window"
	CloseWindow     ID = "close-window"
	SwapLeft        ID = "swap-left"
	SwapRight       ID = "swap-right"
	SwapUp          ID = "swap-up"
	SwapDown        ID = "swap-down"
	FullScreen      ID = "full-screen"

	Palette ID = "palette"
	Help    ID = "help"
)

// Number returns 1 to 9 for Session1 to Session9, and 0 for any other action.
func (id ID) Number() int {
	return 1 + slices.Index([]ID{Session1, Session2, Session3, Session4, Session5, Session6, Session7, Session8, Session9}, id)
}

// A Menu is the title of a menu, and of a section in the list of shortcuts.
type Menu string

// The menus.
const (
	AppMenu     Menu = "Boring Terminal"
	SessionMenu Menu = "Session"
	EditMenu    Menu = "Edit"
	ViewMenu    Menu = "View"
	GoMenu      Menu = "Go"
	WindowMenu  Menu = "Window"
	HelpMenu    Menu = "Help"
)

// An Action is one row of the table.
type Action struct {
	ID    ID
	Label string
	Menu  Menu
	// Section numbers the parts of a menu: a separator goes where it changes.
	Section int

	// keys are the default chords, the first being the one shown; an action with none
	// is in the menus and the palette. On Linux "cmd" is
	// translated as ParseChord says, and linux replaces them unless it is empty.
	keys, linux string
}

// All returns the actions, in the order of the menus.
func All() []Action { return slices.Clone(table) }

// Get returns the action with that id, if there is one.
func Get(id ID) (Action, bool) {
	for _, a := range table {
		if a.ID == id {
			return a, true
		}
	}
	return Action{}, false
}

var table = []Action{
	{OpenConfig, "Settings…", AppMenu, 0, "cmd+,", ""},
	{Quit, "Quit, Leaving Sessions Running", AppMenu, 1, "cmd+q", ""},

	{NewSession, "New Session", SessionMenu, 0, "cmd+t", ""},
	{CloseSession, "Close Session", SessionMenu, 0, "cmd+w", ""},
	{Reopen, "Reopen Closed Session", SessionMenu, 0, "cmd+shift+t", ""},
	{NewWorktree, "New Worktree…", SessionMenu, 0, "cmd+shift+b", ""},
	{RemoveWorktree, "Remove Worktree…", SessionMenu, 0, "", ""},
	{Rename, "Rename…", SessionMenu, 1, "cmd+r", ""},
	{MarkUnread, "Mark as Unread", SessionMenu, 1, "cmd+shift+u", ""},
	{MoveUp, "Move Up", SessionMenu, 1, "cmd+shift+up", "ctrl+shift+pageup cmd+shift+up"},
	{MoveDown, "Move Down", SessionMenu, 1, "cmd+shift+down", "ctrl+shift+pagedown cmd+shift+down"},
	{NewGroup, "New Group…", SessionMenu, 2, "cmd+shift+n", ""},
	{MoveToGroup, "Move to Group…", SessionMenu, 2, "cmd+shift+l", ""},
	{LeaveGroup, "Remove from Group", SessionMenu, 2, "cmd+shift+e", ""},
	{ToggleGroup, "Collapse or Expand Group", SessionMenu, 2, "cmd+e", ""},
	{Pair, "Split Right", SessionMenu, 3, "cmd+d", ""},
	{SplitDown, "Split Down", SessionMenu, 3, "cmd+shift+s", "ctrl+shift+s cmd+shift+s"},
	{Separate, "Separate Pane", SessionMenu, 3, "cmd+shift+d", ""},
	{ZoomPane, "Zoom Pane", SessionMenu, 3, "cmd+enter", ""},
	{EvenPanes, "Even Out Panes", SessionMenu, 3, "ctrl+cmd+=", "ctrl+alt+= ctrl+super+="},
	{Resume, "Resume", SessionMenu, 4, "cmd+shift+r", ""},
	{ResumeAll, "Resume All", SessionMenu, 4, "cmd+shift+a", ""},
	{AddHost, "Add Host…", SessionMenu, 5, "", ""},
	{Ports, "Forwarded Ports…", SessionMenu, 5, "", ""},

	{Copy, "Copy", EditMenu, 0, "cmd+c", ""},
	{CopyLastOutput, "Copy Last Output", EditMenu, 0, "cmd+shift+c", ""},
	{Paste, "Paste", EditMenu, 0, "cmd+v", "cmd+v shift+insert"},
	{PasteHeld, "Paste Held Typing", EditMenu, 0, "cmd+shift+v", ""},
	{SelectAll, "Select All", EditMenu, 0, "cmd+a", ""},
	{Clear, "Clear", EditMenu, 1, "cmd+k", ""},
	{Find, "Find…", EditMenu, 2, "cmd+f", ""},
	{FindNext, "Find Next", EditMenu, 2, "cmd+g", ""},
	{FindPrevious, "Find Previous", EditMenu, 2, "cmd+shift+g", ""},
	{FindEverywhere, "Find in All Sessions…", EditMenu, 2, "cmd+shift+f", ""},
	{ToggleRegexp, "Find by Regular Expression", EditMenu, 2, "alt+cmd+r", "ctrl+alt+shift+. alt+super+r"},
	{CopyMode, "Copy Mode", EditMenu, 3, "cmd+shift+x", "ctrl+shift+x cmd+shift+x"},
	{OpenHint, "Open Link by Label", EditMenu, 3, "cmd+o", ""},
	{CopyHint, "Copy by Label", EditMenu, 3, "cmd+shift+o", ""},
	{EditScrollback, "Scrollback in Editor", EditMenu, 3, "cmd+shift+h", "ctrl+shift+h cmd+shift+h"},

	{ToggleSidebar, "Hide or Show Sidebar", ViewMenu, 0, "cmd+b", ""},
	{ZoomIn, "Bigger Text", ViewMenu, 1, "cmd++ cmd+=", "ctrl+= ctrl++ cmd++ cmd+="},
	{ZoomOut, "Smaller Text", ViewMenu, 1, "cmd+-", "ctrl+- super+-"},                   // Ctrl+Shift+- is Ctrl+_, which is undo
	{ZoomReset, "Usual Text Size", ViewMenu, 1, "cmd+0", "ctrl+0 ctrl+shift+) super+0"}, // Shift+0 is = on many layouts
	{PageUp, "Page Up", ViewMenu, 2, "shift+pageup", ""},
	{PageDown, "Page Down", ViewMenu, 2, "shift+pagedown", ""},
	{ScrollToTop, "Scroll to Top", ViewMenu, 2, "cmd+home", ""},
	{ScrollToBottom, "Scroll to Bottom", ViewMenu, 2, "cmd+end", ""},
	{PreviousPrompt, "Previous Prompt", ViewMenu, 3, "cmd+up", ""},
	{NextPrompt, "Next Prompt", ViewMenu, 3, "cmd+down", ""},
	{JumpToUnread, "Where You Stopped Reading", ViewMenu, 3, "cmd+u", "ctrl+shift+y super+u"}, // Ctrl+Shift+U starts a character's number in IBus

	{Inbox, "Inbox", GoMenu, 0, "cmd+j", ""},
	{MostUrgent, "Session That Needs You Most", GoMenu, 0, "cmd+shift+j", ""},
	{GoBack, "Back to Last Session", GoMenu, 0, "cmd+l", ""},
	{PreviousSession, "Previous Session", GoMenu, 1, "cmd+shift+[", "ctrl+pageup cmd+shift+["},
	{NextSession, "Next Session", GoMenu, 1, "cmd+shift+]", "ctrl+pagedown cmd+shift+]"},
	{FocusLeft, "Left Pane", GoMenu, 2, "cmd+[ alt+cmd+left", "cmd+[ ctrl+alt+left alt+super+left"},
	{FocusRight, "Right Pane", GoMenu, 2, "cmd+] alt+cmd+right", "cmd+] ctrl+alt+right alt+super+right"},
	{FocusUp, "Pane Above", GoMenu, 2, "alt+cmd+up", "ctrl+alt+up alt+super+up"},
	{FocusDown, "Pane Below", GoMenu, 2, "alt+cmd+down", "ctrl+alt+down alt+super+down"},
	{Session1, "Session 1", GoMenu, 3, "cmd+1", ""},
	{Session2, "Session 2", GoMenu, 3, "cmd+2", ""},
	{Session3, "Session 3", GoMenu, 3, "cmd+3", ""},
	{Session4, "Session 4", GoMenu, 3, "cmd+4", ""},
	{Session5, "Session 5", GoMenu, 3, "cmd+5", ""},
	{Session6, "Session 6", GoMenu, 3, "cmd+6", ""},
	{Session7, "Session 7", GoMenu, 3, "cmd+7", ""},
	{Session8, "Session 8", GoMenu, 3, "cmd+8", ""},
	{Session9, "Session 9", GoMenu, 3, "cmd+9", ""},

	{NewWindow, "New Window", WindowMenu, 0, "cmd+n", ""},
	{MoveToNewWindow, "Move to New Window", WindowMenu, 0, "cmd+shift+m", ""},
	{CloseWindow, "Close Window", WindowMenu, 0, "cmd+shift+w", ""},
	{SwapLeft, "Swap Pane Left", WindowMenu, 1, "ctrl+super+left", ""},
	{SwapRight, "Swap Pane Right", WindowMenu, 1, "ctrl+super+right", ""},
	{SwapUp, "Swap Pane Up", WindowMenu, 1, "ctrl+super+up", ""},
	{SwapDown, "Swap Pane Down", WindowMenu, 1, "ctrl+super+down", ""},
	{FullScreen, "Full Screen", WindowMenu, 2, "ctrl+cmd+f", "ctrl+shift+f11 ctrl+super+f"},

	{Palette, "Command Palette…", HelpMenu, 0, "cmd+shift+p", "ctrl+shift+p cmd+shift+p"},
	{Help, "Keyboard Shortcuts", HelpMenu, 0, "cmd+? cmd+shift+/ cmd+/", "cmd+? cmd+shift+/ super+/"}, // Ctrl+/ needs Shift on many layouts
}
