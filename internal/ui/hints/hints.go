// Package hints labels the links, paths and hashes on screen, so that a letter or two chooses one.
package hints

import (
	"image"
	"slices"
	"strings"
	"unicode"

	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// alphabet starts with the keys under the fingers.
const alphabet = "asdfjklghqweruiopzxcvnmtyb"

// A source is a pane as it was when the labels were asked for. Output that comes
// afterwards is not shown, so that a label stays on what it will choose.
type source struct {
	live, frozen *pane.Pane
	dir          string
	far          bool // dir is on another machine
}

type hint struct {
	Target
	label string
}

// Hints is an overlay.Modal.
type Hints struct {
	caption string
	choose  func(t Target, shifted bool)

	sources []source
	hints   []hint // nil until Label
	typed   string
}

// New returns hints that have no panes yet. choose is told whether Shift was held for the label.
func New(caption string, choose func(t Target, shifted bool)) *Hints {
	return &Hints{caption: caption, choose: choose}
}

// Add takes a pane's present picture. The pane added last gets the shortest labels.
func (h *Hints) Add(p *pane.Pane, s *wire.Session) {
	frozen := *p
	frozen.Lines = slices.Clone(p.Lines)
	h.sources = append(h.sources, source{live: p, frozen: &frozen, dir: s.Cwd, far: s.CwdHost != ""})
}

// Find returns the targets for Label. It waits for the disk, and any goroutine may call it.
func (h *Hints) Find(isFile func(path string) (bool, error)) (targets []Target) {
	for _, s := range h.sources {
		targets = append(targets, find(s, isFile)...)
	}
	return targets
}

// Label gives out the labels from the last target back, since the newest output is most wanted.
// Targets that are the same in one session share one.
func (h *Hints) Label(targets []Target) {
	type identity struct {
		session wire.ID
		text    string
	}
	numbers := map[identity]int{}
	for _, t := range slices.Backward(targets) {
		if _, seen := numbers[identity{t.Session, t.Text}]; !seen {
			numbers[identity{t.Session, t.Text}] = len(numbers)
		}
	}
	names := labels(len(numbers))
	for _, t := range targets {
		if n := numbers[identity{t.Session, t.Text}]; n < len(names) {
			h.hints = append(h.hints, hint{t, names[n]})
		}
	}
}

// labels returns enough for n targets, as far as two letters go. None is the start of another.
func labels(n int) []string {
	letters := strings.Split(alphabet, "")
	singles, doubles := letters, []string(nil)
	for len(singles) > 0 && len(singles)+len(doubles) < n {
		first := singles[len(singles)-1]
		singles = singles[:len(singles)-1]
		for _, second := range letters {
			doubles = append(doubles, first+second)
		}
	}
	return slices.Concat(singles, doubles)
}

// Field implements overlay.Modal.
func (h *Hints) Field() *kit.Field { return nil }

// Pointer implements overlay.Modal.
func (h *Hints) Pointer(_ *kit.Style, p kit.Pointer) bool { return p.Action == input.Press }

// Key implements overlay.Modal. A letter that starts no label does nothing.
func (h *Hints) Key(k input.Key) bool {
	code := k.Code
	if code > unicode.MaxASCII && k.Base != 0 {
		code = k.Base
	}
	switch {
	case code == input.KeyEscape || k.Interrupts():
		return true
	case code == input.KeyBackspace:
		h.typed = ""
		return false
	case k.Action != input.Press || k.Mods&^(input.Locks|input.Shift) != 0:
		return false
	}
	typed := h.typed + string(code)
	for _, candidate := range h.hints {
		if candidate.label == typed {
			candidate.Spot = candidate.in.SpotAt(candidate.at)
			h.choose(candidate.Target, k.Mods&input.Shift != 0)
			return true
		}
		if strings.HasPrefix(candidate.label, typed) {
			h.typed = typed
		}
	}
	return false
}

// Draw implements overlay.Modal.
func (h *Hints) Draw(c kit.Canvas, _ image.Rectangle) {
	var area, labelled image.Rectangle
	panes := make([]pane.Pane, len(h.sources)) // copies, since Find may still be reading
	for i, s := range h.sources {
		p := &panes[i]
		*p = *s.frozen
		p.Put(s.live.Box)
		area = area.Union(p.Frame)
		var opts pane.DrawOptions
		for _, t := range h.left(p.ID) {
			opts.Link = append(opts.Link, t.spans...)
			labelled = labelled.Union(p.Rect(t.spans[0]))
		}
		c.Fill(p.Frame, c.Scene.Background, 0)
		p.Draw(c, opts)
	}
	if room := c.Px(40); labelled.Max.Y > area.Max.Y-room { // the caption must not cover the newest
		area.Max.Y = area.Min.Y + room
	}
	overlay.Caption(c, area, h.caption, scene.Right)
	for i := range panes {
		for _, t := range h.left(panes[i].ID) {
			drawLabel(c, &panes[i], t.spans[0], t.label[len(h.typed):])
		}
	}
}

// left returns a session's hints that what has been typed can still lead to.
func (h *Hints) left(id wire.ID) []hint {
	return slices.DeleteFunc(slices.Clone(h.hints), func(t hint) bool { return t.Session != id || !strings.HasPrefix(t.label, h.typed) })
}

// drawLabel starts a cell early, which is mostly a space, so as to hide little of the target.
func drawLabel(c kit.Canvas, p *pane.Pane, target view.Span, label string) {
	r := p.Rect(target)
	r.Min.X -= p.Cell.X
	r.Max.X = r.Min.X + max(c.TextWidth(label, scene.BodyBold)+c.Px(2), p.Cell.X)
	r = kit.Within(r, p.Frame)
	c.Fill(r, c.Text, 3)
	c.Label(r, label, scene.BodyBold, c.Panel, scene.Center)
}
