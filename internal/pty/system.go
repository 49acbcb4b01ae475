package pty

// A System says whose ways a terminal and its processes follow, so that tests on Linux can run
// the code that is there for macOS.
type System int

const (
	// Native is the system that this runs on.
	Native System = iota
	// Mac moves a kilobyte at a time, and names a process from what XNU would say of it.
	Mac
)

func (s System) isMac() bool { return onMac || s == Mac }
