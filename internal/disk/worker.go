package disk

import (
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"time"
)

// A thread that waits for a FUSE server cannot be killed, and exec first kills every other thread.
// So one call left behind would hang the service's next upgrade, or keep a command from ending.
// Such calls are therefore made in a worker process, which can be walked away from.

const (
	// workerPatience covers a worker's start on a busy machine. The disk's own deadline runs in the worker.
	workerPatience = 10 * time.Second
	// workerIdle is how long an unused worker keeps its memory. It outlasts the gap between two readings of a busy session's branch.
	workerIdle = 3 * time.Second
	// reapPatience is how long a killed worker gets to die.
	reapPatience = 200 * time.Millisecond
)

// envWorker is set in a worker's environment.
const envWorker = "BORINGTERMINAL_DISK_WORKER"

var errNoWorker = errors.New("there is no worker")

type request struct {
	Seq        uint64
	Name, Path string
	In         []byte
}

type response struct {
	Seq     uint64
	Out     []byte
	Failure *failure
	// Unknown comes from a worker of another version, which lacks the function.
	Unknown bool
}

// Serve is the worker: it answers the requests on in until that ends.
func Serve(in io.Reader, out io.WriteCloser) {
	Isolate() // a worker has none of its own
	decoder, encoder := gob.NewDecoder(in), gob.NewEncoder(out)
	var writing sync.Mutex
	defer out.Close() // a process keeps its descriptors for as long as a thread is stuck
	for {
		var r request
		if decoder.Decode(&r) != nil || overdue.full() { // the next worker starts with no threads held
			return
		}
		go func() {
			answer := response{Seq: r.Seq, Unknown: registered[r.Name] == nil}
			if !answer.Unknown {
				data, err := Do(r.Path, func() ([]byte, error) { return registered[r.Name](r.In) })
				answer.Out, answer.Failure = data, flatten(err)
			}
			writing.Lock()
			defer writing.Unlock()
			_ = encoder.Encode(answer) // the next read ends too
		}()
	}
}

// A worker is a running process that calls Serve.
type worker struct {
	process  *os.Process
	requests chan request
	ended    chan struct{} // closed when it answers no more
	reaped   chan struct{}

	mu      sync.Mutex
	seq     uint64
	pending map[uint64]chan response
}

func startWorker(args []string) (*worker, error) {
	path := "/proc/self/exe" // this very program, even if its file has been replaced
	if runtime.GOOS != "linux" {
		path, _ = os.Executable()
	}
	cmd := &exec.Cmd{Path: path, Args: append([]string{os.Args[0]}, args...)} // it holds none of our pipes, since it may never end
	cmd.Env = append(os.Environ(), envWorker+"=1")
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return nil, err
	}
	w := &worker{process: cmd.Process, requests: make(chan request), ended: make(chan struct{}),
		reaped: make(chan struct{}), pending: map[uint64]chan response{}}
	go w.write(in)
	go func() {
		w.read(out)
		close(w.ended)
		_ = cmd.Wait()
		close(w.reaped)
	}()
	return w, nil
}

func (w *worker) write(in io.Writer) {
	encoder := gob.NewEncoder(in)
	for {
		select {
		case r := <-w.requests:
			_ = encoder.Encode(r) // the reader learns that it has gone
		case <-w.ended:
			return
		}
	}
}

func (w *worker) read(out io.Reader) {
	decoder := gob.NewDecoder(out)
	for {
		var answer response
		if decoder.Decode(&answer) != nil {
			return
		}
		w.mu.Lock()
		if result := w.pending[answer.Seq]; result != nil {
			result <- answer
		}
		w.mu.Unlock()
	}
}

// call fails with errNoWorker if the worker ends first, or cannot serve r.
func (w *worker) call(r request) ([]byte, error) {
	result := make(chan response, 1)
	w.mu.Lock()
	w.seq++
	r.Seq = w.seq
	w.pending[r.Seq] = result
	w.mu.Unlock()
	defer func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.pending, r.Seq)
	}()

	requests, deadline := w.requests, time.After(workerPatience)
	for {
		select {
		case requests <- r:
			requests = nil
		case answer := <-result:
			if answer.Unknown {
				return nil, errNoWorker
			}
			return answer.Out, answer.Failure.restore()
		case <-w.ended:
			return nil, errNoWorker
		case <-deadline:
			_ = w.process.Kill()
			return nil, Hung(r.Path)
		}
	}
}

func (w *worker) alive() bool {
	select {
	case <-w.ended:
		return false
	default:
		return true
	}
}

func (w *worker) stop() {
	_ = w.process.Kill()
	select {
	case <-w.reaped:
	case <-time.After(reapPatience):
	}
}
