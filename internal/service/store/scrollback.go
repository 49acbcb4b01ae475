package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"boringterminal/internal/paths"
	"boringterminal/internal/vt/grid"
)

// A scrollback file is this magic, a byte for the format, each line after its length as a uvarint,
// and the CRC-32 of all that.
const scrollbackMagic = "boringterminal scrollback\n"

func encodeScrollback(lines []grid.Line) []byte {
	data := append([]byte(scrollbackMagic), Format)
	for _, line := range lines {
		data = append(binary.AppendUvarint(data, uint64(len(line))), line...)
	}
	return binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func decodeScrollback(data []byte) ([]grid.Line, error) {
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
	var lines []grid.Line
	for body = body[1 : len(body)-crc32.Size]; len(body) > 0; {
		size, n := binary.Uvarint(body)
		if n <= 0 || size > uint64(len(body)-n) {
			return nil, errors.New("a line is cut short")
		}
		line, err := grid.ParseLine(body[n : n+int(size)])
		if err != nil {
			return nil, err
		}
		lines, body = append(lines, line), body[n+int(size):]
	}
	return lines, nil
}

func (s *Store) scrollbackPath(id uint64) string {
	return filepath.Join(s.dir, scrollbackDir, strconv.FormatUint(id, 10))
}

// LoadScrollback returns a session's saved lines, oldest first. After an error the file has been set aside.
func (s *Store) LoadScrollback(id uint64) ([]grid.Line, error) {
	path := s.scrollbackPath(id)
	data, err := os.ReadFile(path)
	if missing(err) {
		return nil, nil
	}
	var lines []grid.Line
	if err == nil {
		lines, err = decodeScrollback(data)
	}
	if err != nil {
		_, err = s.setAside(path, err)
	}
	return lines, err
}

// SaveScrollback replaces a session's saved lines.
func (s *Store) SaveScrollback(id uint64, lines []grid.Line) error {
	dir := filepath.Join(s.dir, scrollbackDir)
	if err := s.stuck[dir]; err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o700); err != nil && !os.IsExist(err) {
		return fmt.Errorf("cannot create %s: %w", dir, paths.Cause(err))
	}
	return s.replace(s.scrollbackPath(id), encodeScrollback(lines))
}

// PruneScrollback deletes the lines of every session for which keep is false, half-written files included.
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
