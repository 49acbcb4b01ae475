package overlay

import (
	"image"
	"strings"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/render/scene"
)

// helpPadding is on each side of a column. With it, three fit a window of the default size.
const helpPadding = 12

// Help lists the shortcuts, from the table that binds them.
type Help struct {
	card   image.Rectangle
	scroll kit.Scroll
}

// A shortcut is a line of the list, or with no keys a heading.
type shortcut struct{ label, keys string }

// sections groups the bound actions by menu. The nine digits share a line if they share their modifiers.
func sections(keys *action.Keymap) [][]shortcut {
	first := keys.Display(action.Session1)
	prefix, digits := strings.CutSuffix(first, "1")
	for _, a := range action.All() {
		if n := a.ID.Number(); n != 0 && keys.Display(a.ID) != prefix+string(rune('0'+n)) {
			digits = false
		}
	}
	var all [][]shortcut
	for _, a := range action.All() {
		line := shortcut{strings.TrimSuffix(a.Label, "…"), keys.Display(a.ID)}
		if line.keys == "" || digits && a.ID.Number() > 1 {
			continue
		}
		if digits && a.ID == action.Session1 {
			line = shortcut{"Session 1 to 9", first + " to 9"}
		}
		if len(all) == 0 || all[len(all)-1][0].label != string(a.Menu) {
			all = append(all, []shortcut{{label: string(a.Menu)}})
		}
		all[len(all)-1] = append(all[len(all)-1], line)
	}
	return all
}

// columns flows the sections, in order, into n columns of about equal length.
// An empty shortcut is the gap between two sections.
func columns(all [][]shortcut, n int) [][]shortcut {
	var lines []shortcut
	for _, section := range all {
		lines = append(append(lines, section...), shortcut{})
	}
	cols := make([][]shortcut, n)
	for x := range cols {
		end := len(lines) / (n - x)
		for end > 0 && x < n-1 && lines[end-1].keys == "" { // a heading stays with its first line
			end--
		}
		cols[x], lines = lines[:end], lines[end:]
		if len(lines) > 0 && lines[0] == (shortcut{}) {
			lines = lines[1:]
		}
	}
	return cols
}

// fitColumns deals the sections into as many columns as room allows, each as wide as its longest line.
func fitColumns(c kit.Canvas, all [][]shortcut, room int) (cols [][]shortcut, widths []int, total int) {
	for n := 3; ; n-- {
		cols, widths, total = columns(all, n), make([]int, n), 0
		for x, column := range cols {
			for _, line := range column {
				text := c.TextWidth(line.label, scene.Small) + c.TextWidth(line.keys, scene.Small)
				widths[x] = max(widths[x], text+c.Px(2*helpPadding+kit.Gap))
			}
			total += widths[x]
		}
		if total <= room || n == 1 {
			return cols, widths, total
		}
	}
}

// Field implements Modal.
func (h *Help) Field() *kit.Field { return nil }

// Key implements Modal.
func (h *Help) Key(k input.Key) bool {
	page := h.scroll.View.Dy() * 3 / 4
	switch k.Code {
	case input.KeyPageUp:
		h.scroll.By(float64(-page))
	case input.KeyPageDown, input.KeySpace:
		h.scroll.By(float64(page))
	default:
		h.scroll.By(float64(kit.Vertical(k) * page / 4))
	}
	return k.Code == input.KeyEscape || kit.IsEnter(k)
}

// Pointer implements Modal.
func (h *Help) Pointer(style *kit.Style, p kit.Pointer) bool {
	h.scroll.Wheel(style, p)
	return p.Action == input.Press && !p.At.In(h.card)
}

// Draw implements Modal.
func (h *Help) Draw(c kit.Canvas, bounds image.Rectangle) {
	const header = 38
	bounds = c.Pad(bounds, 12, 12)
	cols, widths, width := fitColumns(c, sections(c.Keys), bounds.Dx())
	step, content := c.Px(lineHeight), 0
	for _, column := range cols {
		content = max(content, len(column)*step+2*c.Px(6))
	}
	h.card = kit.Centered(bounds, image.Pt(width+2*c.Hairline(), c.Px(header)+content)).Intersect(bounds)
	c.Scrim()
	c.Card(h.card, cardRadius)

	rest := h.card.Inset(c.Hairline())
	title := kit.CutTop(&rest, c.Px(header)-2*c.Hairline())
	c.Fill(kit.CutBottom(&title, c.Hairline()), c.Border, 0)
	title = c.Pad(title, helpPadding, 0)
	c.Lead(&title, "Keyboard Shortcuts", scene.BodyBold, c.Text)
	c.Label(title, "Esc closes", scene.Small, c.Faint, scene.Right)

	h.scroll.Fit(rest, content)
	c = c.Clipped(rest)
	left := 0
	for x, column := range cols {
		for y, line := range column {
			r := h.scroll.Place(c.Px(6)+y*step, c.Px(6)+(y+1)*step)
			kit.CutLeft(&r, left)
			r = c.Pad(kit.CutLeft(&r, widths[x]), helpPadding, 0)
			if line.keys == "" {
				c.Label(r, line.label, scene.SmallBold, c.Dim, scene.Left)
				continue
			}
			c.Trail(&r, line.keys, scene.Small, c.Dim)
			c.Label(r, line.label, scene.Small, c.Text, scene.Left)
		}
		left += widths[x]
	}
	h.scroll.Draw(c)
}
