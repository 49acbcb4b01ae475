// Package limits carries a process's umask and resource limits to another process.
//
// A session is the service's child, but should start as a child of whoever opened it would.
package limits

import (
	"fmt"
	"maps"
	"os"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// A Set is what a child inherits beside its environment. What it leaves out stays as it is.
type Set struct {
	Umask     *int             `json:"umask,omitempty"`
	Resources map[string]Limit `json:"resources,omitempty"`
}

// A Limit is one resource's, in the system's own units.
type Limit struct {
	Soft uint64 `json:"soft"`
	Hard uint64 `json:"hard"`
}

// resources names each limit as prlimit(1) does, since the numbers differ between systems.
func resources() map[string]int {
	all := map[string]int{
		"as": unix.RLIMIT_AS, "core": unix.RLIMIT_CORE, "cpu": unix.RLIMIT_CPU, "data": unix.RLIMIT_DATA,
		"fsize": unix.RLIMIT_FSIZE, "memlock": unix.RLIMIT_MEMLOCK, "nofile": unix.RLIMIT_NOFILE,
		"nproc": unix.RLIMIT_NPROC, "stack": unix.RLIMIT_STACK,
	}
	maps.Copy(all, systemResources)
	return all
}

// Current returns what this process would give a child. The result is shared, and must not be changed.
func Current() Set { return current() }

var current = sync.OnceValue(func() Set {
	set := Set{Resources: map[string]Limit{}}
	for name, resource := range resources() {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) == nil {
			set.Resources[name] = Limit{limit.Cur, limit.Max}
		}
	}
	umask, files, err := askChild()
	if err != nil {
		delete(set.Resources, "nofile")
		return set
	}
	set.Umask, set.Resources["nofile"] = &umask, Limit{files, set.Resources["nofile"].Hard}
	return set
})

// childPatience is far more than a shell needs to start on a loaded machine.
const childPatience = 5 * time.Second

// askChild has a shell say the two values that cannot be read here. Go raises its own soft limit
// on open files, and undoes that only for a child. The umask is read by changing it, which would
// affect a file that another goroutine makes meanwhile.
//
// It does without os/exec, which would delay this package's initialisation, and so each session's start.
func askChild() (umask int, files uint64, err error) {
	answer, stdout, err := os.Pipe()
	if err != nil {
		return 0, 0, err
	}
	defer answer.Close()
	child, err := os.StartProcess("/bin/sh", []string{"sh", "-c", "umask; ulimit -n"},
		&os.ProcAttr{Env: []string{}, Files: []*os.File{nil, stdout, nil}})
	_ = stdout.Close()
	if err != nil {
		return 0, 0, err
	}
	_ = answer.SetReadDeadline(time.Now().Add(childPatience))
	var soft string
	_, err = fmt.Fscanf(answer, "%o\n%s", &umask, &soft)
	_ = child.Kill()
	go func() { _, _ = child.Wait() }()
	if err != nil || soft == "unlimited" {
		return umask, unix.RLIM_INFINITY, err
	}
	_, err = fmt.Sscan(soft, &files)
	return umask, files, err
}

// Apply gives this process the set. Only root can raise a hard limit, so one that is too high stays as it is.
func (s Set) Apply() {
	if s.Umask != nil {
		syscall.Umask(*s.Umask)
	}
	for name, resource := range resources() {
		want, given := s.Resources[name]
		if !given || syscall.Setrlimit(resource, &syscall.Rlimit{Cur: want.Soft, Max: want.Hard}) == nil {
			continue
		}
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) == nil {
			limit.Cur = min(want.Soft, limit.Max)
			_ = syscall.Setrlimit(resource, &limit)
		}
	}
}
