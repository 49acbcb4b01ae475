package parser

// A control sequence past either of the first two limits is dropped; a
// parameter past the third is lowered to it.
const (
	maxSequence = 512 // bytes after ESC [
	maxParams   = 64
	MaxValue    = 65535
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
	i, count, value := 0, uint(0), uint(0)
	s.Private, s.Intermediate, s.colons = 0, 0, 0
	if len(data) > 0 && data[0]-'<' <= '?'-'<' {
		s.Private, i = data[0], 1
	}
	for ; i < len(data); i++ {
		b := data[i]
		if digit := uint(b - '0'); digit <= 9 {
			value = min(value*10+digit, MaxValue)
			continue
		}
		if count >= maxParams {
			return 0
		}
		s.params[count], count, value = uint16(value), count+1, 0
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
