package attach

import (
	"cmp"
	"fmt"
	"image"

	"boringterminal/internal/attach/paint"
	"boringterminal/internal/vt/uni"
)

// A bar is the bottom of the terminal.
type bar struct {
	// lines are a note or a menu. They stand in for the rest, and cover as many rows as they need.
	lines []string

	title string
	state string
	alert string
	hint  string
}

func (a *app) bar() bar {
	cols := a.size.X - 2
	switch {
	case a.prefixed && a.pane == nil:
		return menu(cols, "n next", "d detach")
	case a.prefixed:
		return menu(cols, "i inbox", "n next", "s scroll", "r resize", "d detach")
	case a.note != "":
		return bar{lines: wrap(a.note, cols, a.size.Y/2)}
	case a.pane == nil && find(a.sessions, a.previous) != nil:
		return bar{title: "Enter open  Esc back  Ctrl+C detach"}
	case a.pane == nil:
		return bar{title: "Enter open  Ctrl+C detach"}
	case a.pane.scrolling:
		return bar{title: fmt.Sprintf("Scroll %d/%d", a.pane.screen.Offset, a.pane.screen.History), hint: "arrows b f g  q ends"}
	}
	return a.sessionBar()
}

func (a *app) sessionBar() bar {
	s, screen := find(a.sessions, a.pane.id), &a.pane.screen
	if s.Guarding {
		return bar{lines: wrap("A question appeared as you typed; keys are held until you pause", a.size.X-2, a.size.Y/2)}
	}
	b := bar{title: fmt.Sprint(s.ID, " ", name(s)), hint: a.options.Prefix.name + " menu"}
	if a.pane.cropped() {
		b.state = fmt.Sprintf("cropped %dx%d", screen.Cols, screen.Rows)
	}
	if screen.Offset > 0 {
		b.state = fmt.Sprintf("%d back", screen.Offset)
	}
	if s.Held > 0 {
		b.state, b.hint = fmt.Sprint(s.Held, " held"), a.options.Prefix.name+" p pastes"
	}
	b.state = cmp.Or(condition(s), b.state)
	dots := 0
	for _, other := range a.sessions {
		if other.ID != s.ID && other.Dot() {
			dots++
		}
	}
	if dots > 0 {
		b.alert = fmt.Sprintf(" ● %d ", dots)
	}
	return b
}

// menu fills lines with whole items.
func menu(cols int, items ...string) bar {
	lines := items[:1:1]
	for _, item := range items[1:] {
		if last := &lines[len(lines)-1]; len(*last+"  "+item) <= cols {
			*last += "  " + item
		} else {
			lines = append(lines, item)
		}
	}
	return bar{lines: lines}
}

func (b bar) draw(p *paint.Picture) {
	size := p.Size()
	top := size.Y - max(len(b.lines), 1)
	p.Fill(image.Rect(0, top, size.X, size.Y), inverse)
	p.Cursor.Visible = p.Cursor.Visible && p.Cursor.Row < top
	for i, line := range b.lines {
		p.Text(image.Pt(1, top+i), size.X-2, line, inverse)
	}

	// Where not all fit beside the start of the title, the hint goes first and the alert last.
	const titleCols = 8
	right := size.X - uni.StringWidth(b.alert)
	p.Text(image.Pt(right, top), size.X, b.alert, onOrange)
	for _, text := range []string{join("  ", b.state, b.hint), b.state} {
		if start := right - len(text) - 1; text != "" && start > titleCols {
			p.Text(image.Pt(start, top), size.X, text, inverse)
			right = start
			break
		}
	}
	p.Text(image.Pt(1, top), right-2, b.title, inverse)
}
