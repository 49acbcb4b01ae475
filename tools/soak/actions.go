//go:build linux

package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// An action is one thing that a user does. It leaves the windows, sessions and link as it found them.
type action struct {
	name string
	do   func(*soak)
}

// actions are done throughout the run.
var actions = []action{
	{"resizes", (*soak).resize},
	{"searches", (*soak).search},
	{"changes of text size", func(s *soak) { s.desk.Key("ctrl+shift+equal", "ctrl+Next", "ctrl+shift+0") }},
	{"changes of session", (*soak).showAny},
	{"changes of session", (*soak).showAny},
	{"shells opened and closed", (*soak).runCommand},
	{"changes of window", func(s *soak) { s.desk.change() }},
	{"windows opened and closed", (*soak).openWindow},
	{"sessions moved to a new window", (*soak).moveToWindow},
	{"splits made, zoomed and closed", (*soak).split},
	{"jumps from the inbox", func(s *soak) { s.desk.Key("ctrl+shift+j", "Down", "Return") }},
	{"answers from the inbox", (*soak).answer},
	{"attach: detached", func(s *soak) { s.attach((*terminal).detach) }},
	{"attach: killed", func(s *soak) { s.attach((*terminal).kill) }},
	{"attach: hung up on", func(s *soak) { s.attach((*terminal).hangUp) }},
	{"link: dropped", func(s *soak) { s.host.drop(s.showAny) }},
	{"link: dropped", func(s *soak) { s.host.drop(s.resize) }},
	{"link: stalled", func(s *soak) { s.host.stall() }},
	{"link: silent until given up", func(s *soak) { s.host.silence(s.showAny) }},
}

// disruptions replace a process's memory, and are done in turn.
var disruptions = []action{
	{"window kills", func(s *soak) { s.desk.killAndLaunch() }},
	{"upgrades", (*soak).upgrade},
	{"upgrades of the host", func(s *soak) { s.host.upgrade() }},
	{"upgrades with the link down", func(s *soak) { s.host.drop(func() { s.in.Run("service", "upgrade") }) }},
}

func matching(all []action, wanted *regexp.Regexp) []action {
	return slices.DeleteFunc(slices.Clone(all), func(a action) bool { return !wanted.MatchString(a.name) })
}

// A deck deals each of its cards once, in a new order every round, so that a short run misses none.
type deck struct {
	cards []action
	left  []int
}

func (d *deck) draw(random *rand.Rand) action {
	if len(d.left) == 0 {
		d.left = random.Perm(len(d.cards))
	}
	card := d.cards[d.left[0]]
	d.left = d.left[1:]
	return card
}

// A tally counts the actions that were done, by name.
type tally map[string]int

func (t tally) String() string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(t)) {
		fmt.Fprintf(&text, "%7d  %s\n", t[name], name)
	}
	return text.String()
}

func (s *soak) resize() { s.desk.front.Resize(600+s.random.IntN(680), 400+s.random.IntN(400)) }

func (s *soak) search() {
	s.desk.Key("ctrl+shift+f")
	s.desk.Type(strconv.Itoa(s.random.IntN(100)))
	s.desk.Key("Return", "Escape")
}

func (s *soak) showAny() { s.in.Run("focus", strconv.Itoa(s.busy[s.random.IntN(len(s.busy))].ID)) }

func (s *soak) runCommand() {
	id := s.openShell(s.somewhere()...)
	s.in.Send(id, "seq 20000; echo end$?")
	s.in.AwaitText(id, "end0")
	s.close(id)
}

func (s *soak) upgrade() {
	s.in.Run("service", "upgrade")
	s.host.awaitUp()
}
