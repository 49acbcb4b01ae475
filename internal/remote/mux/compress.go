package mux

import (
	"bytes"
	"compress/flate"
	"io"
	"sync"
)

// Compressed returns s with DEFLATE in both directions. Each write is sent at once, and may
// refer to those before it, which is what shrinks a run of similar frames.
func Compressed(s *Stream) Conn {
	c := &compressed{stream: s, Reader: flate.NewReader(s)}
	c.writer, _ = flate.NewWriter(&c.output, 2) // the fastest level that finds matches for short writes
	return c
}

type compressed struct {
	io.Reader
	stream *Stream

	mu     sync.Mutex
	writer *flate.Writer
	output bytes.Buffer
}

func (c *compressed) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, err := c.writer.Write(p); err != nil {
		return 0, err
	}
	if err := c.writer.Flush(); err != nil {
		return 0, err
	}
	if _, err := c.output.WriteTo(c.stream); err != nil {
		return 0, err
	}
	return len(p), nil
}

// CloseWrite ends the DEFLATE stream, which is the other end's end of file.
func (c *compressed) CloseWrite() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.writer.Close(); err != nil {
		return err
	}
	_, err := c.output.WriteTo(c.stream)
	return err
}

func (c *compressed) Close() error { return c.stream.Close() }
