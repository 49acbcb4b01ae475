package desktop

import (
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"syscall"

	"boringterminal/internal/disk"
)

// Open hands a URI or an absolute path to the system's opener, as one argument
// and through no shell. Whether it is safe to open is the caller's decision.
// A failure becomes a notice.
func (d *Desktop) Open(target string) { d.launch(openCommand(runtime.GOOS, target, false)) }

// Edit opens a text file, whatever its extension, in the user's editor.
func (d *Desktop) Edit(path string) { d.launch(openCommand(runtime.GOOS, path, true)) }

func openCommand(goos, target string, asText bool) []string {
	switch {
	case goos != "darwin":
		return []string{"xdg-open", target}
	case asText:
		return []string{"/usr/bin/open", "-t", target}
	}
	return []string{"/usr/bin/open", target}
}

func (d *Desktop) launch(argv []string) {
	go func() {
		if err := runOpener(argv); err != nil {
			d.postNotice(err)
		}
	}()
}

func runOpener(argv []string) error {
	// xdg-open has no "--".
	if target := argv[len(argv)-1]; target == "" || strings.HasPrefix(target, "-") {
		return errors.New("cannot open that: it is neither a URI nor an absolute path")
	}
	program, err := disk.Do(argv[0], func() (string, error) { return exec.LookPath(argv[0]) })
	if err == nil {
		cmd := exec.Command(program, argv[1:]...)
		// A browser started here must survive the window and its Ctrl-C.
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		err = cmd.Run() // no deadline: xdg-open may last as long as that browser, and nothing waits for it
	}
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return fmt.Errorf("cannot open that: %s is missing; install xdg-utils", argv[0])
	case err != nil:
		return fmt.Errorf("cannot open that: %s: %w", argv[0], err)
	}
	return nil
}
