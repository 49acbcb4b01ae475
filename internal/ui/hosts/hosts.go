// Package hosts is what a window asks of another machine itself: taking a file,
// forwarding a port, and saying whether a path exists. Every call waits, so none
// belongs on the windows' goroutine.
package hosts

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"boringterminal/internal/disk"
	"boringterminal/internal/link"
	"boringterminal/internal/remote"
)

// statPatience is how long a click waits for a host to say whether there is a file.
const statPatience = 3 * time.Second

// Home stands for a host's home in an absolute path, since only the host knows where that is.
const Home = "/~"

// A Link is the part of [remote.Link] that a window uses.
type Link interface {
	Upload(ctx context.Context, name string, data io.Reader, size int64) (string, error)
	Stat(ctx context.Context, dir, file string) (absolute string, folder bool, err error)
	Forward(ctx context.Context, port int) error
	Unforward(ctx context.Context, port int) error
	Watch(ctx context.Context, changed func(remote.Status)) error
}

// A Host is another machine.
type Host struct {
	Name string
	Link
}

// Send uploads files, and returns their paths there. progress is told each file's percentage as it grows.
func (h Host) Send(ctx context.Context, paths []string, progress func(name string, percent int)) ([]string, error) {
	var far []string
	for _, path := range paths {
		there, err := h.send(ctx, path, progress)
		if err != nil {
			return nil, fmt.Errorf("%s was not copied to %s: %w", filepath.Base(path), h.Name, err)
		}
		far = append(far, there)
	}
	return far, nil
}

func (h Host) send(ctx context.Context, path string, progress func(string, int)) (string, error) {
	info, err := disk.Stat(path)
	if err != nil {
		return "", err
	}
	if !info.Mode.IsRegular() {
		return "", errors.New("only files can be")
	}
	file, err := disk.Do(path, func() (*os.File, error) { return os.Open(path) })
	if err != nil {
		return "", err
	}
	defer file.Close()
	name := filepath.Base(path)
	counted := &counter{Reader: file, report: func(read int64) { progress(name, int(100*read/max(info.Size, 1))) }}
	return h.Upload(ctx, name, counted, info.Size)
}

// A counter reports how much has been read, a few times a second at most.
type counter struct {
	io.Reader
	report func(read int64)
	read   int64
	next   time.Time
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.read += int64(n)
	if now := time.Now(); !now.Before(c.next) {
		c.next = now.Add(250 * time.Millisecond)
		c.report(c.read)
	}
	return n, err
}

// Forwards returns the ports that lead there.
func (h Host) Forwards(ctx context.Context) (ports []int, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	err = h.Watch(ctx, func(s remote.Status) {
		ports = s.Forwards
		cancel()
	})
	if errors.Is(err, context.Canceled) {
		err = nil
	}
	return ports, err
}

// Find returns where a path, which may start with Home, is there.
func (h Host) Find(ctx context.Context, path string) (absolute string, folder bool, err error) {
	if strings.HasPrefix(path+"/", Home+"/") {
		path = path[1:]
	}
	return h.Stat(ctx, "/", path)
}

// IsFile is [link.IsFile] for the host's disk.
func (h Host) IsFile(path string) (bool, error) {
	ctx, cancel := context.WithTimeout(context.Background(), statPatience)
	defer cancel()
	_, folder, err := h.Find(ctx, path)
	if errors.Is(err, remote.ErrDown) || ctx.Err() != nil {
		return false, err
	}
	return err == nil && folder == strings.HasSuffix(path, "/"), nil
}

// Decide is [link.Decide] for a link that a host printed. Its files never reach this machine's opener.
func Decide(uri string) link.Decision {
	if link.NeedsDisk(uri) {
		return link.Decision{Verdict: link.Open, URI: uri}
	}
	return link.Decide(uri)
}

// Path returns the path in a file link, whichever machine that names.
func Path(uri string) (string, error) {
	u, err := url.Parse(uri)
	if err != nil || !strings.HasPrefix(u.Path, "/") || strings.ContainsFunc(u.Path, unicode.IsControl) {
		return "", errors.New("link not opened: it is malformed")
	}
	return u.Path, nil
}
