package view

import (
	"strings"

	"boringterminal/internal/vt/grid"
)

// A Command asks a View for one thing. It travels as JSON.
type Command struct {
	Op    Op     `json:"op"`
	Count int    `json:"count,omitempty"`
	At    Point  `json:"at,omitzero"`
	Unit  Unit   `json:"unit,omitempty"`
	Query string `json:"query,omitempty"`
}

// An Op is a kind of Command. A View ignores those it does not know.
type Op string

// The operations. A negative Count goes up, toward older output.
const (
	Scroll         Op = "scroll"       // by Count lines
	ScrollPages    Op = "scroll-pages" // by Count screens
	ScrollToTop    Op = "scroll-top"
	ScrollToBottom Op = "scroll-bottom"
	JumpToPrompt   Op = "prompt" // the previous or next one, by Count's sign
	JumpToUnread   Op = "unread" // to where the user stopped reading, if anything came after

	SelectBegin  Op = "select-begin"  // at At, by Unit; by cells it is empty until extended
	SelectExtend Op = "select-extend" // scroll by Count lines, then move the free end to At
	SelectAll    Op = "select-all"
	SelectNone   Op = "select-none"

	Search       Op = "search"        // for Query, going to the nearest match upward; an empty Query ends it
	SearchRegexp Op = "search-regexp" // the same for a regular expression, in the syntax of package regexp
	SearchStep   Op = "search-step"   // to the previous or next match, by Count's sign, wrapping round

	CopyBegin  Op = "copy-begin"  // copy mode, in which searches move its cursor too
	CopyMove   Op = "copy-move"   // its cursor, Count times by the Motion in Query
	CopySelect Op = "copy-select" // from its cursor by Unit, or change the unit; the same one again ends the selection
	CopyEnd    Op = "copy-end"

	Clear Op = "clear" // erase the history and the screen above the prompt

	SelectedText    Op = "selected-text"     // answers with the selection
	LastOutput      Op = "last-output"       // answers with the last finished command's output
	LastOutputState Op = "last-output-state" // the same, and whether it is whole, for ParseOutput
)

// cutMark begins the answer to LastOutputState if the output's start is gone. Text holds no such control.
const cutMark = "\x18"

// ParseOutput reads the answer to LastOutputState. If cut, the output's start has left the history.
func ParseOutput(answer string) (text string, cut bool) { return strings.CutPrefix(answer, cutMark) }

// A Point is a place in the visible grid, counted from 0. One outside the grid
// is moved to its edge.
type Point struct {
	Row int `json:"row"`
	Col int `json:"col"`
	// Right says that the pointer is over the cell's right half.
	Right bool `json:"right,omitempty"`
}

// A Unit is what a selection grows by.
type Unit string

// The units.
const (
	Cells     Unit = ""
	Words     Unit = "words"
	Lines     Unit = "lines"
	Rectangle Unit = "rectangle"
)

// A Span is the columns [From, To) of one visible row.
type Span struct{ Row, From, To int }

// A Cursor is where and how the cursor is drawn.
type Cursor struct {
	Row, Col int  // Row is past the last one when the view is scrolled back far enough
	Visible  bool // false when hidden by the program or scrolled out of view
	Shape    grid.CursorShape
	Default  bool `json:",omitempty"` // the program has chosen no Shape, so the user's is drawn
}
