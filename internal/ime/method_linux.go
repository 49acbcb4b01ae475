package ime

import (
	"image"
	"os"
	"time"

	"boringterminal/internal/ime/ibus"
	"boringterminal/internal/input"
)

// retryInterval spaces the attempts, made as keys are pressed, to reach an
// input method that is restarting. Gaining the focus always tries.
const retryInterval = 3 * time.Second

// method is the state of the conversation with IBus.
type method struct {
	enabled  bool
	focused  bool
	timeout  time.Duration
	link     *link // nil while there is no input method
	ready    bool  // link has connected
	retryAt  time.Time
	waiting  []offer         // strokes not yet delivered, oldest first
	location image.Rectangle // the cursor as IBus last heard it
}

// An offer is a stroke that waits for IBus's answer, or behind one that does.
type offer struct {
	stroke
	sym   uint32 // zero if IBus was not asked
	given bool   // IBus forwarded the key back
}

func (k *Keyboard) start() {
	k.method = method{enabled: usesIBus(os.Getenv("XMODIFIERS")), timeout: replyTimeout}
}

func (k *Keyboard) stop() {
	k.method.enabled = false
	k.disconnect()
}

func (k *Keyboard) connect() {
	if m := &k.method; m.enabled && m.link == nil {
		m.link = newLink(k, m.timeout)
	}
}

func (k *Keyboard) disconnect() {
	m := &k.method
	if m.link != nil {
		m.link.close()
	}
	m.link, m.ready, m.location = nil, false, image.Rectangle{}
}

func (k *Keyboard) focus(focused bool) {
	k.method.focused = focused
	if focused {
		k.connect()
	}
	k.request(func(c *ibus.Context) error { return c.Focus(focused) })
}

func (k *Keyboard) reset() { k.request((*ibus.Context).Reset) }

func (k *Keyboard) cursorMoved() {
	r := k.cursor
	if k.method.ready && k.opts.Origin != nil {
		r = r.Add(k.opts.Origin())
	}
	if k.method.ready && r != k.method.location {
		k.method.location = r
		k.request(func(c *ibus.Context) error { return c.SetCursor(r) })
	}
}

// request has the link's goroutine make a call, after those already requested.
func (k *Keyboard) request(call func(*ibus.Context) error) {
	if m := &k.method; m.ready && !m.link.request(call) {
		k.lost()
	}
}

func (k *Keyboard) route(s stroke) {
	m := &k.method
	if m.link == nil && !m.retryAt.IsZero() && time.Now().After(m.retryAt) {
		k.connect()
	}
	key, ok := ibus.Encode(s.Key, s.scancode)
	if !ok || !m.ready || s.Types() && k.opts.Reserved != nil && k.opts.Reserved(s.Key) {
		m.waiting = append(m.waiting, offer{stroke: s})
		k.advance()
		return
	}
	m.waiting = append(m.waiting, offer{stroke: s, sym: key.Sym})
	k.advance()
	if s.Types() {
		k.cursorMoved()
	}
	l := m.link
	k.request(func(c *ibus.Context) error {
		used, err := c.ProcessKey(key)
		if err == nil {
			l.post(func() { k.answered(used) })
		}
		return err
	})
}

// advance delivers the waiting strokes up to the first that IBus must answer.
func (k *Keyboard) advance() {
	for len(k.method.waiting) > 0 {
		if k.method.waiting[0].sym != 0 {
			k.composition.open()
			return
		}
		k.composition.pass(k.nextWaiting().stroke)
	}
}

func (k *Keyboard) nextWaiting() offer {
	o := k.method.waiting[0]
	k.method.waiting = k.method.waiting[1:]
	return o
}

func (k *Keyboard) poll() {
	if l := k.method.link; l != nil {
		for _, event := range l.take() {
			if k.method.link == l {
				event()
			}
		}
	}
}

func (k *Keyboard) connected() {
	k.method.ready = true
	if k.method.focused {
		k.focus(true)
	}
}

func (k *Keyboard) answered(used bool) {
	o := k.nextWaiting()
	k.composition.settle(o.stroke, !used || o.given)
	k.advance()
}

// forwarded takes a key from IBus: usually the one on offer, which engines
// hand back this way so that it follows the text they commit.
func (k *Keyboard) forwarded(key ibus.Key) {
	if w := k.method.waiting; len(w) > 0 && w[0].sym == key.Sym {
		w[0].given = true
	} else if decoded, ok := key.Decode(); ok {
		k.composition.sendCommitted()
		k.opts.Key(decoded)
	}
}

// lost carries on without the input method, losing nothing that was typed. An
// Enter that may have been meant for the composition is the exception.
func (k *Keyboard) lost() {
	m, c := &k.method, &k.composition
	if m.ready || !m.retryAt.IsZero() {
		m.retryAt = time.Now().Add(retryInterval)
	}
	k.disconnect()
	composing := c.active() || c.opened && c.composed
	c.opened = false
	c.commit(c.cleared + c.preedit.Text)
	c.setPreedit(Preedit{})
	for len(m.waiting) > 0 {
		if o := k.nextWaiting(); !composing || o.Code != input.KeyEnter && o.Code != input.KeyPadEnter {
			c.pass(o.stroke)
		}
	}
}
