// Command agents drives real coding agents from the command line, as a script would, and checks
// what the terminal makes of them. It installs them from npm, and runs them against a scripted
// model where there is no network but loopback.
//
//	agents [-binary PROGRAM] [-cycles N] [-record DIR | -screenshot FILE] [AGENT...]
package main

import (
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"

	"boringterminal/internal/testbed"
	"boringterminal/tools/agents/model"
)

func main() {
	userCache, _ := os.UserCacheDir()
	binary := flag.String("binary", "build/boringterminal", "the `program` to check")
	cache := flag.String("cache", filepath.Join(userCache, "boringterminal-agents"), "the `folder` to install the agents in")
	cycles := flag.Int("cycles", 20, "how often to prompt each agent that reports its status")
	recordings := flag.String("record", "", "instead, write a recording of each agent to this `folder`")
	screenshot := flag.String("screenshot", "", "instead, write a picture of seven agents to this `file`")
	flag.Parse()
	testbed.Main(func(t testbed.T) {
		chosen := choose(t, flag.Args())
		if !isolated() {
			for _, a := range chosen {
				must(t, a.install(*cache))
			}
			must(t, isolate(append([]string{"-cache", *cache}, os.Args[1:]...)))
		}
		must(t, checkOffline())
		l := &lab{t: t, binary: absolute(t, *binary), cache: absolute(t, *cache), model: serveModel(t)}
		if *screenshot != "" {
			must(t, l.gallery().Save(*screenshot))
			return
		}
		for _, a := range chosen {
			if *recordings != "" {
				l.record(a, filepath.Join(*recordings, a.name+".cast.gz"))
			} else {
				l.check(a, *cycles)
			}
		}
	})
}

// choose returns the agents named, or else all.
func choose(t testbed.T, names []string) (chosen []agent) {
	for _, name := range names {
		i := slices.IndexFunc(agents, func(a agent) bool { return a.name == name })
		if i < 0 {
			t.Fatalf("unknown agent %q: use claude, codex, gemini, opencode or pi", name)
		}
		chosen = append(chosen, agents[i])
	}
	if chosen == nil {
		return agents
	}
	return chosen
}

func serveModel(t testbed.T) *model.Model {
	listener, err := net.Listen("tcp", modelAddress)
	must(t, err)
	scripted := new(model.Model)
	go func() { fmt.Fprintln(os.Stderr, http.Serve(listener, scripted)) }()
	return scripted
}

func absolute(t testbed.T, path string) string {
	path, err := filepath.Abs(path)
	must(t, err)
	return path
}

func must(t testbed.T, err error) {
	if err != nil {
		t.Fatalf("%v", err)
	}
}
