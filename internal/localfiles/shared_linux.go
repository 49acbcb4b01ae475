package localfiles

import (
	"os"
	"path/filepath"

	"boringterminal/internal/vt/graphics"
)

// openShared does what shm_open and shm_unlink do on Linux.
func openShared(name string) (graphics.File, error) {
	path := filepath.Join("/dev/shm", name)
	f, err := openRegular(path)
	if err == nil {
		_ = os.Remove(path) // the image is good even if its object stays
	}
	return f, err
}
