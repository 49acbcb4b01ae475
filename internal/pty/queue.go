package pty

import "golang.org/x/sys/unix"

const (
	// macQueue is all that XNU holds for a terminal, each way.
	macQueue = 1024
	// refillPolls is how often an empty queue is read again after a full one. Its writer was
	// asleep with more to write, and is back within microseconds: sooner than we would be from a sleep.
	refillPolls = 16
)

// A smallQueue gathers output that comes a kilobyte at a time, so that a flood looks like one.
// Output that never fills the queue, such as an echo, costs a single read.
type smallQueue struct {
	polls int // how many more empty reads the writer is given
}

// read fills buf for as long as the queue is found full. It returns an error only with no output.
func (q *smallQueue) read(fd int, buf []byte) (total int, err error) {
	for total < len(buf) {
		room := min(len(buf)-total, macQueue)
		n, err := readNow(fd, buf[total:total+room])
		switch {
		case n == room:
			total, q.polls = total+n, refillPolls
		case n > 0:
			q.polls = 0
			return total + n, nil
		case err == unix.EAGAIN && q.polls > 0:
			q.polls--
		case total > 0:
			return total, nil
		default:
			return 0, err
		}
	}
	return total, nil
}
