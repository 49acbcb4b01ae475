//go:build linux

// Package e2e drives the real program under Xvfb, as a person would, and looks
// at its pixels and at what its command line reports.
package e2e

import (
	"os"
	"testing"

	"boringterminal/internal/testbed"
)

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && programs[os.Args[1]] != nil {
		programs[os.Args[1]]()
		return
	}
	os.Exit(testbed.Run(m.Run))
}
