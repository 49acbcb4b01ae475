// Package install puts this program on a host and starts it there, given nothing but sh.
//
// A host's start-up files may print anything, so each answer is a line that begins with a random
// marker, and the rest is skipped. Nothing is sent until the last answer has come, because sh reads ahead.
package install

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/kballard/go-shellquote"
)

var (
	//go:embed probe.sh
	probeScript string
	//go:embed receive.sh
	receiveScript string
)

const (
	// maxSkipped is far more than any greeting, and ends a host that prints for ever.
	maxSkipped = 1 << 20
	keptOutput = 2 << 10
)

// ErrEnded means that the connection ended before the host answered.
var ErrEnded = errors.New("the connection ended")

// A Shell is sh on a host.
type Shell struct {
	// Progress, if set, is called whenever the host has answered or taken more of a build.
	Progress func()

	in      io.Writer
	out     *bufio.Reader
	marker  string
	skipped []byte
}

// NewShell returns the shell that has this input and output.
func NewShell(in io.Writer, out io.Reader) *Shell {
	return &Shell{Progress: func() {}, in: in, out: bufio.NewReaderSize(out, 16<<10), marker: rand.Text()}
}

// Skipped returns the end of what the host has printed besides its answers.
func (s *Shell) Skipped() string { return string(s.skipped) }

// run sends a script as one command, which sh reads whole before it starts, and returns its first answer.
func (s *Shell) run(script string) (string, error) {
	_, _ = fmt.Fprintf(s.in, "{ marker=%s\n%s\n}\n", s.marker, script) // a failure shows in the answer
	return s.answer()
}

func (s *Shell) answer() (string, error) {
	for skipped := 0; skipped < maxSkipped; {
		line, err := s.out.ReadSlice('\n')
		if answer, ok := strings.CutPrefix(string(line), s.marker+" "); ok && err == nil {
			s.Progress()
			answer = strings.TrimSuffix(answer, "\n")
			if reason, failed := strings.CutPrefix(answer, "failed "); failed {
				return "", errors.New(reason)
			}
			return answer, nil
		}
		skipped += len(line)
		s.skipped = append(s.skipped, line...)
		s.skipped = s.skipped[max(len(s.skipped)-keptOutput, 0):]
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return "", ErrEnded
		}
	}
	return "", errors.New("it prints without end, and does not run sh")
}

// A Site is what a probe finds.
type Site struct {
	// Kind is the system and processor, as in linux-amd64.
	Kind string
	// Folder is where Install puts the program.
	Folder string
	// Installed says that it has a program with a bridge, there or in PATH.
	Installed bool

	gzip bool
}

// Probe looks at the host.
func (s *Shell) Probe() (Site, error) {
	answer, err := s.run(probeScript)
	if err != nil {
		return Site{}, err
	}
	words := strings.SplitN(answer, " ", 6)
	if len(words) != 6 {
		return Site{}, fmt.Errorf("its sh gave an answer that makes no sense: %s", answer)
	}
	return Site{Kind: kindOf(words[1], words[2]), Installed: words[3] != ".", gzip: words[4] != ".", Folder: words[5]}, nil
}

// Install sends a build. After an error the host is as it was, and the shell has ended.
func (s *Shell) Install(site Site, build string) error {
	data, err := os.ReadFile(build)
	if err != nil {
		return err
	}
	hash, unpack := sha256.Sum256(data), "cat"
	if site.gzip {
		data, unpack = compress(data), "gzip -dc"
	}
	settings := fmt.Sprintf("folder=%s size=%d hash=%x unpack='%s'\n", shellquote.Join(site.Folder), len(data), hash, unpack)
	if _, err := s.run(settings + receiveScript); err != nil {
		return err
	}
	go s.send(data) // a host that fails stops reading, and says why
	_, err = s.answer()
	return err
}

func (s *Shell) send(data []byte) {
	for len(data) > 0 {
		n, err := s.in.Write(data[:min(len(data), 32<<10)])
		if err != nil {
			return
		}
		data = data[n:]
		s.Progress()
	}
}

func compress(data []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // the level is valid, and a buffer takes every write
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}

// Bridge replaces the shell with the program that Probe found or Install sent, and returns its output.
func (s *Shell) Bridge() (io.Reader, error) {
	_, err := s.run(`exec "$program" host bridge "$marker"`)
	return s.out, err
}

// Announce is the bridge's answer to Bridge.
func Announce(w io.Writer, marker string) error {
	_, err := fmt.Fprintf(w, "\n%s bridge\n", marker)
	return err
}

// UpgradeService moves the host's service onto the program that Install sent, or else onto the
// bridge's, which is $1 in a shell that a bridge has started. Its sessions carry on.
func (s *Shell) UpgradeService() error {
	_, err := s.run(`said=$("${program:-$1}" service upgrade 2>&1 </dev/null) && echo "$marker upgraded" || echo "$marker failed $said"`)
	return err
}
