package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

const slowStart = 3 * time.Second

func TestMain(m *testing.M) {
	if len(os.Args) >= 2 && os.Args[1] == "worker" {
		if slices.Contains(os.Args, "slow") {
			time.Sleep(slowStart)
		}
		Serve(os.Stdin, os.Stdout)
		return
	}
	os.Exit(m.Run())
}

var (
	processID = Register("test-pid", func(bool) (int, error) { return os.Getpid(), nil })
	// nestedID is the process in which a call runs that a worker makes after Isolate.
	nestedID = Register("test-nested", func(bool) (int, error) {
		Isolate("worker")
		return processID("", true)
	})
	readFile = Register("test-read", os.ReadFile)
)

// bothWays runs a test in this process and through a worker.
func bothWays(t *testing.T, test func(t *testing.T)) {
	t.Run("here", test)
	t.Run("isolated", func(t *testing.T) {
		isolate(t)
		test(t)
	})
}

func isolate(t *testing.T) {
	Isolate("worker")
	t.Cleanup(func() {
		Pause()()
		Isolate()
	})
}

func TestAHungPathFailsAloneUntilItAnswers(t *testing.T) {
	bothWays(t, func(t *testing.T) {
		dir := t.TempDir()
		pipe := filepath.Join(dir, "pipe") // opening it waits for a writer
		if err := syscall.Mkfifo(pipe, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := readFile(pipe, pipe); !errors.Is(err, ErrHung) || !strings.Contains(err.Error(), pipe) {
			t.Fatalf("reading gave %v", err)
		}
		if _, err := Stat(pipe + "/beneath"); !errors.Is(err, ErrHung) {
			t.Errorf("a path beneath it gave %v", err)
		}
		if err := CheckFolder(dir); err != nil {
			t.Errorf("the folder above it gave %v", err)
		}
		if err := os.WriteFile(pipe, nil, 0); err != nil {
			t.Fatal(err)
		}
		for deadline := time.Now().Add(time.Minute); ; time.Sleep(time.Millisecond) {
			if _, err := Stat(pipe); err == nil {
				break
			} else if time.Now().After(deadline) {
				t.Fatalf("it still gives %v", err)
			}
		}
	})
}

func TestAWorkersStartIsNoHungDisk(t *testing.T) {
	isolate(t)
	Isolate("worker", "slow")
	AwaitWorker()
	if err, answered := Within(slowStart-time.Second, func() error { return CheckFolder("/") }); !answered || err != nil {
		t.Errorf("answered is %v, with %v", answered, err)
	}
	if _, answered := Within(time.Millisecond, func() struct{} { return <-t.Context().Done() }); answered {
		t.Error("a call that hangs was answered")
	}
}

func TestErrorsKeepTheirCause(t *testing.T) {
	bothWays(t, func(t *testing.T) {
		_, err := Stat("/no/such/file")
		var pathErr *fs.PathError
		if !errors.Is(err, fs.ErrNotExist) || !errors.As(err, &pathErr) || err.Error() != "stat /no/such/file: no such file or directory" {
			t.Errorf("a missing file gave %#v", err)
		}
		if err := CheckFolder(os.Args[0]); !errors.Is(err, syscall.ENOTDIR) {
			t.Errorf("a file gave %v", err)
		}
	})
}

func TestAKilledWorkerIsReplaced(t *testing.T) {
	isolate(t)
	first, err := processID("", true)
	if err != nil || first == os.Getpid() {
		t.Fatalf("the call ran in process %d, with %v", first, err)
	}
	if err := syscall.Kill(first, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	if second, err := processID("", true); err != nil || second == first || second == os.Getpid() {
		t.Errorf("the next ran in process %d, with %v", second, err)
	}
}

func TestAWorkerStartsNoWorker(t *testing.T) {
	isolate(t)
	worker, _ := processID("", true)
	if nested, err := nestedID("", true); err != nil || nested != worker {
		t.Errorf("worker %d passed a call on to process %d, with %v", worker, nested, err)
	}
}

func TestLeaveFolderLeavesNoTraceOfIt(t *testing.T) {
	t.Chdir(t.TempDir())
	err := LeaveFolder()
	if dir, _ := syscall.Getwd(); err != nil || dir != "/" || os.Getenv("PWD") != "/" {
		t.Errorf("it is in %s, with PWD=%s and %v", dir, os.Getenv("PWD"), err)
	}
}
