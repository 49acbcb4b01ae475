package relay

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"boringterminal/internal/remote"
	"boringterminal/internal/remote/install"
	"boringterminal/internal/remote/mux"
)

const (
	// patience is how long a login may get no further.
	patience = 30 * time.Second
	// userPatience replaces it once ssh has said something, which may be to touch a key or visit a page.
	userPatience = 2 * time.Minute
)

var errNoAnswer = errors.New("it does not answer")

// A finalError is one that trying again would not mend.
type finalError struct{ error }

func (e finalError) Unwrap() error { return e.error }

// refusals are how OpenSSH says that it will not log in. To repeat those could get the user banned.
var refusals = []string{
	"Permission denied (", "Too many authentication failures", "Host key verification failed",
	"Bad configuration option", "bad configuration options", "Bad owner or permissions", "Unable to negotiate",
}

// aftermath is what each ssh adds when the jump host or the ProxyCommand under it has failed, and said why.
var aftermath = regexp.MustCompile(`^(kex_exchange_identification: |banner exchange: |Connection closed by UNKNOWN|stdio forwarding failed)`)

// A login is one connection to the host, from starting ssh to its end.
type login struct {
	*relay
	ssh      *ssh
	shell    *install.Shell
	deadline *time.Timer // runs until the link is up, except while the user is asked
	site     install.Site
	link     *mux.Mux
}

// connect logs in, waiting at most firstAnswer for a sign of life, and serves until the link
// ends. It returns why, in one line.
func (r *relay) connect(ctx context.Context, firstAnswer time.Duration) error {
	argv := commandLine(r.Name, r.Command, r.direct)
	ssh, err := startSSH(argv)
	if err != nil {
		return finalError{fmt.Errorf("cannot run %s: %w", argv[0], cmp.Or(errors.Unwrap(err), err))}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	l := &login{relay: r, ssh: ssh, shell: install.NewShell(ssh.stdin, ssh.stdout)}
	l.deadline = time.AfterFunc(firstAnswer, func() { l.timeOut(cancel) })
	l.shell.Progress = func() { l.deadline.Reset(patience) }
	defer context.AfterFunc(ctx, ssh.kill)()

	started := time.Now()
	go ssh.readErrors(func(line string) {
		if time.Since(started) < userPatience { // or a host that prints for ever would hold the login as long
			l.extendDeadline()
		}
		r.console.say(line)
	})
	asking, stopAsking := context.WithCancel(ctx)
	var tasks sync.WaitGroup
	tasks.Go(func() {
		ssh.passQuestions(asking, func(prompt remote.Prompt) (string, error) {
			defer l.pauseDeadline()()
			return r.console.ask(asking, prompt)
		})
	})
	tasks.Go(func() { // a question ends with the ssh that it was for
		select {
		case <-ssh.exited:
			stopAsking()
		case <-asking.Done():
		}
	})

	err = l.run(asking)
	if cause := context.Cause(ctx); cause != nil {
		err = cause
	}
	// A ControlMaster whose own connection has died takes logins and answers none.
	r.direct = l.link == nil && (r.direct || errors.Is(err, errNoAnswer))
	l.deadline.Stop()
	ssh.finish(endedByItself(err))
	stopAsking()
	cancel(nil)
	tasks.Wait()
	return l.explain(err, isSSH(argv))
}

func (l *login) timeOut(cancel context.CancelCauseFunc) {
	if status, _ := l.board.read(); status.State != remote.Up && status.Prompt == nil {
		cancel(errNoAnswer)
	}
}

func (l *login) extendDeadline() {
	if l.deadline.Stop() {
		l.deadline.Reset(userPatience)
	}
}

func (l *login) pauseDeadline() (resume func()) {
	l.deadline.Stop()
	return func() { l.deadline.Reset(userPatience) }
}

// endedByItself says that err is only the end of ssh's output, so that ssh knows the cause.
func endedByItself(err error) bool {
	return !errors.As(err, new(finalError)) && !errors.Is(err, errNoAnswer) && !errors.Is(err, mux.ErrSilent)
}

func (l *login) run(ctx context.Context) (err error) {
	started := time.Now()
	if l.site, err = l.shell.Probe(); err != nil {
		return final(err)
	}
	l.loginTime = time.Since(started)
	if !l.site.Installed {
		if err := l.installFirst(ctx); err != nil {
			return final(err)
		}
	}
	output, err := l.shell.Bridge()
	if err != nil {
		return final(err)
	}
	l.link = mux.Client(output, l.ssh.stdin)
	defer l.link.Close()
	l.ssh.takeErrors() // greetings explain no later failure

	host, err := l.describe()
	if err != nil {
		return err
	}
	if host.Outdated { // it may be too old to be of use
		host = l.offerUpgrade(ctx, host)
	}
	l.deadline.Stop()
	l.comeUp(l.link, host)
	return l.stayUp(ctx, host)
}

// stayUp returns when the link has ended. An upgrade is offered meanwhile, whenever there is a new one.
func (l *login) stayUp(ctx context.Context, host *remote.Host) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		<-l.link.Done()
		cancel()
	}()
	for {
		if upgraded := l.offerUpgrade(ctx, host); upgraded != host {
			host = upgraded
			l.board.update(func(s *remote.Status) { s.Host = upgraded })
		}
		select {
		case <-l.newWatcher:
		case <-ctx.Done():
			l.link.Close()
			return l.linkError()
		}
	}
}

