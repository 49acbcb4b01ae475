// Package textfile reads a small file that a person has written, however their editor saved it.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"boringterminal/internal/disk"
)

// MaxSize is the most that is read, in bytes.
const MaxSize = 1 << 20

// Read returns a file's text, as Decode does. It gives up on a hung disk.
// A link that leads nowhere is an error other than [fs.ErrNotExist].
func Read(path string) (string, error) {
	data, err := read(path, path)
	return Decode(data), err
}

// Decode returns text without a byte order mark or no-break spaces, whose lines end in a line feed.
func Decode(data []byte) string {
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
		data = decoded
	}
	return plain.Replace(string(data))
}

var plain = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u00a0", " ")

var read = disk.Register("read-text", func(path string) ([]byte, error) {
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // a FIFO must not wait for a writer
	if errors.Is(err, fs.ErrNotExist) {
		if target, err := os.Readlink(path); err == nil {
			return nil, fmt.Errorf("%s is a link to %s, which does not exist", path, target)
		}
	}
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && !info.Mode().IsRegular() && !isNull(info) {
		return nil, fmt.Errorf("%s is not a plain file", path)
	}
	data, err := io.ReadAll(io.LimitReader(f, MaxSize+1))
	if len(data) > MaxSize {
		return nil, fmt.Errorf("%s is over 1 MiB", path)
	}
	return data, err
})

func isNull(info fs.FileInfo) bool {
	null, err := os.Stat(os.DevNull)
	return err == nil && os.SameFile(info, null)
}
