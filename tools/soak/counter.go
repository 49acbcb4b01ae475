//go:build linux

package main

import (
	"fmt"
	"strconv"
	"strings"
	"sync"

	"boringterminal/internal/config"
	"boringterminal/internal/testbed"
)

const counterTitle = "counter"

// count prints numbered lines until its home has a file named stop, and then says how many there were. Stray keys do not show.
const count = `stty -echo -isig -ixon -icanon
	until [ -e "$HOME/stop" ]; do echo $((n += 1)); sleep 0.05; done; echo "total $n"; exec sleep infinity`

// A counter is a session on the host that prints numbered lines. They are checked twice: in the
// history, and in every picture drawn by an attach that watches for the whole run.
type counter struct {
	t       testbed.T
	in      *testbed.Instance
	id      int
	watcher *terminal
	history ledger

	mu    sync.Mutex
	shown int   // the last number in the watcher's latest picture
	fault error // the first in any picture
}

func newCounter(t testbed.T, in *testbed.Instance) *counter {
	c := &counter{t: t, in: in, id: in.Open("--host", hostName, "--title", counterTitle, "--", "bash", "-c", count)}
	c.history.kept = config.Default().Scrollback
	c.watcher = startAttach(t, in, c.see, strconv.Itoa(c.id))
	c.watcher.press(focusLost) // so that only a window's session is focused
	c.check()
	return c
}

func (c *counter) see(picture string) {
	bottomRow := strings.LastIndex(strings.TrimSuffix(picture, "\n"), "\n") + 1 // is attach's own
	rows, _, _ := strings.Cut(picture[:bottomRow], "total")
	_, last, err := consecutive(rows)
	c.mu.Lock()
	defer c.mu.Unlock()
	if err == nil && last != 0 && last < c.shown {
		err = fmt.Errorf("it went back from line %d to line %d", c.shown, last)
	}
	if err != nil && c.fault == nil {
		c.fault = fmt.Errorf("%w:\n%s", err, picture)
	}
	c.shown = max(c.shown, last)
}

// awaitShown waits until the watcher has drawn a line, with no bad picture so far.
func (c *counter) awaitShown(line int) {
	testbed.Eventually(c.t, fmt.Sprint("attach to show line ", line), func() bool {
		c.watcher.checkRunning()
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.fault != nil {
			c.t.Fatalf("the numbered lines in attach: %v", c.fault)
		}
		return c.shown >= line
	})
}

func (c *counter) record(history string) {
	if err := c.history.add(history); err != nil {
		c.t.Fatalf("the numbered lines in the history: %v", err)
	}
}

// check reads the history, and waits for a line that is newer than all of it to be drawn.
func (c *counter) check() {
	c.record(c.in.Text(c.id))
	c.awaitShown(c.history.last + 1)
}

// finish stops the counting, and returns the number of lines once they are all accounted for.
func (c *counter) finish(home string) int {
	testbed.WriteFile(c.t, home+"/stop", "", 0o600)
	c.in.AwaitText(c.id, "total ")
	history, total, _ := strings.Cut(c.in.Text(c.id), "total ")
	c.record(history)
	if total = strings.TrimSpace(total); total != strconv.Itoa(c.history.last) {
		c.t.Fatalf("the host printed %s lines, and its history ends at %d", total, c.history.last)
	}
	c.awaitShown(c.history.last)
	return c.history.last
}
