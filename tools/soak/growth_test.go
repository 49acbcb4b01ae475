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
			serviceMemory:      100 + 20*i,      // leaks
			serviceHeap:        40 + 40*(i%2),   // is collected
			windowMemory:       min(50*i, 200),  // warms up
			serviceDescriptors: 50 + i,          // leaks
			serviceGoroutines:  70 + 100*(i/15), // has one busy moment
		})
	}
	if got, want := stillGrowing(steady), []string{"service MiB", "descriptors"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
