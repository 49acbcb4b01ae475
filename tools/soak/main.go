//go:build linux

// Command soak uses the real program for a long time: busy sessions here and on a host, windows,
// splits, the inbox, attach, and a link that is cut again and again. It fails if anything crashes,
// if a session or a line is lost, or if any of the program's processes keeps growing.
//
// Killing the windows and upgrading the services would hide a leak, so they are
// done in the first third of the run, and growth is judged in the rest.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"boringterminal/internal/testbed"
	"boringterminal/internal/testbed/sshd"
)

const (
	sessions = 20
	// samples is how many measurements are taken of the steady part.
	samples = 16
)

// A soak is the world that is being used.
type soak struct {
	t      testbed.T
	random *rand.Rand
	in     *testbed.Instance
	desk   *desk
	host   *host
	// busy are the sessions that run throughout, on both machines.
	busy []testbed.Session
	// service is its process id, which an upgrade keeps.
	service int

	actions deck
	done    tally
}

func main() {
	if len(os.Args) > 1 && os.Args[1] == sshd.ProxyName {
		sshd.Proxy()
		return
	}
	binary := flag.String("binary", "build/boringterminal", "the `program` to soak")
	duration := flag.Duration("duration", 20*time.Minute, "how long to run")
	seed := flag.Uint64("seed", 1, "seeds the choice of what to do next")
	renderer := flag.String("renderer", "gpu", "BORINGTERMINAL_RENDERER; with gpu, Mesa's textures count in the window's memory")
	only := flag.String("only", "", "do only the actions whose names match this `regexp`, to find which one leaks")
	flag.Parse()
	testbed.Main(func(t testbed.T) {
		path, err1 := filepath.Abs(*binary)
		wanted, err2 := regexp.Compile(*only)
		if err := cmp.Or(err1, err2); err != nil {
			t.Fatalf("%v", err)
		}
		chosen := matching(actions, wanted)
		if len(chosen) == 0 {
			t.Fatalf("no action matches %q", *only)
		}
		in := testbed.NewInstanceOf(t, path)
		in.Setenv("BORINGTERMINAL_RENDERER", *renderer)
		newSoak(t, in, chosen, rand.New(rand.NewPCG(*seed, 0))).run(*duration, matching(disruptions, wanted))
	})
}

func newSoak(t testbed.T, in *testbed.Instance, actions []action, random *rand.Rand) *soak {
	s := &soak{t: t, random: random, in: in, actions: deck{cards: actions}, done: tally{}}
	s.host = newHost(t, in)
	var ids []int
	for i := range sessions {
		ids = append(ids, in.Open("--", "nice", "bash", "-c", workloads[i%len(workloads)]))
	}
	for _, script := range farWorkloads {
		ids = append(ids, in.Open("--host", hostName, "--", "nice", "bash", "-c", script))
	}
	for _, id := range append(ids, s.host.counter.id) {
		s.busy = append(s.busy, in.Session(id))
	}
	s.service = in.ServicePid()
	s.desk = newDesk(t, in)
	return s
}

func (s *soak) run(duration time.Duration, disruptions []action) {
	start := time.Now()
	measure := func() sample {
		s.checkNothingCrashed()
		m := s.measure()
		fmt.Printf("%7s%s\n", time.Since(start).Round(time.Second), m)
		return m
	}
	fmt.Println(header())
	first := measure()
	for i := 0; i < len(disruptions) || len(disruptions) > 0 && time.Since(start) < duration/3; i++ {
		s.step()
		s.do(disruptions[i%len(disruptions)])
		s.checkNothingCrashed()
	}
	// An upgrade keeps descriptors and children, so a leak of those adds up across them.
	disrupted := []sample{measure()}
	for range 2 { // the least of a few, in case a session is still closing
		s.step()
		disrupted = append(disrupted, measure())
	}
	if leaked := leakedByUpgrades(first, disrupted); leaked != nil {
		s.t.Fatalf("upgrades leak: %q", leaked)
	}

	var steady []sample
	for left := samples; left > 0; left-- {
		next := time.Now().Add((duration - time.Since(start)) / time.Duration(left))
		for s.step(); time.Now().Before(next); {
			s.step()
		}
		steady = append(steady, measure())
	}
	lines := s.host.counter.finish(s.host.far.Home)
	fmt.Printf("\n%s\n%s\n", s.done, comparison(first, disrupted[0], steady[samples-1]))
	if growing := stillGrowing(steady); growing != nil {
		s.t.Fatalf("still growing: %q", growing)
	}
	fmt.Printf("Levelled off, with no crash and no session lost. The host's %d numbered lines each came once.\n", lines)
}

// step does the next thing that a user does.
func (s *soak) step() { s.do(s.actions.draw(s.random)) }

func (s *soak) do(a action) {
	s.done[a.name]++
	a.do(s)
	time.Sleep(200 * time.Millisecond)
	s.desk.awaitStanding()
}
