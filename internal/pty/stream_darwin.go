package pty

func newStream(fd int) streamer { return &queueStream{fd: fd} }
