package inbox

import (
	"cmp"
	"fmt"
	"image"
	"strings"
	"time"

	"boringterminal/internal/kit"
	"boringterminal/internal/osc7501"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/wire"
)

// Sizes in points.
const (
	minWidth   = 680
	footer     = 28
	header     = 50
	padding    = 6
	lineHeight = 19
	gutter     = 26
	indent     = 14
)

// longRun is how long a command runs without a report before the inbox says that its dot cannot be relied on.
const longRun = time.Minute

const unreported = "Has reported nothing, so it may wait without a dot. See docs/agents.md"

// lines counts the lines of a session's entry: its title, its note, its records.
func (b *Inbox) lines(s *wire.Session) int {
	if b.note(s) != "" {
		return 2 + len(records(s))
	}
	return 1 + len(records(s))
}

// records returns those worth a line: a lone one that says only "working" repeats the status, and a host's its link's state.
func records(s *wire.Session) []osc7501.Record {
	if s.Link.Name != "" || len(s.Records) == 1 && s.Records[0] == (osc7501.Record{State: osc7501.Working}) {
		return nil
	}
	return s.Records
}

// note is a session's reason, unless its one record repeats that, or else a warning that it gives none.
func (b *Inbox) note(s *wire.Session) string {
	switch why := kit.Why(s); {
	case len(records(s)) == 1 && s.Records[0].Msg == why:
		return ""
	case why == "" && s.Unreported && !s.WorkingSince.IsZero() && b.now.Sub(s.WorkingSince) >= longRun:
		return unreported
	default:
		return kit.Safe(why)
	}
}

// Draw adds the inbox: the filter, the list and the preview, which is as wide as a terminal if the window allows.
// The session that is being answered gets all the room, so that its whole question shows.
func (b *Inbox) Draw(c kit.Canvas, bounds image.Rectangle) {
	b.followQuery()
	b.tops = append(b.tops[:0], c.Px(padding))
	for i, s := range b.shown {
		b.tops = append(b.tops, b.tops[i]+b.height(c, s))
	}
	width, height := c.Px(minWidth), c.Px(padding)
	for _, s := range b.sessions { // not just those shown, so that nothing moves as the filter is typed
		width = max(width, s.Cols*b.preview.cell.X+c.Margins().X+2*c.Hairline())
		height += b.height(c, s)
	}
	bounds = c.Pad(bounds, 12, 12)
	b.card = kit.Centered(bounds, image.Pt(min(width, bounds.Dx()), bounds.Dy()))
	c.Scrim()
	c.Card(b.card, 10)

	rest := b.card.Inset(c.Hairline())
	b.drawFooter(c, kit.CutBottom(&rest, c.Px(footer)))
	if i := b.index(); b.answer.on && i >= 0 {
		b.scroll.Fit(image.Rectangle{}, 0)
		entry := kit.CutTop(&rest, min(b.tops[i+1]-b.tops[i], c.Px(2*lineHeight+2*padding))+c.Px(padding))
		kit.CutTop(&entry, c.Px(padding/2))
		b.drawSession(c.Clipped(entry), b.shown[i], entry)
	} else {
		b.query.Draw(c, c.Pad(kit.CutTop(&rest, c.Px(header)), 10, 10), true)
		c.Fill(kit.CutTop(&rest, c.Hairline()), c.Border, 0)
		b.drawList(c, kit.CutTop(&rest, min(height+c.Px(padding), rest.Dy()*11/20)))
	}
	c.Fill(kit.CutTop(&rest, c.Hairline()), c.Border, 0)
	c.Fill(kit.CutBottom(&rest, c.Hairline()), c.Border, 0)
	b.drawPreview(c, rest)
}

func (b *Inbox) height(c kit.Canvas, s *wire.Session) int {
	return b.lines(s)*c.Px(lineHeight) + 2*c.Px(padding)
}

func (b *Inbox) drawList(c kit.Canvas, list image.Rectangle) {
	b.scroll.Fit(list, b.tops[len(b.shown)]+c.Px(padding))
	if i := b.index(); b.reveal && i >= 0 {
		b.scroll.Reveal(b.tops[i]-c.Px(padding), b.tops[i+1]+c.Px(padding))
	}
	b.reveal = false
	if len(b.shown) == 0 {
		c.Label(list, "No session matches", scene.Body, c.Faint, scene.Center)
	}
	c = c.Clipped(list)
	for i, s := range b.shown {
		if r := c.Pad(b.scroll.Place(b.tops[i], b.tops[i+1]), padding+2, 0); r.Overlaps(list) {
			b.drawSession(c, s, r)
		}
	}
	b.scroll.Draw(c)
}

