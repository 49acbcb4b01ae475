package pty

// Yield reports that a thread cannot cheaply offer its core to another.
func Yield() bool { return false }

// Core returns 0: macOS alone decides where a thread runs.
func Core() int { return 0 }

// AvoidCore does nothing.
func AvoidCore(int) {}
