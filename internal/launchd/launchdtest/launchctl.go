package launchdtest

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
)

// A reply is how launchctl ends.
type reply struct {
	Stdout, Stderr string
	Code           int
}

// A test binary is launchctl when it is run by that name. Like the real one it only passes its
// arguments on, so that a job is no descendant of whoever asked for it.
func init() {
	if filepath.Base(os.Args[0]) != "launchctl" {
		return
	}
	r, err := ask(filepath.Join(filepath.Dir(os.Args[0]), "socket"), os.Args[1:])
	if err != nil {
		r = reply{Stderr: err.Error(), Code: 1}
	}
	fmt.Fprint(os.Stdout, r.Stdout)
	fmt.Fprint(os.Stderr, r.Stderr)
	os.Exit(r.Code)
}

func ask(socket string, args []string) (r reply, err error) {
	conn, err := net.Dial("unix", socket)
	if err != nil {
		return r, err
	}
	defer conn.Close()
	if err := json.NewEncoder(conn).Encode(args); err != nil {
		return r, err
	}
	err = json.NewDecoder(conn).Decode(&r)
	return r, err
}

func (l *Launchd) serve(listener net.Listener) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		go func() {
			defer conn.Close()
			var args []string
			if json.NewDecoder(conn).Decode(&args) == nil {
				_ = json.NewEncoder(conn).Encode(l.answer(args)) // launchctl may have been killed
			}
		}()
	}
}