func (b *Inbox) drawSession(c kit.Canvas, s *wire.Session, r image.Rectangle) {
	if s.ID == b.current && !b.answer.on {
		c.Fill(r, c.Selected, 6)
	}
	r = c.Pad(r, 0, padding)
	kit.CutRight(&r, c.Px(10))
	line := kit.CutTop(&r, c.Px(lineHeight))
	c.Mark(kit.CutLeft(&line, c.Px(gutter)), kit.MarkOf(s))
	kit.CutLeft(&r, c.Px(gutter))

	c.Trail(&line, b.status(s), scene.Small, c.Dim)
	if len(s.Records) == 0 {
		drawProgress(c, &line, s.Progress)
	}
	ink := c.Text
	if s.ExitCode != nil {
		ink = c.Faint
	}
	context := c.TextWidth(b.names.Context(s, c.Columns(line.Dx()/2, scene.Small)), scene.Small)
	c.Lead(&line, b.names.Title(s, c.Columns(line.Dx()-context-c.Px(kit.Gap), scene.BodyBold)), scene.BodyBold, ink)
	c.Label(line, b.names.Context(s, c.Columns(line.Dx(), scene.Small)), scene.Small, c.Dim, scene.Left)

	if note := b.note(s); note == unreported {
		c.Label(kit.CutTop(&r, c.Px(lineHeight)), note, scene.Small, c.Faint, scene.Left)
	} else if note != "" {
		c.Label(kit.CutTop(&r, c.Px(lineHeight)), note, scene.Small, c.Text, scene.Left)
	}
	for _, branch := range tree(records(s)) {
		if line := kit.CutTop(&r, c.Px(lineHeight)); line.Dy() == c.Px(lineHeight) && line.Overlaps(c.Clip) {
			drawRecord(c, branch, line)
		}
	}
}

// status is the words at the right of a title: the exit code, how long it has waited or worked, or the state.
func (b *Inbox) status(s *wire.Session) string {
	if s.Unreachable {
		return "unreachable"
	}
	if s.Link.Name != "" && s.Since().IsZero() {
		return "host"
	}
	doing, since := "waiting ", s.Since()
	if since.IsZero() {
		doing, since = "working ", s.WorkingSince
	}
	if since.IsZero() {
		return cmp.Or(kit.Exit(s), string(s.State))
	}
	lasted, _ := age(b.now.Sub(since))
	return kit.Join(kit.Exit(s), doing+lasted)
}

func drawRecord(c kit.Canvas, b branch, line image.Rectangle) {
	for range b.depth {
		step := kit.CutLeft(&line, c.Px(indent))
		kit.CutLeft(&step, c.Px(3))
		c.Box(kit.CutLeft(&step, c.Hairline()), scene.Translucent(c.Faint, 110), 0, 0)
	}
	state, stateInk, ink := string(b.State), c.Dim, c.Dim
	if b.Kind != "" {
		state += ": " + string(b.Kind)
	}
	switch b.State {
	case osc7501.Blocked:
		stateInk, ink = c.Text, c.Text
	case osc7501.Error:
		stateInk = c.Error
	}
	c.Trail(&line, state, scene.Small, stateInk)
	drawProgress(c, &line, b.Progress)

	name := cmp.Or(kit.Safe(b.Title), b.ID[strings.LastIndexByte(b.ID, '/')+1:], b.App)
	c.Lead(&line, name, scene.SmallBold, c.Dim)
	if b.App != name {
		c.Lead(&line, b.App, scene.Small, c.Faint)
	}
	c.Label(line, kit.Safe(b.Msg), scene.Small, ink, scene.Left)
}

// drawProgress takes room from the right of line for a bar and its figure.
func drawProgress(c kit.Canvas, line *image.Rectangle, p osc7501.Percent) {
	if !p.Known {
		return
	}
	c.Trail(line, fmt.Sprintf("%d%%", p.Value), scene.Small, c.Dim)
	bar := kit.CutRight(line, c.Px(48))
	bar = kit.Centered(bar, image.Pt(bar.Dx(), c.Px(4)))
	kit.CutRight(line, c.Px(8))
	c.Box(bar, scene.Translucent(c.Faint, 90), 2, 0)
	c.Fill(kit.CutLeft(&bar, bar.Dx()*p.Value/100), c.Dim, 2)
}
