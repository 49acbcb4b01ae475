package parser

import (
	"encoding/binary"
	"math/bits"
)

// A control sequence past either of the first two limits is dropped; a
// parameter past the third is lowered to it.
const (
	maxSequence = 512 // bytes after ESC [
	maxParams   = 64
	maxValue    = 65535
)

// A Sequence is a control sequence (ESC [ Private Params Intermediate Final) or
// an escape sequence (ESC Intermediate Final). An absent part is 0.
type Sequence struct {
	Private, Intermediate, Final byte

	count  int
	colons uint64 // bit i: parameter i follows a colon
	params [maxParams]uint16
}

// Params returns the parameters. An omitted one is 0, so there is always at least one.
func (s *Sequence) Params() []uint16 { return s.params[:s.count] }

// Param returns parameter i, or def if it is omitted or zero.
func (s *Sequence) Param(i, def int) int {
	if i < s.count && s.params[i%maxParams] != 0 {
		return int(s.params[i%maxParams])
	}
	return def
}

// HasSubparams reports whether any parameter follows a colon.
func (s *Sequence) HasSubparams() bool { return s.colons != 0 }

// Subparams returns the parameters that are tied to parameter i by colons.
func (s *Sequence) Subparams(i int) []uint16 {
	end := i + 1
	for s.colons>>end&1 != 0 {
		end++
	}
	return s.params[i+1 : end]
}

// Scan reads the control sequence in data, which starts after ESC [, and
// returns its length. It returns 0 unless data holds the whole of a well-formed
// sequence with nothing in its midst. Calling it directly is the fast path past
// the state machine, which itself collects a sequence and then calls Scan.
func (s *Sequence) Scan(data []byte) int {
	data = data[:min(len(data), maxSequence)]
	i, count := 0, uint(0)
	s.Private, s.Intermediate, s.colons = 0, 0, 0
	if len(data) > 0 && data[0]-'<' <= '?'-'<' {
		s.Private, i = data[0], 1
	}
	for ; count < maxParams; i++ {
		value, size := uint32(0), 4
		if i+4 <= len(data) {
			value, size = ShortNumber(binary.LittleEndian.Uint32(data[i : i+4]))
		}
		if size > 3 {
			value, size = longNumber(data[min(i, len(data)):])
		}
		i += size
		if i >= len(data) {
			return 0
		}
		s.params[count], count = uint16(value), count+1
		b := data[i]
		if b == ';' {
			continue
		}
		if b == ':' {
			s.colons |= 1 << count
			continue
		}
		if b-' ' <= '/'-' ' && i+1 < len(data) {
			s.Intermediate, i, b = b, i+1, data[i+1]
		}
		if b-'@' > '~'-'@' {
			return 0
		}
		s.Final, s.count = b, int(count)
		return i + 1
	}
	return 0
}

// ShortNumber reads up to three digits from the little-endian bytes of w, with
// no branch on how many there are, which is as hard to predict as the numbers
// themselves. A size of 4 means that there are more.
func ShortNumber(w uint32) (value uint32, size int) {
	w ^= 0x30303030 // digits become 0 to 9
	end := bits.TrailingZeros32((w|(w+0x06060606))&0xF0F0F0F0) &^ 7
	w = uint32(uint64(w)<<(uint(32-end)&63)) * (1 + 10<<8) >> 8 & 0x00FF00FF // two pairs of digits
	return w * (1 + 100<<16) >> 16, end >> 3
}

func longNumber(data []byte) (value uint32, size int) {
	for ; size < len(data) && data[size]-'0' <= 9; size++ {
		value = min(value*10+uint32(data[size]-'0'), maxValue)
	}
	return value, size
}
