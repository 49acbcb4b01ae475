package layout

import "boringterminal/internal/wire"

// An Axis is the direction along which a node's children lie.
type Axis string

// The axes.
const (
	Across Axis = "across" // side by side
	Down   Axis = "down"   // one above the other
)

// minRatio leaves either side of a divider enough to find again, and less than one pane of nine has.
const minRatio = 0.05

// A Node is a pane, or else two nodes with a divider between them.
//
//	┌───┬───┐       Across
//	│   │ 2 │       ╱    ╲
//	│ 1 ├───┤      1     Down
//	│   │ 3 │            ╱  ╲
//	└───┴───┘           2    3
//
// Nested nodes of one axis look like a single row or column, and are called a run.
// A pane that joins or leaves a run takes from, or gives to, all of it in proportion.
type Node struct {
	// ID is the pane's session, and zero if the node is divided.
	ID   ID   `json:"id,omitempty"`
	Axis Axis `json:"axis,omitempty"`
	// Ratio is First's share of the room.
	Ratio float64 `json:"ratio,omitempty"`
	// First is left of Second, or above it.
	First  *Node `json:"first,omitempty"`
	Second *Node `json:"second,omitempty"`
}

// Leaves lists the sessions, First's before Second's.
func (n *Node) Leaves() []ID {
	if n.ID != 0 {
		return []ID{n.ID}
	}
	return append(n.First.Leaves(), n.Second.Leaves()...)
}

func (n *Node) has(id ID) bool {
	if n.ID != 0 {
		return n.ID == id
	}
	return n.First.has(id) || n.Second.has(id)
}

func (n *Node) clone() *Node {
	c := *n
	if n.ID == 0 {
		c.First, c.Second = n.First.clone(), n.Second.clone()
	}
	return &c
}

// path returns the nodes from n down to the pane of id, which n must have.
func (n *Node) path(id ID) []*Node {
	path := []*Node{n}
	for n.ID == 0 {
		n, _ = n.children(id)
		path = append(path, n)
	}
	return path
}

func (n *Node) leaf(id ID) *Node {
	path := n.path(id)
	return path[len(path)-1]
}

// children returns the child that has id, and the other.
func (n *Node) children(id ID) (own, other *Node) {
	if n.First.has(id) {
		return n.First, n.Second
	}
	return n.Second, n.First
}

// between returns the node whose divider parts two different panes of n.
func (n *Node) between(a, b ID) *Node {
	if own, _ := n.children(a); own.has(b) {
		return own.between(a, b)
	}
	return n
}

// insert puts a pane for id on one side of target's.
func (n *Node) insert(id, target ID, side wire.Side) {
	axis, path := axisOf(side), n.path(target)
	run, old := runOf(path, axis), path[len(path)-1]
	shares := run.shares(axis)
	kept, added := &Node{ID: target}, &Node{ID: id}
	average := 1 / float64(len(shares))
	shares[kept], shares[added] = shares[old], average
	*old = Node{Axis: axis, First: kept, Second: added}
	if side == wire.Left || side == wire.Above {
		old.First, old.Second = added, kept
	}
	run.divide(axis, shares)
}

// remove takes the pane of id out of n, which must have another.
func (n *Node) remove(id ID) {
	path := n.path(id)
	parent := path[len(path)-2]
	axis := parent.Axis
	run := runOf(path, axis)
	shares := run.shares(axis)
	_, sibling := parent.children(id)
	shares[parent] = shares[sibling]
	*parent = *sibling
	run.divide(axis, shares)
}

// runOf returns the top of the run along axis that the last node of path is in.
func runOf(path []*Node, axis Axis) *Node {
	top := len(path) - 1
	for top > 0 && path[top-1].Axis == axis {
		top--
	}
	return path[top]
}

// shares returns the part of n's length that each member of its run has.
func (n *Node) shares(axis Axis) map[*Node]float64 {
	if n.Axis != axis {
		return map[*Node]float64{n: 1}
	}
	shares := map[*Node]float64{}
	for member, share := range n.First.shares(axis) {
		shares[member] = share * n.Ratio
	}
	for member, share := range n.Second.shares(axis) {
		shares[member] = share * (1 - n.Ratio)
	}
	return shares
}

// divide sets the ratios of n's run so that its members have these shares, and returns their sum.
func (n *Node) divide(axis Axis, shares map[*Node]float64) float64 {
	if n.Axis != axis {
		return shares[n]
	}
	first, second := n.First.divide(axis, shares), n.Second.divide(axis, shares)
	n.setRatio(first / (first + second))
	return first + second
}

// even gives equal room to the members of each run.
func (n *Node) even() {
	if n.ID != 0 {
		return
	}
	n.Ratio = float64(len(n.First.shares(n.Axis))) / float64(len(n.shares(n.Axis)))
	n.First.even()
	n.Second.even()
}

func (n *Node) setRatio(ratio float64) { n.Ratio = min(max(ratio, minRatio), 1-minRatio) }

func axisOf(side wire.Side) Axis {
	if side == wire.Left || side == wire.Right {
		return Across
	}
	return Down
}
