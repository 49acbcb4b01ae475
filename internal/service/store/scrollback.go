package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"boringterminal/internal/paths"
)

// A scrollback file is this magic, a byte for the format, a terminal's transcript, and the CRC-32 of all that.
const scrollbackMagic = "boringterminal scrollback\n"

func encodeScrollback(transcript []byte) []byte {
	data := slices.Concat([]byte(scrollbackMagic), []byte{Format}, transcript, make([]byte, crc32.Size))
	end := len(data) - crc32.Size
	binary.BigEndian.PutUint32(data[end:], crc32.ChecksumIEEE(data[:end]))
	return data
}

func decodeScrollback(data []byte) (transcript []byte, err error) {
	body, ok := bytes.CutPrefix(data, []byte(scrollbackMagic))
	if !ok || len(body) < 1+crc32.Size {
		return nil, errors.New("it is not a scrollback file")
	}
	if err := checkFormat(int(body[0])); err != nil {
		return nil, err
	}
	if end := len(data) - crc32.Size; crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) {
		return nil, errors.New("its checksum is wrong")
	}
	return body[1 : len(body)-crc32.Size], nil
}

func (s *Store) scrollbackPath(id uint64) string {
	return filepath.Join(s.dir, scrollbackDir, strconv.FormatUint(id, 10))
}

// LoadScrollback passes a session's transcript, if it has one, to load.
// After an error, load's included, the file has been set aside.
func (s *Store) LoadScrollback(id uint64, load func(transcript []byte) error) error {
	path := s.scrollbackPath(id)
	data, err := os.ReadFile(path)
	if missing(err) {
		return nil
	}
	if err == nil {
		data, err = decodeScrollback(data)
	}
	if err == nil {
		err = load(data)
	}
	if err != nil {
		_, err = s.setAside(path, err)
	}
	return err
}

// SaveScrollback replaces a session's transcript.
func (s *Store) SaveScrollback(id uint64, transcript []byte) error {
	dir := filepath.Join(s.dir, scrollbackDir)
	if err := s.stuck[dir]; err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o700); err != nil && !os.IsExist(err) {
		return fmt.Errorf("cannot create %s: %w", dir, paths.Cause(err))
	}
	return s.replace(s.scrollbackPath(id), encodeScrollback(transcript))
}

// PruneScrollback deletes the transcript of every session for which keep is false, half-written files included.
func (s *Store) PruneScrollback(keep func(id uint64) bool) {
	dir := filepath.Join(s.dir, scrollbackDir)
	if s.stuck[dir] != nil {
		return
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		id, err := strconv.ParseUint(strings.TrimSuffix(entry.Name(), tempSuffix), 10, 64)
		if path := filepath.Join(dir, entry.Name()); err == nil && !keep(id) && s.stuck[path] == nil {
			_ = os.Remove(path)
		}
	}
}
