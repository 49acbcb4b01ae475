//go:build amd64 || arm64

package scan

// copyKernel copies whole vectors until one holds a byte that is not printable
// ASCII, and returns that byte's offset; or until it has copied limit bytes or
// more, and returns how many. Most runs end within one vector, so finding the
// end and copying take no branch that depends on the length.
//
//go:noescape
func copyKernel(dst, src *byte, limit int) int
