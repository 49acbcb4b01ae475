package wire

// A Side is an edge of a pane, or a direction from it.
type Side string

// The sides.
const (
	Left  Side = "left"
	Right Side = "right"
	Above Side = "above"
	Below Side = "below"
)

// A Placement says where a new session goes. The zero value is last, in no group.
type Placement struct {
	// After puts it just below that session's row or split, and in its group unless Group names another.
	After ID `json:"after,omitempty"`
	// Group puts it last in the group of that name, which is made if need be.
	Group string `json:"group,omitempty"`
	// Split makes it a pane on one Side of that session, whose group it shares. No Side means Right.
	Split ID   `json:"split,omitempty"`
	Side  Side `json:"side,omitempty"`
}

// An EditOp names a change to the layout.
type EditOp string

// The edits, each with the fields that it reads. A session that moves takes its split along.
// A Target of zero is the end of the list, and a Group of "" is none.
const (
	EditOrder EditOp = "order" // Order: those listed come first, in that order
	EditMove  EditOp = "move"  // ID goes above Target, into Group
	EditNudge EditOp = "nudge" // ID goes one step to Side, which is Above or Below

	EditGroup       EditOp = "group"        // ID goes to the end of Group, or just below the one it leaves
	EditMoveGroup   EditOp = "move-group"   // Group goes above Target
	EditRenameGroup EditOp = "rename-group" // Group becomes, or merges into, Name; "" dissolves it
	EditCollapse    EditOp = "collapse"     // Group is collapsed if On, else opened

	EditSplit    EditOp = "split"    // ID alone becomes a pane on a Side of Target
	EditSeparate EditOp = "separate" // ID leaves its split, for the row below it
	EditSwap     EditOp = "swap"     // ID and Target, of one split, change places
	EditDivide   EditOp = "divide"   // the divider between ID and Target moves to Ratio
	EditEven     EditOp = "even"     // the panes of ID's split get equal shares
	EditZoom     EditOp = "zoom"     // ID's split shows only the selected pane if On, else all
)

// An Edit asks the service for one change to the order, the groups or the splits.
type Edit struct {
	Op     EditOp  `json:"op"`
	ID     ID      `json:"id,omitempty"`
	Target ID      `json:"target,omitempty"`
	Side   Side    `json:"side,omitempty"`
	Group  string  `json:"group,omitempty"`
	Name   string  `json:"name,omitempty"`
	On     bool    `json:"on,omitempty"`
	Ratio  float64 `json:"ratio,omitempty"`
	Order  []ID    `json:"order,omitempty"`
}