// final marks an error of the setting up as final, unless it is just the connection ending.
func final(err error) error {
	if errors.Is(err, install.ErrEnded) || errors.Is(err, context.Canceled) {
		return err
	}
	return finalError{err}
}

// linkError returns why the link ended.
func (l *login) linkError() error {
	err := l.link.Err()
	if errors.Is(err, mux.ErrProtocol) {
		return finalError{err}
	}
	return err
}

// describe has the bridge start the host's service.
func (l *login) describe() (*remote.Host, error) {
	conn, err := openStream(l.link, remote.Request{Op: remote.OpDescribe})
	if err != nil {
		return nil, l.linkError()
	}
	defer func() { _ = conn.Close() }()
	reply, err := remote.Read[remote.Reply](bufio.NewReader(conn))
	switch {
	case l.link.Err() != nil:
		return nil, l.linkError()
	case err != nil || reply.Error == "" && reply.Host == nil:
		return nil, finalError{mux.ErrProtocol}
	case reply.Error != "":
		return nil, finalError{errors.New(reply.Error)}
	}
	return reply.Host, nil
}

// lastWords returns the end of ssh's standard error, less what only follows from the cause.
func lastWords(lines []string) string {
	lines = slices.DeleteFunc(lines, func(line string) bool {
		return strings.HasPrefix(line, "Warning: Permanently added") || strings.HasSuffix(line, "please try again.")
	})
	if causes := slices.DeleteFunc(slices.Clone(lines), aftermath.MatchString); len(causes) > 0 {
		lines = causes
	}
	return strings.ReplaceAll(strings.Join(lines[max(len(lines)-2, 0):], "; "), ".; ", "; ")
}

// explain puts ssh's own words, and what the host printed, in the place of a bare end of the connection.
func (l *login) explain(err error, isSSH bool) error {
	if !endedByItself(err) {
		return err
	}
	words := cmp.Or(lastWords(l.ssh.takeErrors()), install.ErrEnded.Error())
	if l.link != nil {
		return errors.New(words)
	}
	if skipped := strings.TrimSpace(l.shell.Skipped()); skipped != "" {
		words += "; it printed: " + skipped[max(len(skipped)-200, 0):]
	}
	refused := slices.ContainsFunc(refusals, func(refusal string) bool { return strings.Contains(words, refusal) })
	// ssh's own failures are 255. Any other status is the host's, which has let us in and will not run sh.
	hostFailed := isSSH && l.ssh.exitCode() >= 0 && l.ssh.exitCode() != 255
	if refused || hostFailed || l.ssh.unanswered.Load() {
		return finalError{errors.New(words)}
	}
	return errors.New(words)
}
