package disk

import (
	"errors"
	"os"
	"sync"
	"time"
)

// An isolator starts a worker when one is needed, and stops it when it is not.
type isolator struct {
	mu     sync.Mutex
	args   []string // nil until Isolate
	worker *worker
	calls  int
	idle   *time.Timer
}

var isolation isolator

// Isolate moves registered functions into a worker process from now on.
// Run with args, this program must call [Serve] on its standard input and output. No args undoes it.
// It does nothing in a worker, which might otherwise start workers without end.
func Isolate(args ...string) {
	if os.Getenv(envWorker) != "" {
		return
	}
	isolation.mu.Lock()
	defer isolation.mu.Unlock()
	isolation.args = args
}

// Pause stops the worker, and holds every call until resume, so that this process can exec.
func Pause() (resume func()) {
	isolation.mu.Lock()
	if w := isolation.worker; w != nil {
		isolation.worker = nil
		w.stop()
	}
	return isolation.mu.Unlock
}

// call tries a second worker, since the first may have been leaving.
func (i *isolator) call(r request) (data []byte, err error) {
	for range 2 {
		w := i.acquire()
		if w == nil {
			return nil, errNoWorker
		}
		data, err = w.call(r)
		i.release()
		if !errors.Is(err, errNoWorker) {
			break
		}
	}
	return data, err
}

// acquire returns a worker that stays until release, or nil if there can be none.
func (i *isolator) acquire() *worker {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.args == nil {
		return nil
	}
	if i.worker == nil || !i.worker.alive() {
		i.worker, _ = startWorker(i.args) // out of descriptors or processes, the call is made here
	}
	if i.worker != nil {
		i.calls++
	}
	return i.worker
}

func (i *isolator) release() {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.calls--
	if i.idle == nil {
		i.idle = time.AfterFunc(workerIdle, i.stopIdle)
	}
	i.idle.Reset(workerIdle)
}

func (i *isolator) stopIdle() {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.calls == 0 && i.worker != nil {
		i.worker.stop()
		i.worker = nil
	}
}
