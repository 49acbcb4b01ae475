package pty

// yieldCore reports that a thread cannot cheaply offer its core to another.
func yieldCore() bool { return false }

// currentCore returns 0: macOS alone decides where a thread runs.
func currentCore() int { return 0 }

// avoidCore does nothing.
func avoidCore(int) {}
