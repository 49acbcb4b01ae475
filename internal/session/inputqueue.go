package session

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"
)

const (
	// maxReplies bounds the answers that a program has asked for and not read. More are dropped.
	maxReplies = 1 << 20
	// maxTyped bounds the keys and pastes that it has not read. More are refused.
	maxTyped = 64 << 20
	// pieceSize is how much typed input can be ahead of a reply.
	pieceSize = 4096
	// longestKey is above the length of any key's or mouse report's sequence.
	longestKey = 64
)

var errNotReading = fmt.Errorf("the session has %d MiB of input that its program has not read; wait for it, or close the session", maxTyped>>20)

var errAnswerLost = errors.New("the session's process ended while the answer was held, so nothing was sent")

// An inputQueue holds what the program has yet to be given. Replies overtake a paste, so that
// a query is answered promptly, but never land inside a character or an escape sequence.
type inputQueue struct {
	Piece   []byte `json:"piece,omitempty"` // begun, and so finished first
	Replies []byte `json:"replies,omitempty"`
	Typed   []byte `json:"typed,omitempty"`
	schedule
}

// writable reports whether there is input that need not wait for a pause.
func (q *inputQueue) writable() bool { return len(q.Piece)+len(q.Replies)+len(q.Typed) > 0 }

func (q *inputQueue) empty() bool { return !q.writable() && len(q.Later) == 0 }

// discard drops all input, whose program has gone.
func (q *inputQueue) discard() {
	q.settleAnswer(errAnswerLost)
	*q = inputQueue{}
}

func (q *inputQueue) addReplies(replies []byte) {
	if len(q.Replies)+len(replies) <= maxReplies {
		q.Replies = append(q.Replies, replies...)
	}
}

// room returns an error if so many more bytes cannot be typed.
func (q *inputQueue) room(size int) error {
	if len(q.Typed)+q.LaterSize+size > maxTyped {
		return errNotReading
	}
	return nil
}

// addTyped puts data after all that was typed before, and so after any pause.
func (q *inputQueue) addTyped(data []byte) error {
	if err := q.room(len(data)); err != nil {
		return err
	}
	if len(q.Later) == 0 {
		q.Typed = append(q.Typed, data...)
	} else {
		q.extend(data)
	}
	return nil
}

// flush writes until it comes to a pause or the end, or write takes less than it is offered.
func (q *inputQueue) flush(write func([]byte) (int, error)) {
	for q.writable() {
		if len(q.Piece) == 0 && len(q.Replies) > 0 {
			q.Piece, q.Replies = q.Replies, nil
		} else if len(q.Piece) == 0 {
			end := pieceEnd(q.Typed)
			q.Piece, q.Typed = q.Typed[:end:end], q.Typed[end:]
		}
		n, err := write(q.Piece)
		if err != nil {
			break // nobody is left to read it
		}
		q.Piece = q.Piece[n:]
		if len(q.Piece) > 0 {
			return
		}
	}
	q.Piece, q.Replies, q.Typed = nil, nil, nil // lets go of a large paste's memory
}

// pieceEnd returns where typed may be interrupted, at or a little before pieceSize.
func pieceEnd(typed []byte) int {
	if len(typed) <= pieceSize {
		return len(typed)
	}
	const earliest = pieceSize - longestKey
	if i := bytes.LastIndexByte(typed[earliest:pieceSize], 0x1b); i >= 0 {
		return earliest + i
	}
	end := pieceSize
	for end > pieceSize-utf8.UTFMax && !utf8.RuneStart(typed[end]) {
		end--
	}
	return end
}
