package outer

import (
	"cmp"
	"errors"
	"io"
	"os"
	"regexp"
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
	events, err := t.take()
	t.read <- struct{}{}
	return events, err
}

// Expire returns the events that the input so far makes without more.
func (t *Terminal) Expire() []Event {
	t.Expired = nil
	return t.decoder.Expire()
}

func (t *Terminal) take() ([]Event, error) {
	if !hasInput(&unix.Timeval{}) {
		return nil, nil
	}
	data := make([]byte, 4096)
	n, err := os.Stdin.Read(data)
	if n == 0 {
		return nil, cmp.Or(err, io.EOF)
	}
	events := t.decoder.Feed(data[:n])
	t.Expired = nil
	if patience := t.decoder.Patience(); patience > 0 {
		t.Expired = time.After(patience)
	}
	return events, nil
}

var attributes = regexp.MustCompile(`^\x1b\[\?[0-9;]*c$`)

// skipToAttributes drops input up to the end of the answer to askAttributes.
// It reads a byte at a time, since what follows is the shell's.
func skipToAttributes(deadline time.Time) {
	var sequence []byte
	next := make([]byte, 1)
	for !attributes.Match(sequence) && time.Now().Before(deadline) {
		timeout := unix.NsecToTimeval(max(time.Until(deadline), 0).Nanoseconds())
		if !hasInput(&timeout) {
			continue
		}
		if _, err := os.Stdin.Read(next); err != nil {
			return
		}
		if next[0] == escape || len(sequence) == maxSequence {
			sequence = sequence[:0]
		}
		sequence = append(sequence, next[0])
	}
}
