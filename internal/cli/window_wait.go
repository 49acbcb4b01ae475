package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"boringterminal/internal/wire"
)

// A launch that waits cannot be the process with the windows, which may have to outlive it. So it
// starts an ordinary launch in the background, with this hidden flag, and is told the session's id.
const announceFlag = "announce"

// launchAndWait shows a new session, and ends as its command does.
func launchAndWait(ctx context.Context, options WindowOptions) error {
	id, err := launchApart(options)
	if err != nil {
		return err
	}
	client, err := dial()
	if err != nil {
		return err
	}
	defer client.Close()
	ended, err := client.Wait(ctx, id, wire.Exited)
	switch {
	case err != nil:
		return err
	case ended.ExitCode != nil && *ended.ExitCode != 0:
		return exitStatus(*ended.ExitCode) // its row stays, to show why
	}
	if err := client.CloseSession(ctx, id); !errors.Is(err, wire.ErrNoSession) {
		return err
	}
	return nil
}

// launchApart returns the session of a launch that runs by itself, or else that launch's error.
// The launch has deadlines of its own for the display and the service.
func launchApart(options WindowOptions) (wire.ID, error) {
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	launch := exec.Command(self, append([]string{"--" + announceFlag}, options.flags()...)...)
	launch.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	output, err := launch.StdoutPipe()
	if err != nil {
		return 0, err
	}
	defer output.Close()
	launch.Stderr = launch.Stdout
	if err := launch.Start(); err != nil {
		return 0, err
	}
	var last string
	for lines := bufio.NewScanner(output); lines.Scan(); { // a graphics driver may have its say first
		last = lines.Text()
		if number, ok := strings.CutPrefix(last, announceFlag+" "); ok {
			go func() { _ = launch.Wait() }()
			id, err := strconv.ParseUint(number, 10, 64)
			return wire.ID(id), err
		}
	}
	ending := fmt.Sprint("the window ended before it showed the session: ", launch.Wait())
	return 0, errors.New(cmp.Or(strings.TrimPrefix(last, "boringterminal: "), ending))
}

// announce tells the launch that waits which session is its own, and lets go of its pipe.
func announce(id wire.ID) {
	null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err != nil {
		return
	}
	defer null.Close()
	_ = unix.Dup2(int(null.Fd()), unix.Stderr)
	fmt.Printf("\n%s %d\n", announceFlag, id)
	_ = unix.Dup2(int(null.Fd()), unix.Stdout)
}

// flags returns the command line that gives these options.
func (o WindowOptions) flags() []string {
	flags := []string{"--cwd=" + o.Cwd, "--title=" + o.Title, fmt.Sprint("--new-window=", o.NewWindow)}
	if o.Cols > 0 {
		flags = append(flags, fmt.Sprintf("--size=%dx%d", o.Cols, o.Rows))
	}
	return append(append(flags, "--"), o.Command...)
}
