package mux

import (
	"io"
	"sync"
)

// A Conn is a stream that can be closed in one direction, as a socket can.
type Conn interface {
	io.ReadWriteCloser
	CloseWrite() error
}

// Join copies each of two connections to the other until both have ended or a read fails, and closes them.
func Join(a, b Conn) {
	closeBoth := func() { _, _ = a.Close(), b.Close() }
	var copies sync.WaitGroup
	for _, pair := range [][2]Conn{{a, b}, {b, a}} {
		copies.Go(func() {
			if pump(pair[0], pair[1]) != nil {
				closeBoth()
			}
		})
	}
	copies.Wait()
	closeBoth()
}

// pump returns the error of reading from. If writing fails, to may still have an answer to be read.
func pump(to, from Conn) error {
	buf := make([]byte, 32<<10)
	for {
		n, err := from.Read(buf)
		if n > 0 {
			if _, err := to.Write(buf[:n]); err != nil {
				return nil //nolint:nilerr // the other copy ends when that has been read
			}
		}
		if err == io.EOF {
			_ = to.CloseWrite() // it may have closed already
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// Buffered returns conn, but reading from r, which has read ahead of a first line.
func Buffered(conn Conn, r io.Reader) Conn { return buffered{conn, r} }

type buffered struct {
	Conn
	r io.Reader
}

func (b buffered) Read(p []byte) (int, error) { return b.r.Read(p) }
