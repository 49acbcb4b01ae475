package server

import "testing"

// A descriptor that an upgrade has listed must not be closed: its number could by then be another file's.
func TestAnOutboxThatIsClosingItsSocketCannotBeHeld(t *testing.T) {
	finishing, finished := make(chan struct{}), make(chan struct{})
	o := newOutbox(nil, func() {
		close(finishing)
		<-finished
	})
	defer close(finished)
	if _, open := o.hold(); !open {
		t.Error("a new outbox is not open")
	}
	o.close()
	o.release()
	<-finishing
	if _, open := o.hold(); open {
		t.Error("it is held as open")
	}
}
