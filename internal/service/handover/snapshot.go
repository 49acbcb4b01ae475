package handover

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"sync"

	"golang.org/x/sys/unix"
)

// Format is the version of the snapshots that this build writes. It reads every version up to it.
// Format 2 has connections, which a reader of format 1 would drop.
const Format = 2

// A snapshot is this magic, the format in 4 bytes, then sections: a key and a length, 8 bytes each, and the data.
const (
	magic         = "boringterminal snapshot\n"
	fileHeader    = len(magic) + 4
	sectionHeader = 16
)

// ServiceKey names the service's own section. Every other key is a session's id.
const ServiceKey = 0

// A Snapshot is a nameless file of sections. Sessions write and read theirs concurrently.
type Snapshot struct {
	File   *os.File
	mapped []byte // the whole file, once it is opened for reading

	mu       sync.Mutex
	end      int64
	sections map[uint64]span
}

type span struct{ offset, size int64 }

// NewSnapshot returns an empty snapshot. tempDir holds it where memory cannot.
func NewSnapshot(tempDir string) (*Snapshot, error) {
	file, err := anonymousFile(tempDir)
	if err != nil {
		return nil, err
	}
	if _, err := file.Write(binary.BigEndian.AppendUint32([]byte(magic), Format)); err != nil {
		file.Close()
		return nil, err
	}
	return &Snapshot{File: file, end: int64(fileHeader), sections: map[uint64]span{}}, nil
}

// Put adds a section, which is the pieces end to end.
func (s *Snapshot) Put(key uint64, pieces ...[]byte) error {
	var size int64
	for _, piece := range pieces {
		size += int64(len(piece))
	}
	s.mu.Lock()
	at := span{s.end + sectionHeader, size}
	s.sections[key], s.end = at, at.offset+at.size
	s.mu.Unlock()
	header := binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, key), uint64(at.size))
	section := io.NewOffsetWriter(s.File, at.offset-sectionHeader)
	for _, piece := range append([][]byte{header}, pieces...) {
		if _, err := section.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

// OpenSnapshot finds the sections in file. Even with an error, it returns those before the damage.
func OpenSnapshot(file *os.File) (*Snapshot, error) {
	s := &Snapshot{File: file, end: int64(fileHeader), sections: map[uint64]span{}}
	info, err := file.Stat()
	if err != nil {
		return s, err
	}
	var header [fileHeader]byte
	if _, err := file.ReadAt(header[:], 0); err != nil || string(header[:len(magic)]) != magic {
		return s, errors.New("it is not a snapshot")
	}
	if format := binary.BigEndian.Uint32(header[len(magic):]); format < 1 || format > Format {
		return s, fmt.Errorf("the snapshot is in format %d, and this binary reads up to %d", format, Format)
	}
	// Mapping it copies nothing, and reads no page that is not looked at, such as an image's in a trial.
	if s.mapped, err = unix.Mmap(int(file.Fd()), 0, int(info.Size()), unix.PROT_READ, unix.MAP_SHARED); err != nil {
		return s, err
	}
	for s.end < info.Size() {
		_, err := file.ReadAt(header[:sectionHeader], s.end)
		at := span{s.end + sectionHeader, int64(binary.BigEndian.Uint64(header[8:]))}
		if err != nil || at.size < 0 || at.size > info.Size()-at.offset {
			return s, errors.New("the snapshot is cut short")
		}
		s.sections[binary.BigEndian.Uint64(header[:])], s.end = at, at.offset+at.size
	}
	return s, nil
}

// SessionKeys returns the keys of every section but the service's own.
func (s *Snapshot) SessionKeys() []uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.sections)), func(key uint64) bool { return key == ServiceKey })
}

// Get returns a section of a snapshot from OpenSnapshot. It must not be changed, and is valid until Close.
func (s *Snapshot) Get(key uint64) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	at, ok := s.sections[key]
	if !ok {
		return nil, fmt.Errorf("the snapshot has no section %d", key)
	}
	return s.mapped[at.offset : at.offset+at.size : at.offset+at.size], nil
}

// Close frees the snapshot.
func (s *Snapshot) Close() {
	if s.mapped != nil {
		_ = unix.Munmap(s.mapped)
	}
	s.File.Close()
}
