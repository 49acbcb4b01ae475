//go:build linux

package main

import (
	"slices"
	"testing"
)

func TestStillGrowing(t *testing.T) {
	var steady []sample
	for i := range samples {
		steady = append(steady, sample{
			service: {
				memory:      100 + 20*i,      // leaks
				heap:        40 + 40*(i%2),   // is collected
				descriptors: 50 + i,          // leaks
				goroutines:  70 + 100*(i/15), // has one busy moment
			},
			window: {memory: min(50*i, 200)}, // warms up
			relay:  {children: i},            // leaks
		})
	}
	if got, want := stillGrowing(steady), []string{"service MiB", "service descriptors", "relay children"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLeakedByUpgrades(t *testing.T) {
	before := sample{service: {memory: 30, descriptors: 50}, farService: {descriptors: 20}}
	after := []sample{
		{service: {memory: 90, descriptors: 60}, farService: {descriptors: 30}},
		{service: {memory: 90, descriptors: 51}, farService: {descriptors: 30}},
	}
	if got, want := leakedByUpgrades(before, after), []string{"far service descriptors"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
