package outer

import (
	"cmp"
	"errors"
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// watchInput never reads, since a read from the background would stop the process
// and one left waiting would take what is typed for the shell.
func (t *Terminal) watchInput() {
	for {
		hasInput(nil)
		t.Readable <- struct{}{}
		<-t.read
	}
}

// hasInput waits until a read would not. macOS cannot poll a terminal, but can select on one.
func hasInput(timeout *unix.Timeval) bool {
	var set unix.FdSet
	set.Set(unix.Stdin)
	n, err := unix.Select(unix.Stdin+1, &set, nil, nil, timeout)
	return n > 0 || err != nil && !errors.Is(err, unix.EINTR)
}

// Read returns the events that waiting input completes, which may be none.
func (t *Terminal) Read() ([]Event, error) {
	events, err := t.take(0)
	t.read <- struct{}{}
	return events, err
}

// Expire returns the events that the input so far makes without more.
func (t *Terminal) Expire() []Event {
	t.Expired = nil
	return t.decoder.Expire()
}

func (t *Terminal) take(wait time.Duration) ([]Event, error) {
	timeout := unix.NsecToTimeval(wait.Nanoseconds())
	if !hasInput(&timeout) {
		return nil, nil
	}
	data := make([]byte, 4096)
	n, err := os.Stdin.Read(data)
	if n == 0 {
		return nil, cmp.Or(err, io.EOF)
	}
	events := t.decoder.Feed(data[:n])
	for _, event := range events {
		if _, ok := event.(Background); ok {
			t.answerDue = time.Time{}
		}
	}
	t.Expired = nil
	if patience := t.decoder.Patience(); patience > 0 {
		t.Expired = time.After(patience)
	}
	return events, nil
}
