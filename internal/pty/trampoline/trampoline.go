// Package trampoline is what a session's first process runs between the fork and the exec.
//
// Go cannot run code there, and while its own chdir or exec hangs on a dead mount, the whole
// parent stops at its next garbage collection. So the child is this binary again, which takes
// over while its packages are initialised. That works in a test binary too, and imports are few so
// that it comes early.
//
//	parent                          child
//	fork, with Flag and Socket ───►
//	Order ────────────────────────►
//	       ◄─────────────── Ready   chdir
//	       ◄─────────────── Entered stat of the program
//	       ◄─────────────── Found   limits, signals, exec, which closes Socket
//
// In place of any of these may come Failed and an errno. The exchange is frozen: on macOS the
// child is whatever version has been installed since the parent started.
package trampoline

import (
	"encoding/json"
	"errors"
	"os"
	"syscall"

	"boringterminal/internal/limits"
)

const (
	// Flag, as the only argument, makes this binary the trampoline.
	Flag = "--trampoline"
	// Socket is the descriptor on which it talks to its parent.
	Socket = 3
)

// What the child says, a byte each.
const (
	Ready byte = iota + 1
	Entered
	Found
	Failed
)

// An Order says what to run. It holds bytes, since JSON would mangle text that is not UTF-8.
type Order struct {
	Dir    []byte     `json:"dir"`
	Path   []byte     `json:"path"`
	Args   [][]byte   `json:"args"`
	Env    [][]byte   `json:"env"`
	Limits limits.Set `json:"limits"`
}

func init() {
	if len(os.Args) != 2 || os.Args[1] != Flag {
		return
	}
	syscall.CloseOnExec(Socket)
	parent := os.NewFile(Socket, "parent")
	errno := syscall.EINVAL
	errors.As(run(parent), &errno)
	_, _ = parent.Write([]byte{Failed, byte(errno)})
	syscall.Exit(127)
}

// run returns only if the program could not be started.
func run(parent *os.File) error {
	var order Order
	if err := json.NewDecoder(parent).Decode(&order); err != nil {
		return err
	}
	_, _ = parent.Write([]byte{Ready})
	if len(order.Dir) > 0 {
		if err := syscall.Chdir(string(order.Dir)); err != nil {
			return err
		}
	}
	_, _ = parent.Write([]byte{Entered})
	if _, err := os.Stat(string(order.Path)); err != nil {
		return err
	}
	_, _ = parent.Write([]byte{Found})
	args, env := Convert[string](order.Args), Convert[string](order.Env)
	resetSignals()
	order.Limits.Apply()
	return syscall.Exec(string(order.Path), args, env)
}

// Convert turns a list of strings into an Order's bytes, or back.
func Convert[To, From string | []byte](list []From) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = To(item)
	}
	return converted
}
