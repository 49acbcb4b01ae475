package config

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"
)

// steadyTime is how long a file must stay the same before what it leaves out is believed.
// A slow save, or a checkout that removes the file and writes it again, takes less.
const steadyTime = 3 * time.Second

const (
	scrollbackKey = "scrollback"
	saveKey       = "save-scrollback"
)

// guards holds the keys for which a wrong change cannot be undone, and says which changes those are.
var guards = map[string]func(from, to Config) bool{
	scrollbackKey: func(from, to Config) bool { return to.Scrollback < from.Scrollback },
	saveKey:       func(from, to Config) bool { return to.SaveScrollback && !from.SaveScrollback },
}

// A State is what a [File] remembers, for the process that replaces this one. It is JSON-able.
type State struct {
	// Read is false until the first attempt to read the file.
	Read bool `json:"read,omitempty"`
	// Lines are the settings in force.
	Lines lines `json:"lines,omitempty"`
	// Whole is the last text that did not look cut short.
	Whole string `json:"whole,omitempty"`
}

// NotSaving returns the state of a process that is known only to have kept screens off the disk.
// Restored after a restart, it keeps a slip in the file from turning that on.
func NotSaving() State { return State{Read: true, Lines: lines{{Key: saveKey, Value: "false"}}} }

// A keeper decides which settings are in force as versions of the file come and go. It does no I/O.
type keeper struct {
	State
	text    string    // the latest version
	since   time.Time // when it was first seen; zero if the file could not be read
	waiting bool      // the same text may give other settings after steadyTime
}

// A version is a reading, with the signs that its writer may not have finished.
type version struct {
	reading
	steady    bool // it has stayed the same for steadyTime
	blank     bool
	shortened bool // it is the start of the last whole text
	torn      bool // and ends inside one of that text's lines
}

// isConflicted matches the marks that a merge leaves. The lines between them are good ones, but only some are meant.
var isConflicted = regexp.MustCompile(`(?m)^(<{7}|>{7})( |$)`)

var errConflict = errors.New("it has a merge conflict")

// take applies a version of the file, and returns what is wrong with it.
func (k *keeper) take(r reading, now time.Time) []Problem {
	if isConflicted.MatchString(r.text) {
		return k.fail(errConflict)
	}
	v := k.examine(r, now)
	k.waiting = !v.steady && (v.blank || v.torn) && len(k.Lines) > 0
	if k.waiting {
		return nil
	}
	next := slices.Clone(v.good)
	for _, l := range k.Lines {
		if v.badKeys[l.Key] {
			next = append(next.without(l.Key), l)
		}
	}
	if k.Read {
		for _, key := range slices.Sorted(maps.Keys(guards)) {
			next = k.guard(key, next, &v)
		}
	} else if _, set := next.find(saveKey); !set && v.badKeys[saveKey] {
		next = append(next, unsure)
	}
	k.Read, k.Lines = true, next
	if !v.blank && !v.torn && (v.steady || !v.shortened) {
		k.Whole = r.text
	}
	return v.problems
}

// unsure stands in for a save-scrollback line that has never been readable.
var unsure = line{Key: saveKey, Value: "false", Guess: true}

// fail notes that the file could not be read, which changes no setting.
func (k *keeper) fail(err error) []Problem {
	if !k.Read {
		k.Read, k.Lines = true, lines{unsure}
	}
	k.since, k.waiting = time.Time{}, false
	return []Problem{{Message: err.Error() + "; the settings stay as they were"}}
}

func (k *keeper) examine(r reading, now time.Time) version {
	text := r.text
	if text != k.text || k.since.IsZero() {
		k.text, k.since = text, now
	}
	lost, isStart := strings.CutPrefix(k.Whole, text)
	return version{
		reading:   r,
		steady:    now.Sub(k.since) >= steadyTime,
		blank:     trim(text) == "",
		shortened: isStart && lost != "",
		torn:      isStart && text != "" && !strings.HasSuffix(text, "\n") && strings.Index(lost, "\n") > 0,
	}
}

// guard returns next, with the line in force put back if key's change would do harm on a guess.
func (k *keeper) guard(key string, next lines, v *version) lines {
	if !guards[key](k.Lines.config(), next.config()) {
		return next
	}
	_, stated := v.good.find(key)
	why := v.whySuspect(key, stated)
	finished := v.steady || stated && !v.shortened && key != v.lastKey
	if why == "" && finished {
		return next
	}
	k.waiting = k.waiting || !v.steady
	if why != "" && v.steady && len(v.problems) < maxProblems {
		v.problems = append(v.problems, Problem{Message: fmt.Sprintf("%s keeps its value, since the file %s", key, why)})
	}
	next = next.without(key)
	if l, ok := k.Lines.find(key); ok {
		next = append(next, l)
	}
	return next
}

// whySuspect returns why v may not say what its writer meant for key, however long it stays, or "".
func (v *version) whySuspect(key string, stated bool) string {
	switch {
	case v.blank:
		return "is empty or missing; write a line in it, or a comment"
	case v.torn:
		return "ends in the middle of a line; finish it"
	case v.badKeys[key] || !stated && len(v.problems) > 0:
		return "has a bad line"
	}
	return ""
}
