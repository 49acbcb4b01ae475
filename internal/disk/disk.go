// Package disk puts a deadline on the paths that a user or a program chose.
//
// Any of them may lie on a network mount that has stopped answering, where a system call never
// returns and cannot be interrupted. All that can be done is to leave it behind: on a goroutine
// with [Do], or in another process with [Register].
package disk

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"
)

// Patience is how long a disk has to answer. It leaves time to do something else within two seconds.
const Patience = 1200 * time.Millisecond

// maxOverdue bounds the calls that were left behind, each of which holds a thread.
const maxOverdue = 256

// ErrHung means that a path did not answer in time.
var ErrHung = errors.New("does not answer")

// Hung returns the error for a path that did not answer.
func Hung(path string) error { return fmt.Errorf("%s %w", path, ErrHung) }

// Do returns what work does, which touches path, or else after Patience an error that is ErrHung.
// Work may then still finish, so it must share nothing with its caller. Until it does, path and all
// beneath it fail at once.
func Do[T any](path string, work func() (T, error)) (T, error) {
	var none T
	if overdue.covers(path) {
		return none, Hung(path)
	}
	var (
		value T
		err   error
	)
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		value, err = work()
	}()
	select {
	case <-finished:
		return value, err
	case <-time.After(Patience):
	}
	overdue.add(path, 1)
	go func() {
		<-finished
		overdue.add(path, -1)
	}()
	return none, Hung(path)
}

// overdueCalls counts, for each path, the calls that have outlived their deadline.
type overdueCalls struct {
	mu     sync.Mutex
	byPath map[string]int
	total  int
}

var overdue = overdueCalls{byPath: map[string]int{}}

func (o *overdueCalls) add(path string, n int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.total += n
	o.byPath[path] += n
	if o.byPath[path] == 0 {
		delete(o.byPath, path)
	}
}

func (o *overdueCalls) full() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.total >= maxOverdue
}

// covers reports whether a call on path would be left behind too.
func (o *overdueCalls) covers(path string) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	for hung := range o.byPath {
		if hung != "" && strings.HasPrefix(path+"/", hung+"/") {
			return true
		}
	}
	return o.total >= maxOverdue
}
