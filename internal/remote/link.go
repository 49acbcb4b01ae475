package remote

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"boringterminal/internal/paths"
	"boringterminal/internal/safetext"
)

// ErrDown means that the link was not up, or went down before the host answered.
var ErrDown = errors.New("the host is unreachable")

// validName admits what ssh takes for a destination, and nothing that it would take for an option.
// It leaves the length out, since a counted repeat of these classes takes milliseconds to compile.
var validName = regexp.MustCompile(`^[\pL\pN_][\pL\pN_.@:%+-]*$`)

// CheckName returns why name cannot be a host's, if it cannot.
func CheckName(name string) error {
	if !validName.MatchString(name) || utf8.RuneCountInString(name) > 64 {
		return fmt.Errorf("%q cannot name a host; use up to 64 letters, digits and _.@:%%+- that start with a letter or digit", name)
	}
	return nil
}

// RelayArgs returns the arguments that make this program a host's relay. An empty command means
// ssh. install consents to installing and upgrading the program there.
func RelayArgs(name string, install bool, command []string) []string {
	args := []string{"host", "link", name}
	if install {
		args = append(args, "--install")
	}
	return append(append(args, "--"), command...)
}

// A Link is the way to a host's relay. It holds no connection, and its calls may be concurrent.
type Link struct{ Socket string }

// LinkTo returns the link to one of an instance's hosts, whose name has passed CheckName.
func LinkTo(dirs paths.Dirs, name string) Link {
	return Link{filepath.Join(dirs.State, "links", name)}
}

// open starts a request. The caller closes the connection.
func (l Link) open(ctx context.Context, request Request) (conn net.Conn, err error) {
	err = paths.WithSocketAddress(l.Socket, func(address string) error {
		conn, err = new(net.Dialer).DialContext(ctx, "unix", address)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%w: its link is not running", ErrDown)
	}
	if err := Write(conn, request); err != nil {
		_ = conn.Close()
		return nil, ErrDown
	}
	return conn, nil
}

// call sends a request and its body, if it has one, and returns the reply.
func (l Link) call(ctx context.Context, request Request, body io.Reader) (Reply, error) {
	conn, err := l.open(ctx, request)
	if err != nil {
		return Reply{}, err
	}
	defer func() { _ = conn.Close() }()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	if body != nil {
		// If it is the writing that fails, the reply says why.
		if _, err := io.CopyN(conn, body, request.Size); err != nil && !errors.As(err, new(*net.OpError)) {
			return Reply{}, fmt.Errorf("cannot read all of %s: %w", request.Path, err)
		}
	}
	reply, err := Read[Reply](bufio.NewReader(conn))
	switch {
	case ctx.Err() != nil:
		return Reply{}, ctx.Err()
	case err != nil:
		return Reply{}, ErrDown
	case reply.Error != "":
		return Reply{}, errors.New(Line(reply.Error))
	}
	return reply, nil
}

// Line makes a host's text one printable line of a length that suits a notice.
func Line(text string) string {
	const limit = 400
	text = strings.Join(strings.Fields(text), " ")
	if len(text) > limit {
		text = strings.ToValidUTF8(text[:limit], "") + "…"
	}
	return safetext.Escape(text)
}

// Watch calls changed with the link's status, now and at each change, until ctx or the relay ends.
// It fails with ErrDown at once if the relay does not listen yet.
func (l Link) Watch(ctx context.Context, changed func(Status)) error {
	conn, err := l.open(ctx, Request{Op: OpWatch})
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	for r := bufio.NewReader(conn); ; {
		status, err := Read[Status](r)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			return fmt.Errorf("%w: its link has ended", ErrDown)
		}
		changed(status)
	}
}

// Dial returns a connection to the host's service, without waiting for the host. It ends at once if
// the link is not up, and otherwise when the link dies. Small writes on one connection, in either
// direction, overtake large ones on the others.
func (l Link) Dial(ctx context.Context) (net.Conn, error) { return l.open(ctx, Request{Op: OpWire}) }

// Answer gives the user's answer to a prompt, unless that has gone.
func (l Link) Answer(ctx context.Context, prompt Prompt, text string) error {
	_, err := l.call(ctx, Request{Op: OpAnswer, Prompt: prompt.Number, Text: text}, nil)
	return err
}

// Retry makes a link that is Retrying or Stopped go back to Connecting.
func (l Link) Retry(ctx context.Context) error {
	_, err := l.call(ctx, Request{Op: OpRetry}, nil)
	return err
}

// Forward makes a loopback port here lead to the same port there, through any number of logins.
func (l Link) Forward(ctx context.Context, port int) error {
	_, err := l.call(ctx, Request{Op: OpForward, Port: port}, nil)
	return err
}

// Unforward undoes Forward, and ends its connections.
func (l Link) Unforward(ctx context.Context, port int) error {
	_, err := l.call(ctx, Request{Op: OpUnforward, Port: port}, nil)
	return err
}

// Upload copies size bytes to a new private file there, and returns its path, which ends in name.
// After a failure nothing is left.
func (l Link) Upload(ctx context.Context, name string, data io.Reader, size int64) (string, error) {
	reply, err := l.call(ctx, Request{Op: OpUpload, Path: name, Size: size}, data)
	if err != nil {
		return "", err
	}
	return hostPath(reply)
}

// Stat returns the absolute path of an existing file there, and whether it is a folder.
// file may start with ~/ or be relative to dir.
func (l Link) Stat(ctx context.Context, dir, file string) (absolute string, folder bool, err error) {
	reply, err := l.call(ctx, Request{Op: OpStat, Dir: dir, Path: file}, nil)
	if err != nil {
		return "", false, err
	}
	absolute, err = hostPath(reply)
	return absolute, reply.Folder, err
}

func hostPath(reply Reply) (string, error) {
	const maxPath = 4096
	p := reply.Path
	if !path.IsAbs(p) || len(p) > maxPath || !utf8.ValidString(p) || strings.ContainsFunc(p, unicode.IsControl) {
		return "", fmt.Errorf("the host answered with a path that cannot be used: %s", Line(p))
	}
	return p, nil
}
