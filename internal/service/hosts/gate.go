package hosts

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"

	"boringterminal/internal/osc7501"
	"boringterminal/internal/vt"
	"boringterminal/internal/vt/graphics"
	"boringterminal/internal/wire"
)

// What a host may send. Each limit is above anything that a sound service does.
const (
	// maxPacket holds one summary with every record at its largest, escaped.
	maxPacket = 16 << 20
	// maxValues bounds what a packet's JSON unpacks to, since "{}," is a whole summary.
	maxValues = 32 << 10
	// maxFrame is a frame with every image that a terminal can hold.
	maxFrame = graphics.Quota + 32<<20
	// maxString is for any text but a reply's and the clipboard's.
	maxString = 64 << 10
)

// What is kept of it.
const (
	keptString  = 4096
	keptRecords = 64 << 10 // bytes, for one session
	keptJobs    = 32
)

// errBroken marks what no sound service sends. The link is closed, and not tried again unasked.
var errBroken = errors.New("it broke the protocol")

func broken(format string, args ...any) error {
	return fmt.Errorf("%w: %s", errBroken, fmt.Sprintf(format, args...))
}

// A gate is the one way in for what another machine sends. It bounds each packet before reading it,
// and lets through only messages that describe or draw that machine's own sessions.
type gate struct {
	in    *bufio.Reader
	parts wire.Assembler
	// viewed reports whether any picture has been asked for.
	viewed func() bool
}

func newGate(stream io.Reader, viewed func() bool) *gate {
	return &gate{in: bufio.NewReaderSize(stream, 32<<10), parts: wire.Assembler{Limit: maxFrame}, viewed: viewed}
}

// An arrival is a message or a whole frame.
type arrival struct {
	message *wire.Message
	frame   wire.Frame
}

func (g *gate) next() (arrival, error) {
	got, err := g.read()
	if errors.Is(err, wire.ErrMalformed) {
		err = broken("%v", err)
	}
	return got, err
}

func (g *gate) read() (arrival, error) {
	for {
		kind, payload, err := wire.ReadPacketUpTo(g.in, maxPacket)
		if err != nil {
			return arrival{}, err
		}
		if (kind == wire.KindImage || kind == wire.KindFrame) && !g.viewed() {
			return arrival{}, broken("a picture, though none was asked for")
		}
		switch kind {
		case wire.KindHello:
			return arrival{}, broken("a second hello")
		case wire.KindControl:
			message, err := decodeMessage(payload)
			return arrival{message: message}, err
		case wire.KindImage:
			if err := g.parts.AddImage(payload); err != nil {
				return arrival{}, err
			}
		case wire.KindFrame:
			if frame, complete, err := g.parts.AddData(payload); complete || err != nil {
				return arrival{frame: frame}, err
			}
		}
	}
}

// countValues returns about how many values a JSON text holds, without unpacking it.
func countValues(text []byte) (count int) {
	quoted := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case !quoted && (c == ',' || c == '{' || c == '['):
			count++
		}
	}
	return count
}

func decodeMessage(payload []byte) (*wire.Message, error) {
	if countValues(payload) > maxValues {
		return nil, broken("a message of over %d values", maxValues)
	}
	m, err := wire.Decode[wire.Message](payload)
	if err != nil {
		return nil, err
	}
	var c checker
	c.require(m.Select == nil && m.Raise == nil, "a request to select or raise a window")
	c.require(!m.Pause, "a request to pause")
	if m.Update != nil {
		c.update(m.Update)
	}
	if m.Reply != nil {
		c.reply(m.Reply)
	}
	if m.Notice != nil {
		m.Notice.Shell = ""
		c.text(&m.Notice.Text)
	}
	if m.Upgraded != nil {
		c.text(&m.Upgraded.Version)
	}
	return m, c.err
}

// A checker keeps the first fault that it finds, and cuts what is merely long.
type checker struct{ err error }

func (c *checker) require(holds bool, fault string) {
	if !holds && c.err == nil {
		c.err = broken("%s", fault)
	}
}

func (c *checker) text(texts ...*string) {
	for _, text := range texts {
		c.require(len(*text) <= maxString, "a text of over 64 KiB")
		*text = plainText(*text)
		if len(*text) > keptString {
			*text = strings.Clone(strings.ToValidUTF8((*text)[:keptString], ""))
		}
	}
}

// times refuses any that can be read but not written again, which would fail every list.
func (c *checker) times(times ...time.Time) {
	for _, t := range times {
		_, err := t.MarshalJSON()
		c.require(err == nil, "an impossible time")
	}
}

// plainText replaces what no screen's text holds, and what a terminal that printed it would obey.
func plainText(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func (c *checker) distinct(ids []wire.ID) {
	c.require(len(ids) <= wire.MaxListed, "too many sessions")
	unique := slices.Compact(slices.Sorted(slices.Values(ids)))
	c.require(len(unique) == len(ids) && !slices.Contains(ids, 0), "a session listed twice, or with no id")
}

func (c *checker) update(u *wire.Update) {
	u.Layout = nil // where its sessions go is decided here
	c.distinct(u.Order)
	c.sessions(u.Changed)
}

func (c *checker) reply(r *wire.Reply) {
	c.require(r.Change == nil && r.Status == nil, "an answer to what was not asked")
	r.Layout, r.Windows = nil, nil
	c.text(&r.Group)
	c.sessions(r.Sessions)
	c.require(len(r.Matches) <= wire.MaxListed, "too many matches")
	for i := range r.Matches {
		c.text(&r.Matches[i].Newest)
	}
	if r.Error != nil {
		c.text(&r.Error.Message, &r.Error.Code)
	}
}

func (c *checker) sessions(list []wire.Session) {
	ids := make([]wire.ID, len(list))
	for i := range list {
		ids[i] = list[i].ID
		c.session(&list[i])
	}
	c.distinct(ids)
}

func (c *checker) session(s *wire.Session) {
	c.require(slices.Contains([]wire.State{wire.Idle, wire.Working, wire.NeedsYou, wire.Exited}, s.State), "a session in an unknown state")
	c.require(0 <= s.Cols && s.Cols <= vt.MaxCols && 0 <= s.Rows && s.Rows <= vt.MaxRows, "a session of an impossible size")
	c.require(len(s.Records) <= osc7501.MaxRecords, "too many records")
	c.text(&s.Title, &s.Name, &s.Cwd, &s.CwdHost, &s.Branch, &s.Command, &s.Question, &s.Host, &s.Link.Name)
	c.text(&s.Reason.Message, (*string)(&s.Reason.Source), (*string)(&s.Reason.Cause))
	c.times(s.Reason.Since, s.BlockedSince, s.WorkingSince)
	s.Group, s.Link = "", wire.Link{Name: s.Link.Name}
	s.Progress.Value = min(max(s.Progress.Value, 0), 100)

	s.Jobs = slices.Clone(s.Jobs[:min(len(s.Jobs), keptJobs)])
	for i := range s.Jobs {
		c.text(&s.Jobs[i])
	}
	records, size := []osc7501.Record{}, 0
	for _, r := range s.Records {
		c.text(&r.ID, &r.App, &r.Title, &r.Msg, (*string)(&r.State), (*string)(&r.Kind))
		r.Progress.Value = min(max(r.Progress.Value, 0), 100)
		size += len(r.ID) + len(r.App) + len(r.Title) + len(r.Msg) + len(r.State) + len(r.Kind)
		if size <= keptRecords {
			records = append(records, r)
		}
	}
	s.Records = records
}
