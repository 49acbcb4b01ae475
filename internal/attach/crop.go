package attach

import (
	"image"
	"strings"

	"boringterminal/internal/view"
)

// contextRows is how many rows stay in view above and below the cursor.
const contextRows = 2

// A crop chooses the part of a screen that a smaller terminal shows.
type crop struct {
	origin image.Point
	// panned says that the user has chosen origin.
	panned bool
	// textRows is how far down the screen had text when origin was last chosen.
	textRows int
}

// follow keeps the cursor in view. Within that it prefers the left edge, where lines start,
// and the end of the text, where a program asks its questions.
func (c *crop) follow(s *view.Screen, area image.Point) {
	if !c.panned && s.Offset == 0 {
		c.followDown(s, area.Y)
		c.followAcross(s.Cursor, area.X)
	}
	c.origin.X = max(min(c.origin.X, s.Cols-area.X), 0)
	c.origin.Y = max(min(c.origin.Y, s.Rows-area.Y), 0)
}

func (c *crop) followDown(s *view.Screen, rows int) {
	textRows := len(s.Lines)
	for textRows > 0 && strings.TrimSpace(s.Lines[textRows-1].String()) == "" {
		textRows--
	}
	// While only the cursor moves, as in an editor, the view moves no more than it must.
	if textRows != c.textRows || !s.Cursor.Visible {
		c.origin.Y, c.textRows = textRows-rows, textRows
	}
	if s.Cursor.Visible {
		margin := min(contextRows, (rows-1)/2)
		c.origin.Y = max(min(c.origin.Y, s.Cursor.Row-margin), s.Cursor.Row+margin+1-rows)
	}
}

func (c *crop) followAcross(cursor view.Cursor, cols int) {
	switch {
	case !cursor.Visible || cursor.Col < cols:
		c.origin.X = 0
	case cursor.Col < c.origin.X || cursor.Col >= c.origin.X+cols:
		c.origin.X = cursor.Col - cols*3/4 // in a jump, so that typing seldom redraws everything
	}
}

// pan moves the view within the screen, and returns the rows of the move that did not fit.
func (c *crop) pan(s *view.Screen, area, by image.Point) (rows int) {
	wanted := c.origin.Add(by)
	c.origin, c.panned = wanted, true
	c.follow(s, area)
	return wanted.Y - c.origin.Y
}
