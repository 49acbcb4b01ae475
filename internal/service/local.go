package service

import (
	"fmt"
	"slices"

	"boringterminal/internal/input"
	"boringterminal/internal/service/registry"
	"boringterminal/internal/session"
	"boringterminal/internal/wire"
)

// A local is a session on this machine, as the registry lists it.
type local struct{ *session.Session }

// locals returns this machine's sessions in order, and then those whose closing can be undone.
func locals(sessions *registry.Registry) (list []*session.Session) {
	for _, e := range sessions.All() {
		if l, ok := e.Session.(local); ok {
			list = append(list, l.Session)
		}
	}
	return list
}

// isOwn reports whether a row is a session of this machine's, and not a host or one of its sessions.
func isOwn(summary wire.Session) bool { return summary.Host == "" && summary.Link.Name == "" }

// isEmpty reports whether no session is listed, here or elsewhere.
func isEmpty(sessions *registry.Registry) bool {
	return !slices.ContainsFunc(sessions.Entries(), func(e registry.Entry) bool { return e.Summary.Link.Name == "" })
}

// findLocal returns a listed session of this machine's, or nil.
func findLocal(sessions *registry.Registry, id wire.ID) *session.Session {
	found, _ := sessions.Find(id)
	l, _ := found.(local)
	return l.Session
}

func (l local) Handle(r *wire.Request, from session.Viewer, answer func(wire.Reply, error)) (cancel func()) {
	done := func(err error) { answer(wire.Reply{}, err) }
	text := func(text string, err error) { answer(wire.Reply{Text: []byte(text)}, err) }
	switch r.Op {
	case wire.OpKey:
		if r.Block != 0 {
			l.AnswerKey(from, r.Block, input.Key(*r.Key), done)
			break
		}
		l.KeyFrom(from, input.Key(*r.Key))
		done(nil)
	case wire.OpPaste:
		if r.Block != 0 {
			l.AnswerText(from, r.Block, string(r.Data), done)
			break
		}
		l.PasteFrom(from, string(r.Data), done)
	case wire.OpWrite:
		l.WriteFrom(from, r.Block, r.Data, done)
	case wire.OpPasteHeld:
		l.PasteHeld(from, done)
	case wire.OpCredit:
		l.CreditFrom(from)
		done(nil)
	case wire.OpMouse:
		l.Mouse(input.Mouse(*r.Mouse))
		done(nil)
	case wire.OpCommand:
		l.CommandFrom(from, r.Command.ForView(), text)
	case wire.OpGet:
		l.Read(r.Get(), text)
	case wire.OpSend:
		l.Type(r.Send(), done)
	case wire.OpRename:
		l.Rename(r.Text, done)
	case wire.OpUnread:
		l.MarkUnread(done)
	case wire.OpWait:
		return l.Wait(r.Until, func(summary wire.Session, err error) { answer(wire.Reply{Sessions: []wire.Session{summary}}, err) })
	default:
		done(fmt.Errorf("a session does not take the request %.40q", r.Op))
	}
	return nil
}
