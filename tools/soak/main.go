//go:build linux

// Command soak keeps twenty busy sessions in the real program for a long time,
// and fails if one is lost or if memory, goroutines or descriptors keep growing.
//
// Killing the window and upgrading the service would hide a leak, so they are
// done in the first third of the run, and growth is judged in the rest.
package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"time"

	"boringterminal/internal/testbed"
)

const (
	sessions = 20
	// samples is how many measurements are taken of the steady part.
	samples = 16
)

type soak struct {
	t       testbed.T
	in      *testbed.Instance
	display *testbed.Display
	window  *testbed.Window
	random  *rand.Rand
	started []testbed.Session

	steps, kills, upgrades int
}

func main() {
	binary := flag.String("binary", "build/boringterminal", "the `program` to soak")
	duration := flag.Duration("duration", 20*time.Minute, "how long to run")
	seed := flag.Uint64("seed", 1, "seeds the choice of what to do next")
	renderer := flag.String("renderer", "gpu", "BORINGTERMINAL_RENDERER; with gpu, Mesa's textures count in the window's memory")
	flag.Parse()
	testbed.Main(func(t testbed.T) {
		path, err := filepath.Abs(*binary)
		if err != nil {
			t.Fatalf("%v", err)
		}
		s := &soak{t: t, in: testbed.NewInstanceOf(t, path), random: rand.New(rand.NewPCG(*seed, 0))}
		s.in.Setenv("BORINGTERMINAL_RENDERER", *renderer)
		s.run(*duration)
	})
}

func (s *soak) run(duration time.Duration) {
	s.display = testbed.NewDisplay(s.t, testbed.DisplayOptions{})
	for i := range sessions {
		s.in.Open("--", "nice", "bash", "-c", workloads[i%len(workloads)])
	}
	s.started = s.in.List()
	s.window = s.in.Launch(s.display)

	start := time.Now()
	fmt.Println(header())
	before := s.measure(start)
	for time.Since(start) < duration/3 {
		for range 4 {
			s.step()
		}
		s.disrupt()
	}
	// An upgrade keeps descriptors, so a leak of those adds up across them.
	if after := s.measure(start); after[serviceDescriptors] > gauges[serviceDescriptors].limit(before[serviceDescriptors]) {
		s.t.Fatalf("upgrades leak descriptors")
	}

	var steady []sample
	for range samples {
		for next := time.Now().Add(duration * 2 / 3 / samples); time.Now().Before(next); {
			s.step()
		}
		steady = append(steady, s.measure(start))
	}
	s.checkSessions()
	if growing := stillGrowing(steady); growing != nil {
		s.t.Fatalf("still growing: %q", growing)
	}
	fmt.Printf("Levelled off, with no session lost, after %d actions, %d window kills and %d upgrades.\n", s.steps, s.kills, s.upgrades)
}

// step does one thing that a user does.
func (s *soak) step() {
	s.steps++
	switch s.random.IntN(7) {
	case 0:
		s.window.Resize(600+s.random.IntN(680), 400+s.random.IntN(400))
	case 1:
		s.window.Key("ctrl+shift+f")
		s.window.Type(strconv.Itoa(s.random.IntN(100)))
		s.window.Key("Return", "Escape")
	case 2:
		s.window.Key("ctrl+shift+j", "Down", "Return")
	case 3:
		s.window.Key("ctrl+shift+equal", "ctrl+Next", "ctrl+shift+0")
	case 4:
		id := s.in.Open("--focus")
		s.in.Send(id, "seq 20000; echo end$?")
		s.in.AwaitText(id, "end0")
		s.in.Run("close", strconv.Itoa(id))
	default:
		s.in.Run("focus", strconv.Itoa(s.started[s.random.IntN(sessions)].ID))
	}
	time.Sleep(200 * time.Millisecond)
	if s.window.Exited() {
		s.t.Fatalf("the window has exited")
	}
}

func (s *soak) disrupt() {
	if s.kills > s.upgrades {
		s.upgrades++
		s.in.Run("service", "upgrade")
	} else {
		s.kills++
		s.window.Kill()
		s.window = s.in.Launch(s.display)
	}
	s.checkSessions()
}

func (s *soak) checkSessions() {
	now := map[int]testbed.Session{}
	for _, session := range s.in.List() {
		now[session.ID] = session
	}
	for _, was := range s.started {
		if is := now[was.ID]; is.Pid != was.Pid || is.State == "exited" {
			s.t.Fatalf("session %d had pid %d, and now has %d and the state %q", was.ID, was.Pid, is.Pid, is.State)
		}
	}
}
