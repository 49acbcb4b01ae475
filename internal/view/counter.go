package view

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

// A counter counts a regular expression's matches many times faster than package regexp finds them, as
// a whole history needs. It is a lazy DFA over the program that regexp would run: each state is the
// threads that are alive, best first, and a transition is worked out the first time that it is taken.
// It learns where matches end, which is all that counting takes. FuzzCounter holds it to regexp's answers.
type counter struct {
	program *syntax.Prog
	// Characters that the program cannot tell apart are one class. These are the first of each.
	classes []rune
	classOf [1 << 16]uint32 // for the characters in common use
	states  map[string]*state
	starts  [3]*state // after each of contexts
}

// contexts stand for what can precede a place: the text's start, a word's character, any other.
var contexts = [3]rune{-1, 'a', ' '}

type state struct {
	next      []*state // by class, and then for the text's end; nil until taken
	matched   bool     // a match ended just before the character that led here
	dead      bool     // no other can
	searching bool     // none has yet, so one may still start
	context   int
	threads   []uint32
}

// maxTransitions bounds the states' memory. Past it they are all worked out again.
const maxTransitions = 1 << 19

func newCounter(program *syntax.Prog) *counter {
	starts := []rune{0, '0', '9' + 1, 'A', 'Z' + 1, '_', '_' + 1, 'a', 'z' + 1, '\n', '\n' + 1}
	for _, inst := range program.Inst {
		for i, r := range inst.Rune {
			if len(inst.Rune) > 1 { // pairs of a range's first and last
				starts = append(starts, r+rune(i%2))
				continue
			}
			starts = append(starts, r, r+1)
			for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
				starts = append(starts, other, other+1)
			}
		}
	}
	slices.Sort(starts)
	c := &counter{program: program, classes: slices.Compact(starts), states: map[string]*state{}}
	for class, first := range c.classes {
		end := rune(len(c.classOf))
		if class+1 < len(c.classes) {
			end = min(end, c.classes[class+1])
		}
		for r := first; r < end; r++ {
			c.classOf[r] = uint32(class)
		}
	}
	return c
}

// decode returns the class and the size of the character that text starts with, or of its end.
func (c *counter) decode(text []byte) (class, size int) {
	r, size := utf8.DecodeRune(text)
	if size == 0 {
		return len(c.classes), 1
	}
	if int(r) < len(c.classOf) {
		return int(c.classOf[r]), size
	}
	class, found := slices.BinarySearch(c.classes, r)
	return class - bit(!found), size
}

// count returns how many of the matches that regexp's FindAll finds are not empty.
func (c *counter) count(text []byte) (n int) {
	for at := c.matchEnd(text, 0); at >= 0; at = c.matchEnd(text, at) {
		n++
	}
	return n
}

// matchEnd returns the end of the first such match from an offset on, or -1.
func (c *counter) matchEnd(text []byte, at int) (end int) {
	context := 0
	if at > 0 {
		context = contextAfter(rune(text[at-1]))
	}
	s := c.starts[context]
	if s == nil {
		s = c.intern(state{searching: true, context: context})
		c.starts[context] = s
	}
	for end = -1; at <= len(text) && !s.dead; {
		class, size := 0, 1
		if at < len(text) && text[at] < utf8.RuneSelf {
			class = int(c.classOf[text[at]])
		} else {
			class, size = c.decode(text[at:])
		}
		next := s.next[class]
		if next == nil {
			next = c.step(s, class)
			s.next[class] = next
		}
		if next.matched {
			end = at
		}
		s, at = next, at+size
	}
	return end
}

func contextAfter(r rune) int {
	if syntax.IsWordChar(r) {
		return 1
	}
	return 2
}

// step works out where a character of a class leads.
func (c *counter) step(from *state, class int) *state {
	r := rune(-1)
	if class < len(c.classes) {
		r = c.classes[class]
	}
	to := state{context: contextAfter(r)}
	holds, seen := syntax.EmptyOpContext(contexts[from.context], r), make([]bool, len(c.program.Inst))
	// follow runs a thread up to the character. If it matches, the threads after it are worse and do not run.
	var follow func(pc uint32) (matched bool)
	follow = func(pc uint32) bool {
		if seen[pc] {
			return false
		}
		seen[pc] = true
		switch inst := &c.program.Inst[pc]; inst.Op {
		case syntax.InstMatch:
			return true
		case syntax.InstAlt, syntax.InstAltMatch:
			return follow(inst.Out) || follow(inst.Arg)
		case syntax.InstEmptyWidth:
			return syntax.EmptyOp(inst.Arg)&^holds == 0 && follow(inst.Out)
		case syntax.InstCapture, syntax.InstNop:
			return follow(inst.Out)
		default:
			if inst.Op != syntax.InstFail && r >= 0 && inst.MatchRune(r) {
				to.threads = append(to.threads, inst.Out)
			}
			return false
		}
	}
	to.matched = slices.ContainsFunc(from.threads, follow)
	to.searching = from.searching && !to.matched
	if to.searching {
		follow(uint32(c.program.Start)) // if it matches at once, that is an empty match
	}
	return c.intern(to)
}

func (c *counter) intern(s state) *state {
	key := []byte{byte(s.context), byte(bit(s.matched)), byte(bit(s.searching))}
	for _, pc := range s.threads {
		key = binary.AppendUvarint(key, uint64(pc))
	}
	if known := c.states[string(key)]; known != nil {
		return known
	}
	if len(c.states)*(len(c.classes)+len(c.program.Inst)) > maxTransitions {
		c.states, c.starts = map[string]*state{}, [3]*state{}
	}
	s.next, s.dead = make([]*state, len(c.classes)+1), !s.searching && len(s.threads) == 0
	c.states[string(key)] = &s
	return &s
}
