package service

import (
	"log"
	"os"

	"golang.org/x/sys/unix"

	"boringterminal/internal/paths"
)

// maxLog is the size at which the log becomes the one older log.
const maxLog = 1 << 20

// openLog makes the log standard error, so that it also gets the runtime's last words.
// That closes the launcher's pipe, which tells it that the service is up.
func openLog(dirs paths.Dirs) {
	redirectStderr(dirs.Log())
	log.SetOutput(rotatingLog(dirs.Log()))
}

func redirectStderr(path string) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		if file, err = os.OpenFile(os.DevNull, os.O_WRONLY, 0); err != nil {
			return
		}
	}
	defer file.Close()
	_ = unix.Dup2(int(file.Fd()), 2)
}

// A rotatingLog writes to standard error, which is the file at this path.
type rotatingLog string

func (path rotatingLog) Write(line []byte) (int, error) {
	if info, err := os.Stderr.Stat(); err == nil && info.Size() > maxLog {
		_ = os.Rename(string(path), string(path)+".old")
		redirectStderr(string(path))
	}
	return os.Stderr.Write(line)
}
