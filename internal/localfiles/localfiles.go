// Package localfiles opens the files and shared memory that programs name in graphics commands.
// The names are untrusted, and may be on a mount that has stopped answering.
package localfiles

import (
	"errors"
	"io"
	"path/filepath"
	"strings"
	"time"

	"boringterminal/internal/disk"
	"boringterminal/internal/vt/graphics"
)

const (
	// allowance is how long a terminal may wait for disks between two calls of Renew. It leaves
	// time for good files after one that hangs.
	allowance = disk.Patience * 5 / 4
	// shortPatience stands in for the disk's own while a hang is recent, since another is then likely.
	shortPatience = disk.Patience / 4
	// avoidFor is how long a folder in which a file hung is left alone.
	avoidFor = 30 * time.Second
)

var errOutOfTime = errors.New("too long was spent waiting for files")

// Files is the [graphics.Files] of this machine, for one terminal. That waits while a file is read,
// so Files bounds the wait however many are named. The zero value is ready for use.
type Files struct {
	waited time.Duration

	avoided    string // the innermost folder that holds every file that hung lately
	avoidUntil time.Time
}

// Renew says that the terminal's owner has seen to its other duties, and can wait again.
func (fs *Files) Renew() { fs.waited = 0 }

// Waited returns how long disks have taken since Renew.
func (fs *Files) Waited() time.Duration { return fs.waited }

// Open opens a regular file, or a shared memory object, which it removes. A temporary file is
// removed when it is closed.
func (fs *Files) Open(m graphics.Medium, name string) (graphics.File, error) {
	if m == graphics.SharedMemory {
		if base := strings.TrimPrefix(name, "/"); base == "" || strings.Contains(base, "/") {
			return nil, errRefused
		}
		return openShared(name)
	}
	f := &pieceReader{files: fs, temporary: m == graphics.TemporaryFile}
	if err := f.fetch(place{Name: name}); err != nil {
		return nil, err
	}
	return f, nil
}

// wait makes a call that touches path, unless that is sure or likely to take too long.
// The call may be left behind.
func (fs *Files) wait(path string, call func() (piece, error)) (piece, error) {
	start := time.Now()
	path = filepath.Clean(path)
	avoiding := start.Before(fs.avoidUntil)
	switch {
	case avoiding && within(path, fs.avoided):
		return piece{}, disk.Hung(path)
	case fs.waited >= allowance:
		return piece{}, errOutOfTime
	case avoiding:
		call = hurried(path, call)
	}
	got, err := call()
	fs.waited += time.Since(start)
	if errors.Is(err, disk.ErrHung) {
		if !avoiding {
			fs.avoided = parent(path)
		}
		for fs.avoided != "" && !within(path, fs.avoided) {
			fs.avoided = parent(fs.avoided)
		}
		fs.avoidUntil = start.Add(avoidFor)
	}
	return got, err
}

// hurried gives call only shortPatience.
func hurried(path string, call func() (piece, error)) func() (piece, error) {
	return func() (piece, error) {
		var got piece
		result := make(chan error, 1)
		go func() {
			var err error
			got, err = call()
			result <- err
		}()
		select {
		case err := <-result:
			return got, err
		case <-time.After(shortPatience):
			return piece{}, disk.Hung(path)
		}
	}
}

// parent gives the root as "".
func parent(path string) string { return path[:max(strings.LastIndexByte(path, '/'), 0)] }

// A pieceReader is a regular file that is read a piece at a time, each with a deadline.
type pieceReader struct {
	files     *Files
	temporary bool
	last      piece
}

func (f *pieceReader) fetch(at place) error {
	next, err := f.files.wait(at.Name, func() (piece, error) { return readPiece(at.Name, at) })
	if err == nil {
		f.last = next
	}
	return err
}

func (f *pieceReader) Size() int64 { return f.last.Size }

func (f *pieceReader) holds(offset int64) bool {
	return f.last.Offset <= offset && offset < f.last.Offset+int64(len(f.last.Data))
}

func (f *pieceReader) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := offset + int64(n)
		if !f.holds(at) && at < f.last.Size {
			if err := f.fetch(place{f.last.Path, at}); err != nil {
				return n, err
			}
		}
		if !f.holds(at) {
			return n, io.EOF
		}
		n += copy(p[n:], f.last.Data[at-f.last.Offset:])
	}
	return n, nil
}

func (f *pieceReader) Close() error {
	if !f.temporary {
		return nil
	}
	path := f.last.Path
	_, err := f.files.wait(path, func() (piece, error) {
		_, err := removeTemporary(path, path)
		return piece{}, err
	})
	return err
}
