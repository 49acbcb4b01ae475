package limits

import (
	"encoding/json"
	"os"
	"os/exec"
	"syscall"
	"testing"
)

// As a child, the test binary applies the set in this variable, and prints what it then has.
const asChild = "LIMITS_TEST_CHILD"

func TestMain(m *testing.M) {
	if text := os.Getenv(asChild); text != "" {
		if os.Geteuid() == 0 {
			_ = syscall.Setuid(65534) // root could raise any limit
		}
		var set Set
		_ = json.Unmarshal([]byte(text), &set)
		set.Apply()
		_ = json.NewEncoder(os.Stdout).Encode(Current())
		return
	}
	os.Exit(m.Run())
}

// child returns the limits of a Go program that a shell starts after setUp, once it has applied set.
func child(t *testing.T, setUp string, set Set) (got Set) {
	t.Helper()
	text, _ := json.Marshal(set)
	cmd := exec.Command("/bin/sh", "-c", setUp+`; exec "$0"`, os.Args[0])
	cmd.Env = append(os.Environ(), asChild+"="+string(text))
	out, err := cmd.Output()
	if err != nil || json.Unmarshal(out, &got) != nil || got.Umask == nil {
		t.Fatalf("the child said %q (%v)", out, err)
	}
	return got
}

func TestCurrentIsWhatTheCallerGaveAndNotWhatGoMadeOfIt(t *testing.T) {
	got := child(t, "umask 027; ulimit -n 200; ulimit -Sn 100; ulimit -St 600", Set{})
	if *got.Umask != 0o027 || got.Resources["nofile"] != (Limit{100, 200}) || got.Resources["cpu"].Soft != 600 {
		t.Errorf("got umask %o and %+v", *got.Umask, got.Resources)
	}
}

func TestApplyGoesAsFarAsTheHardLimit(t *testing.T) {
	got := child(t, "umask 077; ulimit -n 200; ulimit -Sn 100; ulimit -t 600",
		Set{Umask: new(0), Resources: map[string]Limit{"nofile": {250, 250}, "cpu": {60, 90}, "unknown": {1, 1}}})
	if *got.Umask != 0 || got.Resources["nofile"] != (Limit{200, 200}) || got.Resources["cpu"] != (Limit{60, 90}) {
		t.Errorf("got umask %o and %+v", *got.Umask, got.Resources)
	}
}
