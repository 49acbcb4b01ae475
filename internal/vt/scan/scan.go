// Package scan finds the end of a run of bytes, many bytes at a time.
package scan

import (
	"encoding/binary"
	"math/bits"
)

const (
	ones  = 0x0101010101010101
	highs = 0x8080808080808080
)

// Printable returns how many bytes at the start of p are printable ASCII.
func Printable(p []byte) int {
	i := 0
	for ; i+8 <= len(p); i += 8 {
		if n := PrintableInWord(binary.LittleEndian.Uint64(p[i:])); n < 8 {
			return i + n
		}
	}
	for i < len(p) && IsPrintable(p[i]) {
		i++
	}
	return i
}

// PrintableInWord is Printable for the eight bytes of a little-endian word.
func PrintableInWord(w uint64) int {
	// Subtracting a space sets the high bit of a control; adding one sets
	// that of DEL. A carry can only disturb the bytes after the first hit.
	return bits.TrailingZeros64((w|(w-' '*ones)|(w+ones))&highs) >> 3
}

// IsPrintable reports whether b is printable ASCII.
func IsPrintable(b byte) bool { return b-' ' < 0x7F-' ' }

// NonControl returns how many bytes at the start of p are not C0 controls.
func NonControl(p []byte) int {
	i := 0
	for ; i+8 <= len(p); i += 8 {
		w := binary.LittleEndian.Uint64(p[i:])
		if controls := (w - ' '*ones) &^ w & highs; controls != 0 {
			return i + bits.TrailingZeros64(controls)>>3
		}
	}
	for i < len(p) && p[i] >= ' ' {
		i++
	}
	return i
}
