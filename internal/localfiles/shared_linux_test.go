package localfiles

import (
	"os"
	"path/filepath"
	"testing"

	"boringterminal/internal/vt/graphics"
)

func TestSharedMemory(t *testing.T) {
	f, err := os.CreateTemp("/dev/shm", "boringterminal-test-")
	must(t, err)
	defer os.Remove(f.Name())
	_, err = f.WriteString("pixels")
	must(t, err)
	must(t, f.Close())
	check(t, graphics.SharedMemory, "/"+filepath.Base(f.Name()), f.Name(), "pixels", true)
}
