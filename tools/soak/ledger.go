//go:build linux

package main

import (
	"fmt"
	"strconv"
	"strings"
)

// A ledger follows a history of numbered lines, whose oldest go once there are enough.
type ledger struct {
	// kept is how many lines a full history has.
	kept int
	// last is the highest number so far; each one up to it has been seen in its place.
	last int
}

func (l *ledger) add(history string) error {
	first, last, err := consecutive(history)
	switch {
	case err != nil:
		return err
	case last < l.last:
		return fmt.Errorf("it ends at line %d, after having reached %d", last, l.last)
	case first > l.last+1:
		return fmt.Errorf("lines %d to %d were never seen", l.last+1, first-1)
	case first > 1 && last-first+1 < l.kept:
		return fmt.Errorf("it starts at line %d, though it is not full", first)
	}
	l.last = last
	return nil
}

// consecutive returns the first and last numbers of text, which must count up a line at a time.
// Blank text gives zeros.
func consecutive(text string) (first, last int, err error) {
	for line := range strings.Lines(strings.TrimSpace(text)) {
		line = strings.TrimSpace(line)
		n, err := strconv.Atoi(line)
		if err != nil || first != 0 && n != last+1 {
			return 0, 0, fmt.Errorf("%q follows line %d", line, last)
		}
		if first == 0 {
			first = n
		}
		last = n
	}
	return first, last, nil
}
