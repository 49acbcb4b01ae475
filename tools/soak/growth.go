//go:build linux

package main

// The processes that are measured.
const (
	service = iota
	window
	attach
	relay
	farService
)

var processes = [...]string{service: "service", window: "window", attach: "attach", relay: "relay", farService: "far service"}

// A gauge is something measured, and how far it may wander by chance.
type gauge struct {
	name  string
	share float64
	slack int
}

func (g gauge) limit(earlier int) int { return earlier + int(g.share*float64(earlier)) + g.slack }

const (
	memory = iota
	threads
	descriptors
	children
	// Only the services report these.
	heap
	goroutines
)

var gauges = [...]gauge{
	memory:      {"MiB", 0.2, 16},
	threads:     {"threads", 0, 6},
	descriptors: {"descriptors", 0, 4},
	children:    {"children", 0, 2},
	heap:        {"heap MiB", 0.2, 16},
	goroutines:  {"goroutines", 0, 10},
}

type (
	reading [len(gauges)]int
	sample  [len(processes)]reading
)

// stillGrowing names the gauges that never come down, in the last quarter of
// the samples, to near their highest value in the first half.
func stillGrowing(steady []sample) (names []string) {
	for p := range processes {
		for g := range gauges {
			if grew(p, g, steady[:len(steady)/2], steady[len(steady)*3/4:]) {
				names = append(names, processes[p]+" "+gauges[g].name)
			}
		}
	}
	return names
}

// leakedByUpgrades does the like for what a service keeps through an upgrade.
func leakedByUpgrades(before sample, after []sample) (names []string) {
	for _, p := range []int{service, farService} {
		for _, g := range []int{descriptors, children} {
			if grew(p, g, []sample{before}, after) {
				names = append(names, processes[p]+" "+gauges[g].name)
			}
		}
	}
	return names
}

func grew(p, g int, early, late []sample) bool {
	highest, lowest := 0, late[0][p][g]
	for _, m := range early {
		highest = max(highest, m[p][g])
	}
	for _, m := range late {
		lowest = min(lowest, m[p][g])
	}
	return lowest > gauges[g].limit(highest)
}
